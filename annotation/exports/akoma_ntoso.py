"""A bill's text in Akoma Ntoso 3.0, with its descriptors as keywords of the metadata."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any

from django.utils.translation import gettext as _
from lxml import etree
from lxml.builder import ElementMaker

from annotation.archive.lessons import articles_at
from annotation.exports.rdf import SENATE, descriptor_uri
from annotation.exports.records import Entry, Record, xml_text
from annotation.notation import Place, read_places
from annotation.readers.parsed import ParsedArticle, ParsedComma
from thesaurus.errors import Refusal

NAMESPACE = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
AKN = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})
UNKNOWN_DATE = "0001-01-01"  # the schema insists on one
US, DECREE = "#classifier", "att_1__"

Element = Any


def write_one(records: Iterable[Record], output: IO[bytes]) -> None:
    found = list(islice(records, 2))
    if len(found) != 1:
        raise Refusal(_("An Akoma Ntoso document holds one bill. For a list, choose the zip."))
    output.write(_document(found[0]))


def write_zip(records: Iterable[Record], output: IO[bytes]) -> None:
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for record in records:
            name = f"{record.legislature or 0}-{record.key}{'-draft' * record.is_draft}.akn.xml"
            archive.writestr(name, _document(record))


def _document(record: Record) -> bytes:
    own, decree = (record.text.articles, record.text.decree_articles) if record.text else ((), ())
    keywords = [
        AKN.keyword(eId=f"keyword_{position}", **attributes)
        for position, attributes in enumerate(_keywords(record), 1)
    ]
    cover = [AKN.p(AKN.docNumber(xml_text(record.number)))]
    cover.append(AKN.p(AKN.docTitle(xml_text(record.title))))
    if record.legislature:
        cover.insert(0, AKN.p(AKN.legislature(str(record.legislature))))
    meta = AKN.meta(_identification(record, "main"))
    meta.extend([AKN.classification(*keywords, source=US)] if keywords else [])
    meta.append(_references(record))
    bill = AKN.bill(meta, AKN.coverPage(*cover), _body(own, ""), name="ddl")
    if decree:
        meta = AKN.meta(_identification(record, "att_1"))
        act = AKN.act(meta, _body(decree, DECREE), name="decreto-legge")
        bill.append(AKN.attachments(AKN.attachment(act, eId="att_1")))
    return etree.tostring(
        AKN.akomaNtoso(bill), encoding="UTF-8", xml_declaration=True, pretty_print=True
    )


def _identification(record: Record, part: str) -> Element:
    day = record.date.isoformat() if record.date else UNKNOWN_DATE
    work = f"/akn/it/bill/{day}/{record.key}"

    def level(name: str, uri: str, author: str, *more: Element) -> Element:
        return AKN(
            name,
            AKN.FRBRthis(value=f"{uri}/!{part}"),
            AKN.FRBRuri(value=uri),
            AKN.FRBRdate(date=day, name="presentazione" if record.date else "unknown"),
            AKN.FRBRauthor(href=author),
            *more,
        )

    chamber = "#camera" if record.chamber == "C" else "#senato"
    number = AKN.FRBRnumber(value=xml_text(record.number))
    return AKN.identification(
        level("FRBRWork", work, chamber, AKN.FRBRcountry(value="it"), number),
        level("FRBRExpression", f"{work}/ita@", chamber, AKN.FRBRlanguage(language="ita")),
        level("FRBRManifestation", f"{work}/ita@.akn", US),
        source=US,
    )


def _references(record: Record) -> Element:
    return AKN.references(
        AKN.TLCOrganization(eId="senato", href=SENATE, showAs="Senato della Repubblica"),
        AKN.TLCOrganization(eId="camera", href="http://dati.camera.it/", showAs="Camera"),
        AKN.TLCObject(eId=US[1:], href="/object/senato-classifier", showAs="Senato Classifier"),
        AKN.TLCConcept(eId="teseo", href=descriptor_uri(""), showAs="TESEO"),
        AKN.TLCConcept(eId=record.state, href=f"/concept/{record.state}", showAs=record.state),
        source=US,
    )


def _keywords(record: Record) -> Iterator[dict[str, str]]:
    """One for each descriptor and place. `shortForm` has the place in the Senate's notation."""
    articles = articles_at(record, record.text) if record.text else {}
    decree = {id(article) for article in record.text.decree_articles} if record.text else set()
    for entry in record.classifications:
        keyword = {
            "value": descriptor_uri(entry.code),
            "showAs": xml_text(entry.label or entry.code),
            "dictionary": "#teseo",
            "refersTo": f"#{record.state}",
        }
        if entry.whole_bill:
            yield keyword
        for place in _places(entry):
            where = {"shortForm": xml_text(str(place))}
            if isinstance(place, Place) and (article := articles.get(place)):
                target = _id(DECREE * (id(article) in decree) + "art", article.number)
                if not place.last_comma and any(c.number == place.comma for c in article.commi):
                    target = _id(f"{target}__para", place.comma)
                where["href"] = f"#{target}"
            yield keyword | where


def _places(entry: Entry) -> Sequence[Place | str]:
    reading = read_places(entry.notation)
    return [*reading.places, *reading.unread] or ([] if entry.whole_bill else ["?"])


def _body(articles: Sequence[ParsedArticle], prefix: str) -> Element:
    if not articles:
        return AKN.body(AKN.hcontainer(eId="hcontainer_1", name="testoNonDisponibile"))
    return AKN.body(*(_article(each, _id(f"{prefix}art", each.number)) for each in articles))


def _article(article: ParsedArticle, name: str) -> Element:
    heading = [AKN.heading(xml_text(f"({article.heading})"))] if article.heading else []
    commi = [_comma(comma, _id(f"{name}__para", comma.number)) for comma in article.commi]
    return AKN.article(AKN.num(xml_text(f"Art. {article.number}.")), *heading, *commi, eId=name)


def _comma(comma: ParsedComma, name: str) -> Element:
    printed = f"{comma.number}. "
    number = [AKN.num(xml_text(printed.strip()))] if comma.text.startswith(printed) else []
    lines = xml_text(comma.text.removeprefix(printed)).split("\n")
    return AKN.paragraph(*number, AKN.content(*map(AKN.p, lines)), eId=name)


def _id(kind: str, number: str) -> str:
    return f"{kind}_{re.sub(r'[^A-Za-z0-9.-]', '_', number)}"
