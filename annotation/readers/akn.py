"""Bills in the Senate's Akoma Ntoso."""

import datetime
import re

from django.utils.translation import gettext as _

from annotation.readers.akn_articles import read_articles
from annotation.readers.akn_text import text_of
from annotation.readers.formats import unsupported
from annotation.readers.numbering import MAX_BILL_NUMBER_LENGTH, MAX_NUMBER_LENGTH, within_limit
from annotation.readers.parsed import ParsedBill
from annotation.readers.safe_xml import Element, parse_xml
from annotation.readers.splitter import two_columns
from thesaurus.errors import Refusal

MERGED_NUMBER = re.compile(r",| e ")
CHAMBERS = {"#senato": "S", "#camera": "C"}


def read_akn(text: str) -> ParsedBill:
    bill = _bill(parse_xml(text))
    body = bill.find("body")
    if body is not None and _has_two_columns(body):
        raise two_columns()
    articles = read_articles(body) if body is not None else ()
    if not any(article.commi for article in articles):
        raise Refusal(
            _(
                "The body of the bill is empty, as in a volume of annexes or an errata corrige. "
                "Import the file that holds the articles."
            )
        )
    decree = bill.find("attachments//act/body")
    number = _work(bill, "FRBRnumber", "value") or text_of(bill.find("coverPage//docNumber"))
    merged = MERGED_NUMBER.search(number) is not None
    return ParsedBill(
        title=_title(bill, merged),
        articles=articles,
        decree_articles=read_articles(decree) if decree is not None else (),
        number=within_limit(number, MAX_BILL_NUMBER_LENGTH if merged else MAX_NUMBER_LENGTH),
        chamber=CHAMBERS.get(_work(bill, "FRBRauthor", "href").lower(), ""),
        date=_date(_work(bill, "FRBRdate", "date")),
    )


def _bill(root: Element) -> Element:
    if root.tag != "akomaNtoso":
        raise Refusal(
            _("The XML is not Akoma Ntoso: its root element is “%(name)s”.")
            % {"name": root.tag[:40]}
        )
    kind = root[0].tag if len(root) else ""
    if kind == "bill":
        return root[0]
    if kind in ("amendment", "amendmentList"):
        raise Refusal(_("The file is an amendment, not a bill."))
    if kind in ("debate", "debateReport"):
        raise Refusal(_("The file is the record of a debate, not a bill."))
    if kind == "act":
        raise unsupported("Akoma Ntoso “act” (Normattiva)")
    raise Refusal(_("The Akoma Ntoso document holds no bill."))


def _has_two_columns(body: Element) -> bool:
    return any("a fronte" in part.get("name", "").lower() for part in body.iter("hcontainer"))


def _work(bill: Element, field: str, attribute: str) -> str:
    element = bill.find(f"meta/identification/FRBRWork/{field}")
    return " ".join(element.get(attribute, "").split()) if element is not None else ""


def _title(bill: Element, merged: bool) -> str:
    elements = bill.findall("coverPage//docTitle") or bill.findall("preface//docTitle")
    titles = [title for element in elements if (title := text_of(element))]
    # A merged text lists the titles of the bills it replaces, and none of them is its own.
    if not titles or (merged and len(set(titles)) > 1):
        return ""
    return titles[0]


def _date(value: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(value[:10])
    except ValueError:
        return None
