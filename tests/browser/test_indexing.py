import pytest
from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def chosen(page):
    return page.locator("[data-chosen] > span:first-child")


def test_upload_ask_why_confirm_search_add_and_reload(page):
    press(page, "Perché BIBLIOTECHE?")
    expect(page.locator("mark.strongest")).to_contain_text("biblioteche")
    expect(chosen(page)).to_have_count(0)

    press(page, "Conferma BIBLIOTECHE")
    page.get_by_label("Assegna al comma 2").check()
    page.get_by_label("Cerca in TESEO").fill("ciclovie")
    expect(page.get_by_text("Usato per CICLOVIE")).to_be_visible()
    press(page.locator("#results"), "Aggiungi PISTE CICLABILI")
    expect(chosen(page)).to_have_count(2)
    page.reload()

    expect(chosen(page)).to_have_text(["BIBLIOTECHE", "PISTE CICLABILI"])
    press(page, "Copia negli appunti")
    assert page.evaluate("navigator.clipboard.readText()") == (
        "Descrittore (bozza)\tArticoli, Commi\nBIBLIOTECHE\t1\nPISTE CICLABILI\t1c2"
    )


def test_remove_and_undo(page):
    press(page, "Conferma BIBLIOTECHE")
    expect(page.locator(".articles [aria-current] .count")).to_have_text("1")
    press(page, "Rimuovi BIBLIOTECHE")
    expect(chosen(page)).to_have_count(0)
    press(page, "Annulla")
    expect(chosen(page)).to_have_text(["BIBLIOTECHE"])


def test_suggestions_do_not_move_when_one_is_confirmed(page):
    last = page.locator("[name=confirm]").last
    before = last.bounding_box()
    press(page, "Conferma BIBLIOTECHE")
    expect(page.locator(".is-chosen")).to_have_count(1)
    assert last.bounding_box() == before


def test_ten_rapid_confirmations_survive_an_immediate_reload(page):
    page.locator("[name=confirm]").evaluate_all("all => all.slice(0, 10).forEach(b => b.click())")
    page.reload()
    expect(chosen(page)).to_have_count(10)
    page.reload()
    expect(chosen(page)).to_have_count(10)


@pytest.mark.parametrize("failure", ["offline", "500"])
def test_a_failed_write_says_not_saved_and_can_be_retried(page, failure):
    fail = {"offline": lambda route: route.abort(), "500": lambda route: route.fulfill(status=500)}
    page.route("**/assign/", fail[failure])
    press(page, "Conferma BIBLIOTECHE")
    expect(page.get_by_role("alert")).to_contain_text("Non salvato")
    expect(chosen(page)).to_have_count(0)

    page.unroute("**/assign/")
    page.locator("[data-retry]").dispatch_event("click")  # the timed retry may have hidden it

    expect(chosen(page)).to_have_text(["BIBLIOTECHE"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_choice_made_after_the_session_expired_is_saved_on_signing_in(page, sign_in):
    page.context.clear_cookies(name="sessionid")
    press(page, "Conferma BIBLIOTECHE")
    page.get_by_role("link", name="Accedi di nuovo").click()
    sign_in(page)
    expect(chosen(page)).to_have_text(["BIBLIOTECHE"])


def test_a_precedents_descriptor_can_be_added(page):
    page.get_by_role("link", name="Intero DDL").click()
    page.get_by_role("link", name="Precedenti").click()
    row = page.locator("#precedents li").first
    row.get_by_role("button").click()
    expect(chosen(page)).to_have_text([row.inner_text().strip()])


def test_paste_correct_import_validate_and_export(page):
    pasted = "\n".join(
        [
            "Art. 1.",
            "(Registro)",
            "1. È istituito il registro delle biblioteche.",
            "Disposizioni finali",
            "La presente legge entra in vigore domani.",
        ]
    )
    page.goto("/bills/import/")
    page.get_by_label("Oppure incolla").fill(pasted)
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
