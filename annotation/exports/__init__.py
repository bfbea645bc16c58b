"""Classifications out, of one bill or of a filtered list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import IO

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from annotation.exports import akoma_ntoso, datasets, rdf, tables
from annotation.exports.records import Record


@dataclass(frozen=True)
class Format:
    title: StrOrPromise
    write: Callable[[Iterable[Record], IO[bytes]], None]
    extension: str
    media_type: str


CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "xlsx": Format("Excel", tables.write_xlsx, "xlsx", XLSX),
    "csv": Format("CSV", tables.write_csv, "csv", CSV),
    "table": Format(_("Table to paste"), tables.write_table, "txt", "text/plain; charset=utf-8"),
    "json": Format("JSON", tables.write_json, "json", "application/json"),
    "rdf": Format(_("RDF, as on dati.senato.it"), rdf.write_rdf, "rdf", "application/rdf+xml"),
    "akn": Format("Akoma Ntoso", akoma_ntoso.write_one, "akn.xml", "application/xml"),
    "akn-zip": Format(_("Akoma Ntoso, a zip"), akoma_ntoso.write_zip, "zip", "application/zip"),
    "titles": Format(_("Data set of titles"), datasets.write_titles, "titles.csv", CSV),
    "articles": Format(_("Data set of articles"), datasets.write_articles, "articles.csv", CSV),
}
