import json
import shutil
from dataclasses import replace

import pytest
from django.core.management import CommandError

from annotation.archive.dump import read_dump
from annotation.archive.feeding import feed_training
from annotation.archive.lessons import examples_of, outline_of
from annotation.importing import import_bill
from annotation.models import ArchivedBill, ArchivedClassification
from annotation.readers import read_bill
from inference import training_data
from inference.texts import Example, Outline, Text
from senato_classifier.benchmarks import benchmark_trial
from tests.support import BILL, command, dump, exported, import_text, zipped

A, B, UNKNOWN = "00090003", "00090004", "00077777"
CLASSIFIED = [(A, None), (A, "1c2; Art. 2."), (B, "2-3, 9"), (UNKNOWN, "3-quinqies"), (B, "")]


@pytest.fixture
def file(tmp_path):
    return dump(tmp_path / "d.zip", {9100: ("2022-10-13", CLASSIFIED), 7: ("0202-09-12", [])})


def trained_on():
    feed_training()
    examples = training_data.stored_training_set([], []).examples
    return {each.text.text.split("\n")[0]: each.codes for each in examples}


def test_descriptors_are_gathered_by_article(tmp_path):
    path = dump(tmp_path / "d.zip", {7: ("2022-10-13", [(A, "1-2"), (B, "Art. 2.")])})
    (bill,) = read_dump(path).bills
    assert outline_of(bill) == Outline("7", "Titolo 7", ((A,), (A, B)), "2022-10-13")


def test_what_cannot_be_used_is_kept_and_reported(version, file):
    import_text(BILL)
    command("import_archive", file)
    report = json.loads(command("import_archive", file, "--json"))

    assert ArchivedClassification.objects.count() == report["classifications"] == 5
    assert report["unknown_codes"] == {UNKNOWN: 1}
    assert [each["unread"] for each in report["unreadable_references"]] == [["3-quinqies"]]
    assert report["missing_references"] == [{"phase_id": 9100, "code": B}]
    assert report["articles_not_in_text"] == [{"phase_id": 9100, "articles": ["9"]}]
    assert "0202-09-12" in report["remarks"][0]
    assert "3-quinqies" in command("import_archive")


def test_exporting_gives_back_the_same_classifications(version, file, tmp_path):
    command("import_archive", file)
    (again := tmp_path / "again.rdf").write_bytes(exported("--archive", "--format", "rdf"))
    assert read_dump(again).bills == read_dump(file).bills


def test_a_later_dump_replaces_its_bills_and_leaves_the_others(version, file, tmp_path):
    command("import_archive", file)
    command("import_archive", dump(tmp_path / "later.zip", {9100: ("2022-10-13", [(B, None)])}))

    assert list(ArchivedClassification.objects.values_list("bill", "code")) == [(9100, B)]
    assert ArchivedBill.objects.count() == 2


@pytest.mark.parametrize("text_first", [True, False])
def test_a_text_joins_its_classification_whichever_comes_first(version, file, text_first):
    parsed = read_bill("19-09100.txt", BILL.replace("N. 9100", "N. 12").encode())
    if text_first:
        import_bill(parsed, "bill")
    command("import_archive", file)
    if not text_first:
        assert trained_on() == {"Titolo 9100": (A,)}
        import_bill(parsed, "bill")

    assert trained_on() == {
        "Titolo 9100": (A,),
        "(Catalogo delle biblioteche)": (A,),
        "(Percorsi)": (A, B),
        "(Sanzioni)": (B,),
    }


def test_a_later_renumbered_text_does_not_take_the_classification(version, file):
    command("import_archive", file)
    import_text(BILL)
    import_text(
        BILL.replace("Art. 3.", "Art. 4.").replace("Art. 2.", "Art. 2.\n1. Altro.\nArt. 3.")
    )
    assert trained_on()["(Percorsi)"] == (A, B)


def test_bills_of_the_labelled_files_do_not_count_twice(version, file):
    training_data.store_dataset("t.csv", "", [Example(Text("Lo stesso", "bill"), (B,), "9100")])
    command("import_archive", file)
    assert trained_on() == {"Lo stesso": (B,)}


def test_bare_numbers_are_the_decrees_even_when_it_is_not_attached(tmp_path):
    path = dump(tmp_path / "d.zip", {7: ("2022-10-13", [(A, "1"), (B, "1c1-ddl")])})
    bill = replace(read_dump(path).bills[0], title="Conversione in legge del decreto-legge")
    alone = read_bill("", "Art. 1.\n1. È convertito in legge il decreto-legge n. 5.".encode())
    attached = replace(alone, decree_articles=read_bill("", BILL.encode()).articles)

    def learnt(text):
        return {each.text.text[:9]: each.codes for each in examples_of(bill, text)}

    assert learnt(alone) == {"1. È conv": (B,)}
    assert learnt(attached) == {"1. È conv": (B,), "(Catalogo": (A,)}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[:-30], "not a whole"),
        (lambda whole: b"<a>" * 10_000, "not whole RDF/XML"),
        (lambda whole: b"<a/>", "describes no bills"),
        (lambda whole: zipped({"a.txt": "a"}), "holds 0 .rdf files"),
        (lambda whole: zipped({"a.rdf": " " * 5_000_000}), "times its size"),
        (
            lambda whole: (
                b'<!DOCTYPE a [<!ENTITY e SYSTEM "local.txt">]>'
                b'<Description xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">&e;</Description>'
            ),
            "DTD",
        ),
    ],
)
def test_a_bad_dump_is_named_and_nothing_is_stored(version, file, tmp_path, damage, cause):
    (bad := tmp_path / "bad.zip").write_bytes(damage(file.read_bytes()))
    with pytest.raises(CommandError, match=f"bad.zip: .*{cause}"):
        command("import_archive", file, bad)
    assert not ArchivedBill.objects.exists()


@pytest.mark.parametrize(("scored", "known", "tested"), [("TEST", "12", "3"), ("DEV", "1", "2")])
def test_the_future_benchmarks_train_on_nothing_from_the_future(
    data_folder, tmp_path, scored, known, tested
):
    folder = shutil.copytree(data_folder, tmp_path / "data")
    dates = {"1": "2022-10-13", "2": "2023-02-28", "3": "2023-03-01", "4": "0202-01-01"}
    dump(folder / "dump-ddl-19.zip", {bill: (date, [(A, "1")]) for bill, date in dates.items()})
    (folder / "titles_dataset.csv").write_text("phase_id,text,labels\n99,Z,90001")
    for name in ("titles_xix.csv", "articles_xix.csv"):
        (folder / name).write_text(
            "phase_id,text,labels,split\n1,A,90001,TRAIN\n2,B,90001,TRAIN\n3,C,90001,TEST"
        )

    trial = benchmark_trial(folder, "future", scored)

    assert {outline.bill for outline in trial.training.archive} == set(known)
    assert {example.bill for example in trial.training.examples} & set(dates) == set(known)
    assert [[example.bill for example in test] for test in trial.tests.values()] == [[tested]] * 2
