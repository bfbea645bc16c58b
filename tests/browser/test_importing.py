from playwright.sync_api import expect

PASTED = """Art. 1.
(Registro)
1. È istituito il registro delle biblioteche.
Disposizioni finali
La presente legge entra in vigore domani.
"""


def test_paste_correct_import_validate_and_export(page):
    page.goto("/bills/import/")
    page.get_by_label("Oppure incolla").fill(PASTED)
    page.get_by_role("button", name="Leggi e mostra").click()
    page.get_by_label("Numero").fill("77")
    page.get_by_label("Legislatura").fill("19")
    page.get_by_text("Disposizioni finali").hover()
    page.locator("#p1").get_by_role("button", name="Nuovo articolo da qui").click()
    expect(page.get_by_label("Rubrica")).to_have_value("Disposizioni finali")
    page.get_by_label("Titolo").fill("=Registro delle biblioteche")
    page.get_by_label("Rubrica").press("Enter")
    page.get_by_role("button", name="Importa").click()

    expect(page.locator(".articles li")).to_contain_text(["Registro", "Disposizioni finali"])
    page.get_by_role("button", name="Conferma BIBLIOTECHE", exact=True).click()
    expect(page.locator("[data-chosen]")).to_have_count(1)
    page.get_by_role("button", name="Valida").click()
    page.get_by_role("link", name="Esporta").click()
    page.get_by_label("CSV").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Scarica").click()

    row = download.value.path().read_text("utf-8").splitlines()[1]
    assert row.startswith('19,"S","77","","\'=Registro delle biblioteche","validated"')
