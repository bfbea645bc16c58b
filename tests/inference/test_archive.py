import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.archive import places, read_archive
from inference.texts import Outline
from inference.trials import benchmark_trial
from thesaurus.errors import Refusal


def dump(path, *bills):
    """Each bill is (id, date, {code: articoli})."""
    statements = []
    for bill, date, classifications in bills:
        about = f"<titolo>Titolo {bill}</titolo><dataPresentazione>{date}</dataPresentazione>"
        statements.append((f"ddl/{bill}", about))
        for code, articles in classifications.items():
            statements.append((f"ddl/{bill}", f'<classificazione r:resource="c/{bill}-{code}"/>'))
            subject = f'<subject r:resource="teseo/{code}"/><articoli>{articles}</articoli>'
            statements.append((f"c/{bill}-{code}", subject))
    body = "".join(
        f'<r:Description r:about="{uri}">{text}</r:Description>' for uri, text in statements
    )
    with zipfile.ZipFile(path, "w") as archive:
        namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        archive.writestr("dump.rdf", f'<r:RDF xmlns:r="{namespace}">{body}</r:RDF>')
    return path


def test_descriptors_are_gathered_by_article(tmp_path):
    path = dump(tmp_path / "d.zip", (7, "2022-10-13", {"00000001": "1-2", "00000002": "Art. 2."}))
    articles = (("00000001",), ("00000001", "00000002"))
    assert read_archive(path) == [Outline("7", "Titolo 7", articles, "2022-10-13")]


def test_spellings_of_one_place_agree():
    assert (
        places("Art. 14-bis; 2-4, 7c3")
        == places("14bis,2,3,4,7C3")
        == ["14bis", "2", "3", "4", "7c3"]
    )


@given(st.text("0123456789-,;c abis."))
def test_no_notation_explodes(notation):
    assert len(places(notation)) <= 500 * len(notation)


def test_a_damaged_or_empty_dump_is_refused(tmp_path):
    with pytest.raises(Refusal, match="describes no bills"):
        read_archive(path := dump(tmp_path / "d.zip"))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(Refusal, match="not a whole zip"):
        read_archive(path)


@pytest.mark.parametrize(("scored", "known", "tested"), [("TEST", "ab", "c"), ("DEV", "a", "b")])
def test_the_future_benchmarks_train_on_nothing_from_the_future(
    data_folder, tmp_path, scored, known, tested
):
    folder = shutil.copytree(data_folder, tmp_path / "data")
    dates = {"a": "2022-10-13", "b": "2023-02-28", "c": "2023-03-01", "d": "0202-01-01"}
    dump(folder / "dump-ddl-19.zip", *((bill, date, {"1": "1"}) for bill, date in dates.items()))
    for name in ("titles_xix.csv", "articles_xix.csv"):
        (folder / name).write_text(
            "phase_id,text,labels,split\na,A,1,TRAIN\nb,B,1,TRAIN\nc,C,1,TEST"
        )

    trial = benchmark_trial(folder, "future", scored)

    assert {outline.bill for outline in trial.training.archive} == set(known)
    assert {example.bill for example in trial.training.examples} & set(dates) == set(known)
    assert [[example.bill for example in test] for test in trial.tests.values()] == [[tested]] * 2
