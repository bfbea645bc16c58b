"""Reads which descriptors each article of each bill got, from the Senate's RDF dump of bills.

The dump has no text of articles, but many times more of their descriptors than any data set.
"""

import re
import zipfile
import zlib
from collections import defaultdict
from pathlib import Path
from typing import IO

from lxml import etree

from inference.texts import Outline
from thesaurus.concepts import parse_code
from thesaurus.errors import Refusal
from thesaurus.files import blaming
from thesaurus.text import repair

MAX_BYTES = 2_000_000_000
MAX_RANGE = 500
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
WANTED = {"titolo", "dataPresentazione", "classificazione", "subject", "articoli"}

Resources = dict[str, dict[str, list[str]]]


def read_archive(path: Path) -> list[Outline]:
    with blaming(path):
        try:
            with zipfile.ZipFile(path) as archive:
                files = [each for each in archive.infolist() if each.filename.endswith(".rdf")]
                if len(files) != 1 or files[0].file_size > MAX_BYTES:
                    raise Refusal(
                        f"expected one .rdf file of at most {MAX_BYTES // 10**9} GB in it"
                    )
                with archive.open(files[0]) as file:
                    resources = _resources(file)
        except (zipfile.BadZipFile, zlib.error, EOFError, etree.XMLSyntaxError) as error:
            raise Refusal(f"it is not a whole zip of RDF/XML ({error})") from error
        outlines = [
            _outline(uri, resources) for uri in sorted(resources) if "titolo" in resources[uri]
        ]
        if not outlines:
            raise Refusal("it describes no bills")
    return outlines


def _resources(file: IO[bytes]) -> Resources:
    resources: Resources = defaultdict(lambda: defaultdict(list))
    for _, description in etree.iterparse(file, tag=f"{RDF}Description", resolve_entities=False):
        for statement in description.iterchildren(etree.Element):
            if (name := statement.tag.rpartition("}")[2]) in WANTED:
                value = statement.get(f"{RDF}resource") or statement.text or ""
                resources[description.get(f"{RDF}about", "")][name].append(value)
        description.clear()
    return dict(resources)


def _outline(uri: str, resources: Resources) -> Outline:
    bill = resources[uri]
    articles: dict[str, set[str]] = defaultdict(set)
    for classification in (resources.get(each, {}) for each in bill["classificazione"]):
        codes = {parse_code(each.rpartition("/")[2]) for each in classification.get("subject", [])}
        for place in places(";".join(classification.get("articoli", []))):
            articles[place] |= set(filter(None, codes))
    return Outline(
        bill=uri.rpartition("/")[2],
        title=" ".join(repair(bill["titolo"][0]).split()),
        articles=tuple(tuple(sorted(articles[place])) for place in sorted(articles)),
        presented=min(bill["dataPresentazione"], default=""),
    )


def places(notation: str) -> list[str]:
    """One name for each article, or run of commi, in a text like "Art. 2, 4-6; 7c3"."""
    found = []
    for part in re.split("[,;]", re.sub(r"art\w*|[\s.]", "", notation.lower())):
        run = re.fullmatch(r"(\d{1,4})-(\d{1,4})", part)
        if run and int(run[2]) - int(run[1]) < MAX_RANGE:
            found += [str(number) for number in range(int(run[1]), int(run[2]) + 1)]
        elif part:
            found.append(part.replace("-", "") if "c" not in part else part)
    return found
