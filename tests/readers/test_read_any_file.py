import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.readers import MAX_FILE_BYTES, read_bill
from annotation.readers.formats import is_plain_zip
from annotation.readers.parsed import ParsedArticle, ParsedComma
from tests.readers.documents import zipped
from thesaurus.errors import Refusal

BILL = b"Art. 1.\n1. Testo."
WORDS = ["tutela", "attività", "della", "regione", "Stato", "«parco»", "l'ente", "decreto-legge"]
FRAGMENTS = [
    "Art. 1", "Art. 2", "Art. 01", "Articolo unico", "-bis", "1. ", "2. ", "0. ", "a) ", "(", ")",
    "«", "»", '"', "\n", "\n", "\n", " ", ".", ":", "-", "Capo I", "Testo", "seguente:", "\f",
    "Allegato A", "DISEGNO DI LEGGE", "convertito in legge", "N. 3", "\x00", "\u00ad", "İ", "ſ",
]  # fmt: skip

quick = settings(derandomize=True, deadline=None, max_examples=150)
phrases = st.lists(st.sampled_from(WORDS), max_size=25).map(
    lambda words: " ".join(["Norme", *words, "vigenti"])
)


@st.composite
def bills(draw: st.DrawFn) -> tuple[ParsedArticle, ...]:
    def numbers() -> list[str]:
        counts = draw(st.lists(st.integers(1, 3), min_size=1, max_size=3))
        suffixes = ["", "-bis", "-ter"]
        return [f"{n}{suffix}" for n, count in enumerate(counts, 1) for suffix in suffixes[:count]]

    return tuple(
        ParsedArticle(
            number,
            draw(st.just("") | phrases),
            tuple(ParsedComma(comma, f"{comma}. {draw(phrases)}.") for comma in numbers()),
        )
        for number in numbers()
    )


def assert_storable_or_refused(content: bytes) -> None:
    try:
        bill = read_bill("file", content)
    except Refusal:
        return
    assert bill.articles
    assert "\x00" not in bill.title + "".join(article.text for article in bill.all_articles)
    for articles in (bill.articles, bill.decree_articles):
        for parts in (articles, *(article.commi for article in articles)):
            numbers = [part.number for part in parts]
            assert len(set(numbers)) == len(numbers)
            assert all(0 < len(number) <= 40 for number in numbers)


@settings(quick, max_examples=40)
@given(bills(), st.sampled_from([45, 76, 10_000]))
def test_a_printed_bill_reads_back(articles: tuple[ParsedArticle, ...], width: int) -> None:
    paragraphs = []
    for article in articles:
        heading = article.heading and f"({article.heading})"
        paragraphs += [f"Art. {article.number}.", heading, *(c.text for c in article.commi)]
    text = "\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert read_bill("bill.txt", text.encode()).articles == articles


@settings(quick, max_examples=40)
@given(bills())
def test_a_bill_in_akoma_ntoso_reads_back(articles: tuple[ParsedArticle, ...]) -> None:
    body = ""
    for article in articles:
        body += f"<article><num>{article.number}</num><heading>({article.heading})</heading>"
        for comma in article.commi:
            text = comma.text.partition(" ")[2]
            body += f"<paragraph><num>{comma.number}</num><p>{text}</p></paragraph>"
        body += "</article>"
    xml = f"<akomaNtoso><bill><body>{body}</body></bill></akomaNtoso>"
    assert read_bill("bill.xml", xml.encode()).articles == articles


@quick
@given(st.binary() | st.text().map(str.encode), st.sampled_from([b"", BILL, b"<akomaNtoso>"]))
def test_any_bytes_give_a_bill_or_a_refusal(content: bytes, start: bytes) -> None:
    assert_storable_or_refused(start + content)


@quick
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=5, max_size=60))
def test_any_jumble_of_legal_text_gives_a_bill_or_a_refusal(fragments: list[str]) -> None:
    assert_storable_or_refused(("Art. 1\n" + "".join(fragments)).encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7", "PDF is damaged"),
        (b"PK\x03\x04....word/document.xml", "DOCX is damaged"),
        (zipped({"bill.txt": BILL}), "Unpack it"),
        (zipped({"mimetype": b"", "content.xml": b""}), "ODT format.*save it as DOCX"),
        (zipped({"[Content_Types].xml": b"", "xl/workbook.xml": b""}), "XLSX format"),
        (b"\xd0\xcf\x11\xe0", "DOC format.*save it as DOCX"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "without the password"),
        (b"{\\rtf1 Art. 1}", "RTF format.*save it as DOCX"),
        (b"\x89PNG\r\n", "PNG format.*OCR"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named_whatever_the_extension(content: bytes, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        read_bill("bill.txt", content)


def test_a_zip_of_files_is_told_from_a_document_by_its_members() -> None:
    document = zipped({"padding": random.Random(0).randbytes(9000), "word/document.xml": b""})
    assert not is_plain_zip(document)
    assert is_plain_zip(zipped({"word/bill.docx": document}))
    assert not is_plain_zip(BILL)


def test_an_empty_file_is_refused() -> None:
    with pytest.raises(Refusal, match="empty"):
        read_bill("bill.txt", b" \n")


def test_an_oversized_file_is_refused() -> None:
    with pytest.raises(Refusal, match="larger than 20 MB"):
        read_bill("bill.txt", BILL.ljust(MAX_FILE_BYTES + 1))


@pytest.mark.parametrize(
    ("name", "origin"),
    [
        ("bulk/Leg19/Atto00012345/ddlpres/1-ft.akn.xml", (19, 12345)),
        ("C:\\Leg18\\Atto00012345\\a.txt", (18, 12345)),
        ("bills/19-12345.txt", (19, 12345)),
        ("19-12345-draft.akn.xml", (19, 12345)),
        ("03-2024.txt", (None, None)),
        ("00-12345.txt", (None, None)),
        ("19-9999999999.txt", (None, None)),
    ],
)
def test_the_path_can_give_legislature_and_phase(name: str, origin: tuple[int, int]) -> None:
    bill = read_bill(name, BILL)
    assert (bill.legislature, bill.phase_id) == origin
