import pytest

from annotation.readers import read_bill
from tests.readers.documents import BILL, as_docx, as_html, zipped
from thesaurus.errors import Refusal

WORD = 'xmlns="urn:w" xmlns:w="urn:w"'


def lines(content: bytes) -> list[str]:
    return [line for line in read_bill("f", content).source_text.split("\n") if line]


def p(text: str, properties: str = "") -> str:
    return f"<p><pPr>{properties}</pPr><r><t>{text}</t></r></p>"


def item(text: str, list_id: int, depth: int = 0) -> str:
    return p(text, f'<numPr><ilvl w:val="{depth}"/><numId w:val="{list_id}"/></numPr>')


def word(body: str, numbering: str = "", styles: str = "") -> bytes:
    parts = {"document": f"<body>{body}</body>", "numbering": numbering, "styles": styles}
    return zipped(
        {f"word/{n}.xml": f"<{n} {WORD}>{xml}</{n}>".encode() for n, xml in parts.items()}
    )


def test_every_version_gives_the_same_bill() -> None:
    for content in (as_html(BILL), as_docx(BILL), as_docx(BILL, numbered=True)):
        bill = read_bill("f", content)
        assert bill == read_bill("f", BILL.encode()) == read_bill("f", bill.source_text.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_saved_by_word_is_read_in_any_encoding(encoding: str) -> None:
    page = (
        "<html xmlns:o='urn:o'><head><meta charset=iso-8859-1><style>p{}</style>"
        "<!--[if gte mso 9]><xml>Art. 7</xml><![endif]--></head><body><p>Art.\r\n1<o:p></o:p>"
        "<p><![if !supportLists]><span>1.<span>&nbsp; </span></span><![endif]>L’età <del>non </del>"
        "<ins>è</ins> li&shy;bera<a style='mso-footnote-id:ftn1'>[1]</a>.<script>x()</script>"
        "</body></html><p>2. Fine.<div style='mso-element:footnote'>Nota.</div>"
    )
    (article,) = read_bill("f", page.encode(encoding)).articles
    assert article.text == "1. L’età è libera.\n2. Fine."


def test_ordered_lists_keep_their_numbers() -> None:
    inner = "<ol type=a><li><p>reti:<ol><li>fisse;</ol><li value=4>esche.</ol>"
    page = f"<h2>Art. 1</h2><ol><li>Vietati:{inner}<li>2. Due.</ol><ol start=3><li>Tre.</ol>"
    assert lines(page.encode())[1:] == [
        "1. Vietati:", "a) reti:", "1) fisse;", "d) esche.", "2. Due.", "3. Tre.",
    ]  # fmt: skip


@pytest.mark.parametrize("page", ["Art. 1<br>1. Uno.<br>2. Due.", "<pre>Art. 1\n1. Uno.\n2. Due."])
def test_a_fragment_keeps_its_lines(page: str) -> None:
    assert lines(page.encode()) == ["Art. 1", "1. Uno.", "2. Due."]


def test_word_numbers_come_from_styles_and_restart_when_told() -> None:
    numbering = (
        '<abstractNum w:abstractNumId="1"><lvl w:ilvl="0"><lvlText w:val="Art. %1"/></lvl>'
        "</abstractNum>"
        '<abstractNum w:abstractNumId="2"><lvl w:ilvl="0"><lvlText w:val="%1."/></lvl>'
        '<lvl w:ilvl="1"><numFmt w:val="lowerLetter"/><lvlText w:val="%2)"/></lvl></abstractNum>'
        '<num w:numId="1"><abstractNumId w:val="1"/></num>'
        '<num w:numId="2"><abstractNumId w:val="2"/></num>'
        '<num w:numId="3"><abstractNumId w:val="2"/>'
        '<lvlOverride w:ilvl="0"><startOverride w:val="1"/></lvlOverride></num>'
    )
    styles = (
        '<style w:styleId="A"><pPr><numPr><numId w:val="1"/></numPr></pPr></style>'
        '<style w:styleId="B"><basedOn w:val="A"/></style>'
    )
    article = p("", '<pStyle w:val="B"/>')
    body = article + item("Uno:", 2) + item("x.", 2, 1) + item("Due:", 2) + item("y.", 2, 1)
    body += article + item("Tre.", 3) + item("Quattro.", 3) + item("Coda.", 0)
    assert "|".join(lines(word(body, numbering, styles))) == (
        "Art. 1 |1. Uno:|a) x.|2. Due:|a) y.|Art. 2 |1. Tre.|2. Quattro.|Coda."
    )


def test_a_word_document_reads_as_it_shows_with_changes_accepted() -> None:
    box = f"<txbxContent>{p('Riquadro.')}</txbxContent>"
    body = (
        f"<sdt><sdtContent>{p('Art. 1')}</sdtContent></sdt>{p('1. Il ', '<rPr><del/></rPr>')}"
        "<p><del><r><delText>vecchio</delText></r></del><ins><r><t>de</t><softHyphen/><t>creto</t>"
        "<noBreakHyphen/><t>legge.</t></r></ins><r><rPr><vanish/></rPr><t>Nascosto</t></r>"
        f"<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r>"
        f"</p><tbl><tr><tc>{p('2.')}</tc><tc>{p('Due.')}</tc></tr></tbl>"
    )
    assert lines(word(body)) == ["Art. 1", "1. Il decreto-legge.", "Riquadro.", "2. Due."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (word(" " * 20_000_000), "unpacks to far more"),
        (word("<p/>" * 1_000_000), "unpacks to far more"),
        (word("<sdt>" * 300 + "</sdt>" * 300), "nested too deeply"),
        (zipped({"word/document.xml": b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "entities"),
        (word("<p><r><drawing/></r></p>"), "only pictures"),
        (word(p("Art. 1") + p("Uno.") + "<altChunk/>"), "embeds another"),
        (b"<p>Art. 1<p>1. Uno." + b"<div>" * 300 + b"Art. 2", "nested too deeply"),
        (b"<p>Art. 1<p>1. Uno.<p>" + b"x" * 11_000_000, "cannot be read beyond"),
        (b'<!DOCTYPE html [<!ENTITY a "b">]><p>&a;', "entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_whole_is_refused(content: bytes, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        read_bill("f", content)
