import docx
import pytest

from annotation.readers import read_bill
from tests.readers.documents import saved
from tests.readers.test_read_akoma_ntoso import article, comma, document
from thesaurus.errors import Refusal

START = "Art. 1.|Art. 1.\n(Laghi)|(Laghi)\n"
END = "\nArt. 9.|Art. 9.\n1. Fine.|Identico."


def cells(rows: str) -> list[list[list[str]]]:
    """One row a line, with | between the columns and ¶ between the paragraphs of a cell."""
    return [[cell.split("¶") for cell in row.split("|")] for row in rows.split("\n")]


def table(rows: str) -> str:
    def cell(paragraphs: list[str]) -> str:
        return "<td>" + "".join(f"<p>{text}</p>" for text in paragraphs) + "</td>"

    return (
        f"<table>{''.join(f'<tr>{cell(old)}{cell(new)}</tr>' for old, new in cells(rows))}</table>"
    )


def container(rows: str) -> str:
    return f'<hcontainer name="Testo a fronte"><num/><content>{table(rows)}</content></hcontainer>'


def in_word(rows: str) -> bytes:
    word = docx.Document()
    grid = word.add_table(0, 2)
    for row in cells(rows):
        for cell, paragraphs in zip(grid.add_row().cells, row, strict=True):
            for text in paragraphs:
                cell.add_paragraph(text)
    return saved(word)


def resolved(content: bytes) -> str:
    return " ".join(f"[{a.number}] {a.text}" for a in read_bill("f", content).articles)


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("1. Uno.|Identico.\n2. Due.|", "1. Uno.\n2. Due."),
        ("1. Uno.|1. Primo.\n2. Due.|2. Identico.", "1. Primo.\n2. Due."),
        ("1. Uno.|1. Identico.\n|2. Nuovo.\n2. Due.|3. Identico.", "1. Uno.\n2. Nuovo.\n3. Due."),
        ("1. Uno:|Soppresso\na) x.|\n2. Due.|1. Identico.", "1. Due."),
        ("1. Uno:|1. Identico.\na) x;|\nb) y.|", "1. Uno:\na) x;\nb) y."),
        ("1. Uno:|1. Identico:\na) x;|soppressa\nb) y.|a) identica.", "1. Uno:\na) y."),
        ("1. Uno:|1. Identico:\na) x.|\n|a) z.", "1. Uno:\na) z."),
        ("1. Uno:|1. Tutto.\na) x.|", "1. Tutto."),
        ("1. Uno.|\n2. Due.|\n|1. Tutto.", "1. Tutto."),
        ("1. Uno.|\n2. Due.|", "1. Uno.\n2. Due."),
        ("1. Uno.|1. Ientico.", "1. Uno."),
        ("1. Uno:¶a) x.¶2. Due.|1. Identico.¶2. Altro.", "1. Uno:\na) x.\n2. Altro."),
        ("1. Uno.¶2. Due.|1. Identico.¶1-bis. Più.¶2. Identico.", "1. Uno.\n1-bis. Più.\n2. Due."),
        (
            "1. Così:|1. Identico:\n«Art. 5. – (Reti). – 1. Uno.|«Art. 5. – (Esche). – 1. Identico."
            "\n2. Due».|2. Identico.\n|3. Tre».",
            "1. Così:\n«Art. 5. – (Esche). – 1. Uno.\n2. Due.\n3. Tre».",
        ),
    ],
)
def test_the_newer_column_is_read(rows: str, text: str) -> None:
    assert resolved(table(START + rows + END).encode()) == f"[1] (Laghi)\n{text} [9] 1. Fine."


def test_articles_are_added_removed_and_renumbered_alike_in_every_format() -> None:
    rows = (
        "DISEGNO DI LEGGE|DISEGNO DI LEGGE\nTesto del Governo|Testo proposto dalla Commissione\n"
        "Art. 1.|\n(Laghi)|\n1. Uno.|Soppresso\n2. Due.|\n|Art. 1.\n|1. Nuovo.\n"
        "Capo II|Capo II\nArt. 3.|Art. 2.\n(Reti)|\n1. Tre.|Identico.\nArt. 4.|\n1. Quattro.|"
    )
    for content in (table(rows).encode(), document(container(rows)).encode(), in_word(rows)):
        assert resolved(content) == "[1] 1. Nuovo. [2] (Reti)\n1. Tre. [4] 1. Quattro."


def test_a_decree_in_two_columns_follows_its_conversion_bill() -> None:
    conversion = "Il decreto-legge è convertito in legge."
    rows = f"Testo del decreto-legge|Testo del decreto-legge modificato\n{START}1. Uno.|Identico."
    attached = f"<bill><body>{container(rows)}</body></bill>"
    xml = document(article("1", comma("1", conversion)), attachments=attached)
    for content in (xml, f"<p>Art. 1.</p><p>1. {conversion}</p>{table(rows)}"):
        bill = read_bill("f", content.encode())
        assert [a.text for a in bill.all_articles] == [f"1. {conversion}", "(Laghi)\n1. Uno."]


def test_an_ordinary_table_keeps_both_columns() -> None:
    page = "<p>Art. 1.</p><p>1. Le quote sono:</p>" + table("Laghi|10\nFiumi|20")
    assert resolved(page.encode()).endswith("Laghi 10\nFiumi 20")


@pytest.mark.parametrize(
    "content",
    [
        table(START + "1. Uno.|1. Uno.\n|2. Identico."),
        table(START + "1. Uno.|1. Identico.\n2. Due.|2. Altro.\n3. Tre.|"),
        table(START + "1. Uno.¶2. Due.¶3. Tre.|1. Identico.¶3. Identico."),
        "Art. 1.\n1. Sono vietati: 1. Identico:\na) le reti. a) le esche.",
        "Art. 1.\n1. Sono vietati:\na) le reti; a) identica;",
        "Art. 1. Art. 2.\n1. Uno. 1. Due.",
    ],
)
def test_a_mixture_of_the_columns_is_never_imported(content: str) -> None:
    with pytest.raises(Refusal, match="two columns"):
        resolved(content.encode())
