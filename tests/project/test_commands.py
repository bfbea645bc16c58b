import json
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from annotation.models import Bill
from annotation.shortlists import current_shortlist
from inference import releases
from inference.models import Dataset, ModelRelease
from senato_classifier.first_run.data_folder import SAMPLE_FOLDER
from tests.support import BILL, command, revise
from thesaurus import versions
from thesaurus.models import Descriptor


@pytest.fixture
def data(data_folder, tmp_path):
    return shutil.copytree(data_folder, tmp_path / "data")


def test_setup_loads_and_trains_once_and_undoes_no_later_work(db, data, code):
    command("setup", "--data", data)
    first = releases.active_release()
    revised = revise(code["TELEMATICA"], label="RETI")

    command("setup", "--data", data)
    command("setup")

    assert not first.is_provisional and releases.active_release() == first
    assert (Bill.objects.count(), ModelRelease.objects.count()) == (4, 2)
    assert versions.current_version() == revised


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("teseo.json", '[{"id"', "teseo.json: it is not valid JSON"),
        ("titles_xix.csv", "text,labels\nTitolo,ARTE\n", "titles_xix.csv: line 2"),
        ("titles_xix.csv", "text,labels\nTitolo,7777\n", "none of its labels"),
    ],
)
def test_setup_with_one_damaged_file_stores_nothing(db, data, name, content, cause):
    (data / name).write_text(content)
    with pytest.raises(CommandError, match=cause):
        command("setup", "--data", data)
    assert not (Descriptor.objects.exists() or Dataset.objects.exists() or Bill.objects.exists())


def test_setup_without_data_says_what_to_do(db, tmp_path):
    with pytest.raises(CommandError, match="does not exist"):
        command("setup", "--data", tmp_path / "nowhere")
    with pytest.raises(CommandError, match=r"cannot be downloaded.*--data"):
        command("setup")


def test_the_sample_cannot_enter_a_real_installation(db):
    for arguments in (
        ["setup", "--data", SAMPLE_FOLDER],
        ["import_thesaurus", SAMPLE_FOLDER / "teseo.json"],
    ):
        with pytest.raises(CommandError, match="fictitious sample"):
            command(*arguments)
    assert not Descriptor.objects.exists()


def test_suggest_prints_the_shortlist_that_the_page_shows(unit, tmp_path):
    lines = [{"id": "a", **vars(unit.text)}, {"id": 2, "text": "", "level": "bill"}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))

    first, second = map(json.loads, command("suggest", tmp_path / "in.jsonl").splitlines())

    labels = [descriptor.pop("label") for descriptor in first["descriptors"]]
    assert "TELEMATICA" in labels
    stored = [
        {"code": s["code"], "evidence": s["evidence"]} for s in current_shortlist(unit).suggestions
    ]
    assert first == {"id": "a", "descriptors": stored, "names": []}
    assert second == {"id": 2, "descriptors": [], "names": []}


def test_import_bills_reports_each_file_and_goes_past_a_refused_one(db, tmp_path):
    (tmp_path / "bill.txt").write_text(BILL, "utf-8")
    output, errors = StringIO(), StringIO()
    files = [tmp_path / "missing.txt", tmp_path / "bill.txt"]

    with pytest.raises(CommandError, match="1 of 2 files refused"):
        call_command("import_bills", *files, "--json", "--dry-run", stdout=output, stderr=errors)

    line = json.loads(output.getvalue())
    assert (line["number"], line["articles"][1]) == ("9100", {"number": "2", "heading": "Percorsi"})
    assert "missing.txt: No such file" in errors.getvalue()
    assert not Bill.objects.exists()
    assert "new, 3 articles" in command("import_bills", files[1])


def test_import_thesaurus_says_what_changed(version, data):
    path = data / "teseo.json"
    path.write_text(path.read_text("utf-8").replace('"CICLOVIE"', '"CICLABILI"'), "utf-8")
    assert "0 added, 1 changed, 0 deprecated" in command("import_thesaurus", path)


def test_train_activates_a_new_release(release):
    command("train", "--ranker", "tfidf")
    assert releases.active_release().pk > release.pk


def test_evaluate_prints_the_papers_tables_and_plots_its_curve(data, tmp_path):
    plot = tmp_path / "curve.png"
    output = command(
        "evaluate", data / "titles_dataset.csv", "--max-epochs=1", "--deletion-test", "--plot", plot
    )
    table = [line.split() for line in output.splitlines() if line]

    assert table[1] == ["Method", "Overall", "Frequent", "Few", "Zero"]
    methods = {"Baseline-top15", "ZERO-BIGRU-LWAN-top15", "ZERO-BIGRU-LWAN-RTS", "Fast-RTS"}
    assert methods <= {row[0] for row in table}
    assert ["Texts", "15"] in [row[:2] for row in table]
    assert "Drop in probability" in output
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_setup_trains_the_ensemble_once_its_encoder_can_be_had(
    db, data, settings, encoder, tmp_path
):
    settings.ENCODER = str(tmp_path / "missing")
    assert "cannot be loaded" in command("setup", "--data", data)
    assert releases.active_release().ranker == "fast"

    settings.ENCODER = str(shutil.copytree(encoder, tmp_path / "missing"))
    command("setup", "--data", data)
    shutil.rmtree(settings.ENCODER)

    assert releases.active_model()[0].ranker_name == "ensemble"


def test_setup_with_a_handful_of_rows_keeps_the_provisional_model(db, data):
    path = data / "titles_dataset.csv"
    path.write_text("\n".join(path.read_text("utf-8").splitlines()[:5]), "utf-8")
    assert "at least 20 bills" in command("setup", "--data", data)
    assert releases.active_release().is_provisional


def test_the_migrations_match_the_models(db):
    assert "No changes" in command("makemigrations", "--check", "--dry-run")
