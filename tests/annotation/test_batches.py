import zipfile
from io import BytesIO

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from annotation.models import Bill, BillVersion
from annotation.readers import MAX_FILE_BYTES, batches
from annotation.readers.batches import read_file
from tests.support import BILL, command, zipped

BULK = {
    "Leg19/README.md": "Dati",
    "Leg19/Atto00055180/README.MD": "Atto",
    "Leg19/Atto00055180/ddlmess/1-ft.akn.xml": BILL.replace("I comuni", "Le regioni"),
    "Leg19/Atto00055180/ddlpres/2-ft.akn.xml": BILL,
    "Leg19/Atto00055180/emendc/3-em.akn.xml": "<akomaNtoso><amendment/></akomaNtoso>",
    "Leg19/Atto00055180/ddlpres/.DS_Store": "",
    "__MACOSX/Leg19/._a": "",
}


def outcomes(content):
    return {each.name: each.refusal for each in read_file("a.zip", content)}


@pytest.mark.parametrize("named", ["bulk.zip", "bulk", "bulk/Leg19/Atto00055180"])
def test_the_bulk_layout_ends_on_the_latest_text_and_again_changes_nothing(db, tmp_path, named):
    (tmp_path / "bulk.zip").write_bytes(zipped(BULK))
    zipfile.ZipFile(tmp_path / "bulk.zip").extractall(tmp_path / "bulk")

    first, again = (command("import_bills", tmp_path / named) for _ in range(2))

    bill = Bill.objects.get(legislature=19, phase_id=55180)
    assert "Le regioni" in bill.articles.get(number="2").text
    assert (first.count("articles"), again.count("unchanged"), BillVersion.objects.count()) == (
        2,
    ) * 3


def test_one_bad_file_is_named_and_does_not_stop_the_others(db, tmp_path, capsys):
    (path := tmp_path / "a.zip").write_bytes(zipped({"1.txt": "Caro collega", "2.txt": BILL}))
    with pytest.raises(CommandError, match="2 of 3 files"):
        command("import_bills", tmp_path / "absent.txt", path)
    assert Bill.objects.count() == 1
    assert "a.zip/1.txt: No article" in capsys.readouterr().err


def test_an_empty_folder_is_refused(db, tmp_path, capsys):
    with pytest.raises(CommandError):
        command("import_bills", "--dry-run", tmp_path)
    assert "holds no files" in capsys.readouterr().err


def test_a_bomb_is_refused_without_being_unpacked(monkeypatch):
    bomb = zipped({f"{n}.txt": b"0" * 2_000_000 for n in range(3)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert "volte" in outcomes(bomb)["a.zip"]


def test_an_oversized_member_or_a_zip_in_a_zip_spares_the_rest():
    files = {"big": b"0" * (MAX_FILE_BYTES + 1), "in.zip": zipped({"b": BILL}), "good": BILL}
    found = outcomes(zipped(files))
    assert "20 MB" in found["a.zip/big"] and found["a.zip/in.zip"] and not found["a.zip/good"]


def test_a_member_that_lies_about_its_size_is_not_read_past_it():
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", BILL + " " * 5_000_000)
        archive.getinfo("a.txt").file_size = 900
    assert "danneggiato" in outcomes(content.getvalue())["a.zip/a.txt"]


def test_too_many_members_are_refused(monkeypatch):
    monkeypatch.setattr(batches, "MAX_BATCH_FILES", 2)
    assert list(outcomes(zipped(dict.fromkeys("abc", BILL)))) == ["a.zip"]


@given(st.data())
def test_a_damaged_zip_gives_refusals_or_the_right_bill(data):
    whole = zipped({zipfile.ZipInfo("bill.txt"): BILL})
    at = data.draw(st.integers(4, len(whole) - 1))
    damaged = whole[:at] + data.draw(st.binary(min_size=1, max_size=1)) + whole[at + 1 :]
    (arrival,) = read_file("a.zip", damaged)
    assert arrival.refusal or len(arrival.bill.articles) == 3


def test_a_dry_run_says_what_would_happen(db, tmp_path):
    texts = {"1": BILL, "2": BILL, "3": BILL.replace("I comuni", "Le regioni")}
    (path := tmp_path / "a.zip").write_bytes(zipped(texts))
    foreseen = command("import_bills", "--dry-run", path)
    assert not Bill.objects.exists() and "3: would be updated" in foreseen
    assert foreseen.replace("would be ", "") == command("import_bills", path)
