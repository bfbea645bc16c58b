import datetime

import pytest

from annotation.readers import read_bill
from annotation.readers.parsed import ParsedBill
from thesaurus.errors import Refusal

NAMESPACE = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0/CSD03"


def comma(number: str, text: str) -> str:
    return f"<paragraph><num>{number}</num><content><p>{text}</p></content></paragraph>"


def article(number: str = "1", content: str = comma("1", "Testo.")) -> str:
    return f"<article><num>{number}</num>{content}</article>"


def document(
    body: str = article(), number: str = "12", titles: str = "Parchi", attachments: str = ""
) -> str:
    cover = "".join(f"<p><docTitle>{title}</docTitle></p>" for title in titles.split("|"))
    return (
        f'<akomaNtoso xmlns="{NAMESPACE}"><bill><meta><identification><FRBRWork>'
        f'<FRBRdate date="2023-03-01"/><FRBRauthor href="#senato"/><FRBRnumber value="{number}"/>'
        f"</FRBRWork></identification></meta><coverPage>{cover}</coverPage>"
        f"<body>{body}</body><attachments>{attachments}</attachments></bill></akomaNtoso>"
    )


def read(xml: str) -> ParsedBill:
    return read_bill("bill.xml", xml.encode())


def texts(content: str) -> list[str]:
    return [comma.text for comma in read(document(article("1", content))).articles[0].commi]


@pytest.mark.parametrize("namespace", [NAMESPACE, "http://www.akomantoso.org/2.0"])
def test_the_identification_is_read_in_any_version(namespace: str) -> None:
    bill = read(document(titles="|Parchi").replace(NAMESPACE, namespace))
    assert (bill.number, bill.chamber, bill.title) == ("12", "S", "Parchi")
    assert bill.date == datetime.date(2023, 3, 1)


def test_articles_are_found_in_divisions_and_numbered_one_way() -> None:
    body = f"<title><chapter>{article('Art. 1.')}</chapter></title>{article('1 <i>bis</i>')}"
    assert [article.number for article in read(document(body)).articles] == ["1", "1-bis"]


@pytest.mark.parametrize("indent", ["\n\t\t", "\n    "])
def test_indentation_adds_no_space_inside_a_number(indent: str) -> None:
    text = f"{indent}Vale il 2-{indent}<i>bis</i>{indent} e il<eol/>3-{indent}<i>ter</i>{indent}."
    assert texts(comma("1", text)) == ["1. Vale il 2-bis e il 3-ter."]


def test_points_are_printed_on_their_own_lines() -> None:
    inner = "<list><intro><p>acque:</p></intro><point><num>1)</num><p>laghi.</p></point></list>"
    points = f"<list><intro><p>Beni:</p></intro><point><num>a</num>{inner}</point></list>"
    assert texts(f"<paragraph><num>1</num>{points}</paragraph>") == [
        "1. Beni:\na) acque:\n1) laghi."
    ]


def test_text_without_a_number_of_its_own_is_kept() -> None:
    content = f"<p>Prima.</p>{comma('1', 'Uno.')}{comma('1', 'Ancora.')}{comma('', 'Coda.')}Fine."
    assert texts(content) == ["Prima.\n1. Uno.\n1. Ancora.\nCoda.\nFine."]


def test_a_quoted_article_is_text() -> None:
    quoted = comma("1", f"Così:<mod><quotedStructure>{article('9')}</quotedStructure></mod>")
    (only,) = read(document(article("1", quoted))).articles
    assert only.commi[0].text.endswith("Testo.")


def test_an_attached_decree_is_kept_apart() -> None:
    bill = read(document(attachments=f"<act><body>{article('1')}{article('2')}</body></act>"))
    assert (len(bill.articles), len(bill.decree_articles)) == (1, 2)


def test_a_merged_text_does_not_borrow_a_title() -> None:
    bill = read(document(number="5, 19 e 65-A", titles="Parchi|Riserve|"))
    assert (bill.number, bill.title) == ("5, 19 e 65-A", "")


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<akomaNtoso><amendment/></akomaNtoso>", "an amendment"),
        ("<akomaNtoso><debate/></akomaNtoso>", "a debate"),
        ("<akomaNtoso><act/></akomaNtoso>", "is empty"),
        ('<!DOCTYPE rdf:RDF [<!ENTITY a "b">]><rdf:RDF/>', "senato import_archive"),
        ("<akomaNtoso/>", "holds no bill"),
        ("<fattura/>", "root element is “fattura”"),
        (document(""), "body of the bill is empty"),
        (document(f'<hcontainer name="Testo a fronte"/>{article()}'), "two columns"),
        (document(article() * 2), "Article 1 appears a second time"),
        (document(article("x" * 41)), "longer than 40"),
        (document(number="1, " * 99), "longer than 200"),
        ("\n\n" + document()[:-30], "truncated at line 3"),
        ('<!DOCTYPE akomaNtoso [<!ENTITY a "b">]>' + document(), "DTD"),
        (document("<part>" * 300 + "</part>" * 300), "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_xml_that_is_not_a_readable_bill_is_refused(xml: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        read(xml)
