import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from annotation.readers import read_bill
from annotation.readers.parsed import Unsplit
from tests.readers.documents import BILL, Layout, as_pdf, new_pdf, write
from thesaurus.errors import Refusal

SCAN = "scan"
FIRST, SECOND = "Art. 1.\n1. Il lago è protetto.", "Art. 2.\n1. La pesca è vietata."
LAST = "Art. 3.\n1. La presente legge entra in vigore domani."
LAYOUTS = [
    Layout(),
    Layout("J", spacing=2, header="Bozza riservata", footer="Foglio {}", margin_size=8),
    Layout("J", indent=5, hyphens=True, header="Ufficio studi", footer="{}"),
    Layout("J", columns=2, indent=4, hyphens=True, header="Ufficio studi", footer="p. {}"),
]


def pages(*texts: str) -> bytes:
    pdf = new_pdf(Layout())
    for text in texts:
        if text == SCAN:
            pdf.add_page()
            pdf.image(Image.new("L", (8, 8), 200), 0, 0, 200, 280)
        else:
            write(pdf, text, Layout())
    return bytes(pdf.output())


def by_hand(stream: bytes, filters: bytes = b"", count: int = 1, page: bytes = b"") -> bytes:
    font = b"/Resources<</Font<</F<</Subtype/Type1/BaseFont/Times-Roman>>>>>>"
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Count %d/Kids[%s]>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R%s%s>>endobj\n"
        b"4 0 obj<</Length %d/Filter[%s]>>stream\n%s\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>\n%%%%EOF"
    ) % (count, b"3 0 R " * count, font, page, len(stream), filters, stream)


def texts(content: bytes) -> list[str]:
    return [article.text for article in read_bill("f", content).articles]


def test_every_layout_gives_the_same_bill_from_several_threads() -> None:
    files = [as_pdf(BILL, layout) for layout in LAYOUTS]
    with ThreadPoolExecutor(2) as pool:
        for bill in pool.map(read_bill, "abcd", files):
            assert (
                bill == read_bill("f", BILL.encode()) == read_bill("f", bill.source_text.encode())
            )


@pytest.mark.parametrize(
    ("turn", "matrix"),
    [(0, b"1 0 0 1 0 0"), (90, b"0 1 -1 0 842 0"), (270, b"0 -1 1 0 -300 842")],
)
def test_a_turned_page_is_read_without_its_watermark(turn: int, matrix: bytes) -> None:
    stream = (
        b"%s cm BT/F 11 Tf 14 TL 60 700 Td(Art. 1.)'(1. Il lago resta protetto.)'(2. Fine.)' ET "
        b"BT/F 40 Tf .7 .7 -.7 .7 100 500 Tm(BOZZA)Tj ET" % matrix
    )
    assert texts(by_hand(stream, page=b"/Rotate %d" % turn)) == [
        "1. Il lago resta protetto.\n2. Fine."
    ]


@pytest.mark.parametrize(
    "parts", [(FIRST, SCAN, LAST), (SCAN, SECOND, LAST), (FIRST, SECOND, SCAN)]
)
def test_a_scan_that_may_hold_articles_is_reported(parts: tuple[str, ...]) -> None:
    with pytest.raises(Unsplit, match=f"Page {parts.index(SCAN) + 1} of the PDF is a scan"):
        texts(pages(*parts))


@pytest.mark.parametrize("end", [LAST, f"{SECOND}\nAllegato A"])
def test_scans_before_and_after_the_articles_are_harmless(end: str) -> None:
    assert len(texts(pages(SCAN, FIRST, end, SCAN))) == 2


def encrypted() -> bytes:
    pdf = new_pdf(Layout())
    write(pdf, FIRST, Layout())
    pdf.set_encryption(owner_password="a", user_password="b")
    return bytes(pdf.output())


def side_by_side() -> bytes:
    column = b"BT/F 11 Tf 14 TL %d 700 Td(Art. 1.)'(1. Il lago resta protetto dal %d.)' ET "
    return by_hand(column % (60, 2024) + column % (320, 2025))


def damaged_page() -> bytes:
    content = pages(FIRST, LAST)
    position = content.rindex(b"endstream") - 20
    return content[:position] + b"xxxx" + content[position + 4 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pages(SCAN, SCAN), "no text.*OCR"),
        (encrypted, "without the password"),
        (side_by_side, "two columns"),
        (lambda: pages(FIRST, LAST)[:-200], "damaged"),
        (damaged_page, "damaged"),
        (lambda: by_hand(b"", count=6000), "more than 5000 pages"),
        (lambda: by_hand(zlib.compress(b" " * 40_000_000, 1), b"/FlateDecode"), "time or memory"),
        (
            lambda: by_hand(b"BT/F 1 Tf 9 9 Td(%s)Tj ET" % (b"ab " * 999), count=999),
            "time or memory",
        ),
    ],
)
def test_a_pdf_that_cannot_be_read_whole_is_refused(make, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        texts(make())
