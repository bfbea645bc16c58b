"""Akoma Ntoso: the Senate's bills, Normattiva's acts and our own export."""

import datetime
import re

from django.utils.translation import gettext as _

from annotation.readers.akn.articles import read_articles
from annotation.readers.akn.columns import decree_in_columns, is_in_columns, split_columns
from annotation.readers.akn.text import text_of
from annotation.readers.amendment_marks import without_amendment_marks
from annotation.readers.numbering import MAX_BILL_NUMBER_LENGTH, MAX_NUMBER_LENGTH, within_limit
from annotation.readers.parsed import ParsedBill
from annotation.readers.safe_xml import Element, parse_xml
from annotation.readers.splitting.cover import legislature_number
from annotation.readers.splitting.cover_title import EDITORIAL_CODE
from annotation.readers.splitting.other_documents import amendment, debate, rdf_dump
from annotation.readers.splitting.splitter import Split
from thesaurus.errors import Refusal

MERGED_NUMBER = re.compile(r",| e ")
CHAMBERS = {"#senato": "S", "#camera": "C"}
RDF_ROOT = re.compile(r"<(?:\w+:)?RDF[\s/>]")


def read_akn(text: str) -> ParsedBill:
    # Before parsing, as a dump is large and may declare entities.
    if RDF_ROOT.search(text[:5000].partition("akomaNtoso")[0]):
        raise rdf_dump()
    bill = _bill(parse_xml(text))
    split = _split(bill)
    if not any(article.commi for article in split.articles):
        raise Refusal(
            _(
                "The body of the bill is empty, as in a volume of annexes or an errata corrige. "
                "Import the file that holds the articles."
            )
        )
    number = _work(bill, "FRBRnumber", "value") or text_of(bill.find("coverPage//docNumber"))
    if bill.tag == "act":
        number = ""  # that of a law is no bill's number
    merged = MERGED_NUMBER.search(number) is not None
    return ParsedBill(
        title=_title(bill, merged),
        articles=split.articles,
        decree_articles=split.decree_articles,
        number=within_limit(number, MAX_BILL_NUMBER_LENGTH if merged else MAX_NUMBER_LENGTH),
        chamber=CHAMBERS.get(_work(bill, "FRBRauthor", "href").lower(), ""),
        legislature=legislature_number(text_of(bill.find("coverPage//legislature"))),
        date=_date(_work(bill, "FRBRdate", "date")),
    )


def _bill(root: Element) -> Element:
    if root.tag != "akomaNtoso":
        raise Refusal(
            _("The XML is not Akoma Ntoso: its root element is “%(name)s”.")
            % {"name": root.tag[:40]}
        )
    kind = root[0].tag if len(root) else ""
    if kind in ("bill", "act"):
        return root[0]
    if kind in ("amendment", "amendmentList"):
        raise amendment()
    if kind in ("debate", "debateReport"):
        raise debate()
    raise Refusal(_("The Akoma Ntoso document holds no bill."))


def _split(bill: Element) -> Split:
    if (body := bill.find("body")) is None:
        return Split((), ())
    if is_in_columns(body):
        own = split_columns(body)
    else:
        own = Split(read_articles(body, consolidated=bill.tag == "act"), ())
    decree = bill.find("attachments//act/body")
    attached = decree_in_columns(bill) or (read_articles(decree) if decree is not None else ())
    return Split(own.articles, attached or own.decree_articles)


def _work(bill: Element, field: str, attribute: str) -> str:
    element = bill.find(f"meta/identification/FRBRWork/{field}")
    return " ".join(element.get(attribute, "").split()) if element is not None else ""


def _title(bill: Element, merged: bool) -> str:
    elements = bill.findall("coverPage//docTitle") or bill.findall("preface//docTitle")
    titles = [title for element in elements if (title := text_of(element))]
    # A merged text lists the titles of the bills it replaces, and none of them is its own.
    if not titles or (merged and len(set(titles)) > 1):
        return ""
    if bill.tag == "act":
        return EDITORIAL_CODE.sub("", without_amendment_marks(titles[0]).strip())
    return titles[0]


def _date(value: str) -> datetime.date | None:
    try:
        date = datetime.date.fromisoformat(value[:10])
    except ValueError:
        return None
    return None if date == datetime.date.min else date  # the schema insists on a date
