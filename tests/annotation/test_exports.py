import csv
import json

import pytest

from annotation import decisions
from annotation.classification import classification_of
from annotation.exports import clipboard_table
from annotation.importing import import_bill
from annotation.readers.parsed import ParsedArticle, ParsedBill, ParsedComma
from annotation.units import units_of
from tests.support import command, revise, step


@pytest.fixture
def indexed(bill, user, code):
    whole, first, second, _ = units_of(bill)
    for unit in (second, whole):
        decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit))
    last_comma = [first.article.commi.last()]
    decisions.assign(first, code["TELEMATICA"], "searched", step(user, first), last_comma)
    decisions.assign(first, code["BIBLIOTECHE"], "searched", step(user, first))
    return bill


def test_the_clipboard_has_the_senates_table(indexed):
    assert clipboard_table(classification_of(indexed)).splitlines() == [
        "Descrittore\tArticoli, Commi",
        "BIBLIOTECHE\t1",
        "TELEMATICA\tIntero DDL, 1c2, 2",
    ]


def test_a_decrees_articles_are_told_from_those_of_its_bill(version, user, code):
    articles = (ParsedArticle("1", "", (ParsedComma("1", "1. Testo."),)),)
    bill = import_bill(ParsedBill("Conversione", articles, articles), "decreto.xml").bill
    for unit in units_of(bill)[1:]:
        decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit))
    assert classification_of(bill)[0].places == "1 (ddl), 1"


def test_the_command_exports_a_record_for_each_descriptor_and_level(indexed):
    records = [json.loads(line) for line in command("export", "--format", "jsonl").splitlines()]
    assert [(r["number"], r["label"], r["level"], r["articles"]) for r in records] == [
        ("9100", "BIBLIOTECHE", "article", "1"),
        ("9100", "TELEMATICA", "bill", ""),
        ("9100", "TELEMATICA", "article", "1c2, 2"),
    ]
    assert command("export", "--format", "jsonl", "--number", "1") == ""


def test_text_that_looks_like_a_formula_stays_text(indexed, code):
    indexed.title = "=1+1"
    indexed.save()
    revise(code["BIBLIOTECHE"], label="@SUM(A1)")

    first = next(csv.DictReader(command("export").splitlines()))

    assert (first["title"], first["label"]) == ("'=1+1", "'@SUM(A1)")
    assert "\n'@SUM(A1)\t" in clipboard_table(classification_of(indexed))
