"""The text of a bill as DOCX, HTML and PDF, in the ways that people and programs lay it out."""

import html
import io
import re
import zipfile
from dataclasses import dataclass
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF

SOFT = "\u00ad"
ARTICLE = re.compile(r"Art\. ([0-9]+)\.$")
LABELS = [ARTICLE, re.compile(r"([0-9]+)\. "), re.compile(r"([a-z])\) ")]
LEVELS = [("decimal", "Art. %1."), ("decimal", "%2."), ("lowerLetter", "%3)")]
SYLLABLE = re.compile(
    r"(?<=[a-z][aeiou])(?=[bcdfglmnprtvz][aeiou][a-z])|(?<=[a-z][aeiou][lnr])(?=[tdzc][a-z]{2})"
)
BILL = (
    "SENATO DELLA REPUBBLICA\nXIX LEGISLATURA\nN. 12\n\nDISEGNO DI LEGGE\n\n"
    "Disposizioni per la tutela dei laghi alpini, per il coordinamento degli interventi di "
    "risanamento delle acque e per la promozione della pesca tradizionale\n\n"
) + "".join(
    f"Art. {number}.\n(Interventi per il bacino numero {number})\n"
    f"1. Per le finalità dell'articolo {number}-bis del decreto-legge 3 marzo 2021, n. 9, "
    + "le amministrazioni competenti per territorio e le comunità locali, "
    * (number % 4)
    + "adottano le seguenti misure:\na) il monitoraggio delle acque;\n"
    "b) la sostituzione dell'articolo 7 del regolamento con il seguente:\n"
    "«Art. 7. – (Reti). – 1. Le reti sono vietate».\n"
    "2. Agli oneri si provvede, a decorrere dall'anno 2024, ai sensi del comma 1. Il Ministro "
    "dell'economia e delle finanze apporta le occorrenti variazioni di bilancio.\n"
    for number in range(1, 16)
)


def as_docx(text: str, numbered: bool = False) -> bytes:
    """`numbered` leaves to Word every number that it would count rightly."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Art. 99 - bozza"
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (kind, pattern) in enumerate(LEVELS)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>')
    )
    list_id = numbering.add_num(90).numId
    counts, end = [0, 0, 0], document.add_paragraph()
    for line in _lines(text):
        paragraph = end.insert_paragraph_before()
        for depth, pattern in enumerate(LABELS if numbered else []):
            if (match := pattern.match(line)) and all(counts[:depth]):
                value = ord(match[1]) - ord("a") + 1 if depth == 2 else int(match[1])
                if value == counts[depth] + 1:
                    counts[depth:] = [value, 0, 0][: 3 - depth]
                    properties = paragraph._p.get_or_add_pPr().get_or_add_numPr()
                    properties.get_or_add_ilvl().val = depth
                    properties.get_or_add_numId().val = list_id
                    line = line[match.end() :]
                    break
        paragraph.add_run(line[:7]).bold = True
        paragraph.add_run(line[7:])
    return saved(document)


def saved(document: Any) -> bytes:
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def zipped(members: dict[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def as_html(text: str, style: str = "") -> bytes:
    body = "\n".join(
        f"<p class={'centred' if _is_centred(line) else 'text'}>{html.escape(line) or '&nbsp;'}</p>"
        for line in _lines(text)
    )
    style = f"<style>.centred{{text-align:center}}{style}</style>"
    head = f"<meta charset=utf-8><title>Bozza</title>{style}"
    return f"<!DOCTYPE html><html lang=it><head>{head}</head><body>{body}</body></html>".encode()


def hyphenated(text: str) -> str:
    return SYLLABLE.sub(SOFT, text)


@dataclass(frozen=True)
class Layout:
    align: str = "L"
    columns: int = 1
    spacing: float = 0  # after each paragraph, in millimetres
    indent: float = 0
    hyphens: bool = False
    header: str = ""
    footer: str = ""  # {} is the page number
    margin_size: int = 11


def as_pdf(text: str, layout: Layout = Layout()) -> bytes:
    pdf = new_pdf(layout)
    write(pdf, text, layout)
    return bytes(pdf.output())


def new_pdf(layout: Layout) -> FPDF:
    class Printed(FPDF):
        def header(self) -> None:
            if layout.header:
                self.set_font("Times", "I", layout.margin_size)
                self.text(20, 14, layout.header)
                self.set_font("Times", "", 11)

        def footer(self) -> None:
            self.set_font("Times", "", layout.margin_size)
            self.text(95, 286, layout.footer.format(self.page_no()))

    pdf = Printed()
    pdf.core_fonts_encoding = "windows-1252"
    pdf.set_margins(20, 22)
    pdf.set_auto_page_break(False)
    return pdf


def write(pdf: FPDF, text: str, layout: Layout) -> None:
    """Sets the lines itself, which is many times quicker than the library's own wrapping."""
    width = (170 - 8 * (layout.columns - 1)) / layout.columns
    column, y = layout.columns, 999.0
    pdf.set_font("Times", "", 11)
    for paragraph in _lines(printable(text)):
        centred = _is_centred(paragraph)
        indent = 0 if centred else layout.indent
        lines = _wrap(pdf, hyphenated(paragraph) if layout.hyphens else paragraph, width, indent)
        for index, line in enumerate(lines):
            if y > 274:
                column, y = column + 1, 26
                if column >= layout.columns:
                    pdf.add_page()
                    column = 0
            start = 0 if index else indent
            room = width - start - pdf.get_string_width(line)
            x = 20 + column * (width + 8) + start + room / 2 * centred
            stretch = layout.align == "J" and not centred and index < len(lines) - 1
            pdf._out(f"{stretch * room * pdf.k / max(line.count(' '), 1):.3f} Tw")
            pdf.text(x, y, line)
            pdf._out("0 Tw")
            y += 5
        y += layout.spacing


def printable(text: str) -> str:
    """Without the characters that the standard fonts lack."""
    return text.encode("windows-1252", "replace").decode("windows-1252")


def _wrap(pdf: FPDF, paragraph: str, width: float, indent: float) -> list[str]:
    lines, used, glue = [""], indent, ""
    for part in re.findall(rf"[^ {SOFT}]+[ {SOFT}]?", " ".join(paragraph.split())):
        word = part.rstrip(f" {SOFT}")
        needed = pdf.get_string_width(" " * (glue == " ") + word)
        if lines[-1] and used + needed + 1.3 * part.endswith(SOFT) > width:
            lines[-1] += "-" * (glue == SOFT)
            lines.append(word)
            used = pdf.get_string_width(word)
        else:
            lines[-1] += " " * (glue == " ") + word
            used += needed
        glue = part[len(word) :]
    return lines


def _is_centred(line: str) -> bool:
    return bool(ARTICLE.match(line) or re.fullmatch(r"\(.*\)", line) or line.isupper())


def _lines(text: str) -> list[str]:
    return [re.sub(r"[\x00-\x1f]", " ", line) for line in text.splitlines()]
