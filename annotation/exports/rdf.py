"""RDF/XML in the shape of the Senate's dump."""

from collections.abc import Iterable, Iterator
from typing import IO
from urllib.parse import quote
from xml.sax.saxutils import escape

from annotation.archive.dump import ARTICLES, DCTERMS, OSR, OURS, RDF, WHOLE_BILL
from annotation.exports.records import Record, xml_text

SENATE = "http://dati.senato.it/"
XSD = "http://www.w3.org/2001/XMLSchema#"


def descriptor_uri(code: str) -> str:
    return f"{SENATE}teseo/{quote(code)}"


def write_rdf(records: Iterable[Record], output: IO[bytes]) -> None:
    output.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF xmlns:rdf="{RDF}">\n'.encode())
    for record in records:
        output.write("".join(_descriptions(record)).encode())
    output.write(b"\n</rdf:RDF>\n")


def _descriptions(record: Record) -> Iterator[str]:
    # Only the Senate can name a bill under its own address.
    base = SENATE if record.key.isdigit() else OURS
    uris = [
        f"{base}classificazione/{record.key}-{'GEN' if entry.whole_bill else 'ART'}-{position}"
        for position, entry in enumerate(record.classifications, 1)
    ]
    yield _description(
        f"{base}ddl/{record.key}",
        _type("Ddl"),
        _type("Atto"),
        _literal("idFase", record.phase_id, "integer"),
        _literal("legislatura", record.legislature, "integer"),
        _literal("ramo", record.chamber),
        _literal("fase", record.number and f"{record.chamber}.{record.number}"),
        _literal("numeroFase", record.number),
        _literal("titolo", record.title),
        _literal("dataPresentazione", record.date),
        _literal("draft", record.is_draft and "true", "boolean", OURS),
        *(f'<classificazione xmlns="{OSR}" rdf:resource="{uri}"/>' for uri in uris),
    )
    for uri, entry in zip(uris, record.classifications, strict=True):
        yield _description(
            uri,
            _literal("articoli", entry.notation),
            _literal("livello", WHOLE_BILL if entry.whole_bill else ARTICLES),
            f'<subject xmlns="{DCTERMS}" rdf:resource="{descriptor_uri(entry.code)}"/>',
            _type("Classificazione"),
        )


def _description(uri: str, *statements: str) -> str:
    lines = "".join(f"\t{statement}\n" for statement in statements if statement)
    return f'\n<rdf:Description rdf:about="{uri}">\n{lines}</rdf:Description>\n'


def _type(name: str) -> str:
    return f'<rdf:type rdf:resource="{OSR}{name}"/>'


def _literal(name: str, value: object, datatype: str = "string", namespace: str = OSR) -> str:
    if not value:
        return ""
    text = escape(xml_text(str(value)), {"\r": "&#13;"})
    return f'<{name} xmlns="{namespace}" rdf:datatype="{XSD}{datatype}">{text}</{name}>'
