from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po


def test_pages_are_italian_until_english_is_chosen(signed_in):
    assert "Disegni di legge" in signed_in.get("/", headers={"Accept-Language": "en"}).text
    signed_in.post("/language/", {"language": "en"})
    assert "No bills yet" in signed_in.get("/").text


def test_every_message_is_translated_and_compiled(settings):
    folder = settings.LOCALE_PATHS[0] / "it" / "LC_MESSAGES"
    with (folder / "django.po").open("rb") as source, (folder / "django.mo").open("rb") as binary:
        written, compiled = (
            {str(list(m.id) if m.pluralizable else m.id): list(m.string) for m in catalog if m.id}
            for catalog in (read_po(source), read_mo(binary))
        )
    assert written == compiled
