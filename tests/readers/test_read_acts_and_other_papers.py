import pytest

from annotation.readers import read_bill
from annotation.readers.parsed import ParsedBill
from tests.readers.test_read_akoma_ntoso import article, comma, document, read
from thesaurus.errors import Refusal


def act(*articles: str) -> ParsedBill:
    work = '<FRBRWork><FRBRdate date="0000-00-00"/><FRBRnumber value="36"/></FRBRWork>'
    return read(
        f"<akomaNtoso><act><meta><identification>{work}</identification></meta><preface><p>"
        "<docNumber>36</docNumber><docTitle>Tutela dei ((laghi)). (25G00049)\n</docTitle></p>"
        f"</preface><body>{''.join(articles)}</body></act></akomaNtoso>"
    )


def test_an_act_has_a_title_and_no_bill_number() -> None:
    bill = act(article())
    assert (bill.title, bill.number, bill.date) == ("Tutela dei laghi.", "", None)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (
            "<heading>(( (Reti). ))</heading>"
            + comma("1.", "Uno ((...)) (lettera a)). ((3))\n ((1-bis. Due.\n 2. Tre)).")
            + comma("", "------\nAGGIORNAMENTO (3)\n3. La legge ha disposto."),
            ["Reti", "1. Uno (lettera a)).", "1-bis. Due.", "2. Tre."],
        ),
        (
            "<heading/>" + comma("", "Reti ((fisse))") + comma("", "((") + comma("1.", "Uno.))"),
            ["Reti fisse", "1. Uno."],
        ),
        (comma("", "\n Il lago vive.\n La pesca tace.\n"), ["", "Il lago vive.", "La pesca tace."]),
        (comma("", "((ARTICOLO ABROGATO))"), ["", "ARTICOLO ABROGATO"]),
    ],
)
def test_the_marks_of_a_consolidated_act_hide_nothing(content: str, text: list[str]) -> None:
    (only,) = act(article("Art. 1.", content)).articles
    assert [only.heading, *(each.text for each in only.commi)] == text


def test_the_same_marks_are_understood_in_plain_text() -> None:
    text = "Art. 1\n1. Uno.\n-----\nAGGIORNAMENTO (1)\nNota.\n((Art. 2\n(Reti).\n1. Due.))"
    assert [each.text for each in read(text).articles] == ["1. Uno.", "(Reti)\n1. Due."]


def test_an_exported_bill_gives_its_legislature_and_decree() -> None:
    xml = document(attachments=f"<attachment><act><body>{article()}</body></act></attachment>")
    xml = xml.replace("<coverPage>", "<coverPage><p><legislature>19</legislature></p>")
    bill = read(xml.replace("2023-03-01", "0001-01-01"))
    assert (bill.legislature, bill.date, len(bill.decree_articles)) == (19, None, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Emendamento n. 3.1\nIL RELATORE\nSostituire il comma 1 con:\n1. Uno.", "an amendment"),
        (
            "Art. 1\n1.0.2\nRossi\nDopo l'articolo, inserire:\n«Art. 1-bis.\n1. Uno».",
            "an amendment",
        ),
        ("Commissione\nLa seduta inizia alle ore 12.\nArt. 1\nSi discute.", "a debate"),
        ("@prefix osr: <http://dati.senato.it/osr/> .", "senato import_archive"),
    ],
)
def test_other_papers_are_named(text: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        read_bill("f", text.encode())


def test_a_bill_about_amendments_is_a_bill() -> None:
    text = "Emendamenti al Protocollo\nArt. 1\n1. Si deve:\nSostituire le reti.\n1.1\nInserire."
    assert len(read(text).articles) == 1
