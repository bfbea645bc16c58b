"""Reads bills and their classifications from the Senate's RDF dump of a legislature."""

import datetime
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from lxml import etree

from annotation.readers.numbering import MAX_BILL_NUMBER_LENGTH
from annotation.readers.origin import MAX_PHASE_ID
from thesaurus.concepts import parse_code
from thesaurus.errors import Refusal
from thesaurus.files import blaming
from thesaurus.text import repair

MAX_BYTES = 2_000_000_000
MAX_EXPANSION = 200  # the Senate's dump unpacks to 28 times its size
MAX_CODE_LENGTH = 200
FIRST_YEAR = 1948  # the dump has a bill of the year 0202

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
OSR = "http://dati.senato.it/osr/"
DCTERMS = "http://purl.org/dc/terms/"
OURS = "urn:senato-classifier:"  # for what the Senate's vocabulary cannot say
WHOLE_BILL, ARTICLES = "Generale", "Articoli"
OF_A_BILL = ("idFase", "legislatura", "ramo", "numeroFase", "titolo", "dataPresentazione")
WANTED = {
    f"{{{namespace}}}{name}": name
    for namespace, names in (
        (OSR, (*OF_A_BILL, "classificazione", "livello", "articoli")),
        (DCTERMS, ("subject",)),
        (OURS, ("draft",)),
    )
    for name in names
}

Resource = dict[str, list[str]]


@dataclass(frozen=True)
class Classification:
    code: str  # as the dump has it, even if no thesaurus does
    whole_bill: bool
    notation: str  # as typed


@dataclass(frozen=True)
class DumpedBill:
    phase_id: int
    legislature: int | None
    chamber: str
    number: str
    title: str
    date: datetime.date | None
    classifications: tuple[Classification, ...]


@dataclass(frozen=True)
class Dump:
    bills: list[DumpedBill]
    remarks: list[str]  # on whatever could not be kept


def read_dump(path: Path) -> Dump:
    with blaming(path):
        try:
            with _opened(path) as file:
                resources = _resources(file)
        except etree.XMLSyntaxError as error:
            raise Refusal(f"it is not whole RDF/XML: {' '.join(error.msg.split())}") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise Refusal(f"it is not a whole, unencrypted zip ({error})") from error
        dump = _assemble(resources)
        if not dump.bills:
            raise Refusal(" ".join(["it describes no bills to import.", *dump.remarks[:3]]))
    return dump


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    size = path.stat().st_size
    with path.open("rb") as file:
        if not file.peek(2).startswith(b"PK"):
            _check_size(size, MAX_BYTES)
            yield file
            return
        with zipfile.ZipFile(file) as archive:
            found = [
                each
                for each in archive.infolist()
                if re.search(r"(^|/)[^./][^/]*\.rdf$", each.filename, re.IGNORECASE)
            ]
            if len(found) != 1:
                raise Refusal(f"it holds {len(found)} .rdf files, and a dump has one")
            _check_size(found[0].file_size, min(MAX_BYTES, MAX_EXPANSION * size))
            with archive.open(found[0]) as unpacked:
                yield unpacked


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            f"it is larger than the limit of {MAX_BYTES // 10**9} GB, or unpacks to more than "
            f"{MAX_EXPANSION} times its size"
        )


def _resources(file: IO[bytes]) -> dict[str, Resource]:
    resources: dict[str, Resource] = defaultdict(lambda: defaultdict(list))
    events = etree.iterparse(file, tag=f"{{{RDF}}}Description", resolve_entities=False)
    for position, (_, description) in enumerate(events):
        if position == 0 and description.getroottree().docinfo.doctype:
            raise Refusal("it declares a DTD or entities, which are not accepted")
        for statement in description:
            if name := WANTED.get(statement.tag):
                resources[_name(description, "about")][name].append(
                    _name(statement, "resource") or statement.text or ""
                )
        description.clear()
        while description.getprevious() is not None:
            del description.getparent()[0]
    return resources


def _name(element: etree._Element, attribute: str) -> str:
    return element.get(f"{{{RDF}}}{attribute}") or element.get(f"{{{RDF}}}nodeID", "")


def _assemble(resources: dict[str, Resource]) -> Dump:
    bills: dict[int, DumpedBill] = {}
    remarks = []
    unclaimed = {uri for uri, resource in resources.items() if "subject" in resource}
    for uri, resource in resources.items():
        if not resource.keys() & {"titolo", "classificazione"}:
            continue
        links = list(dict.fromkeys(resource["classificazione"]))
        unclaimed.difference_update(links)
        phase_id = _whole(_one(resource, "idFase") or uri.rpartition("/ddl/")[2], MAX_PHASE_ID)
        if "draft" in resource:
            remarks.append(f"{uri} is marked as a draft, and was left out.")
        elif phase_id is None or phase_id in bills:
            remarks.append(f"{uri} has no phase id of its own, and was left out.")
        else:
            found = [resources.get(link, {}) for link in links]
            bills[phase_id] = bill = _bill(phase_id, resource, found)
            remarks += [
                f"{link} names no descriptor."
                for link, each in zip(links, found, strict=True)
                if "subject" not in each
            ]
            if (typed := _one(resource, "dataPresentazione")) and bill.date is None:
                remarks.append(f"{uri} is kept without its date, {typed[:40]}, which cannot be.")
    remarks += [f"{uri} belongs to no bill." for uri in sorted(unclaimed)]
    return Dump([bills[phase_id] for phase_id in sorted(bills)], remarks)


def _bill(phase_id: int, resource: Resource, classifications: list[Resource]) -> DumpedBill:
    return DumpedBill(
        phase_id=phase_id,
        legislature=_whole(_one(resource, "legislatura"), 99),
        chamber=_one(resource, "ramo")[:1].upper(),
        number=_one(resource, "numeroFase")[:MAX_BILL_NUMBER_LENGTH],
        title=" ".join(repair(_one(resource, "titolo")).split()),
        date=_date(_one(resource, "dataPresentazione")),
        classifications=tuple(
            _classification(subject, each)
            for each in classifications
            for subject in dict.fromkeys(each.get("subject", []))
        ),
    )


def _classification(subject: str, resource: Resource) -> Classification:
    typed = subject.rpartition("/")[2]
    notation = "; ".join(dict.fromkeys(resource.get("articoli", [])))
    level = _one(resource, "livello").title() or (ARTICLES if notation else WHOLE_BILL)
    return Classification(
        parse_code(typed) or typed[:MAX_CODE_LENGTH], level == WHOLE_BILL, notation
    )


def _one(resource: Resource, name: str) -> str:
    return min(resource.get(name) or [""]).strip()


def _whole(typed: str, highest: int) -> int | None:
    return int(typed) if re.fullmatch("[0-9]{1,10}", typed) and 0 < int(typed) <= highest else None


def _date(typed: str) -> datetime.date | None:
    try:
        date = datetime.date.fromisoformat(typed[:10])
    except ValueError:
        return None
    return date if date.year >= FIRST_YEAR else None
