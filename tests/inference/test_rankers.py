"""What every ranker in the registry must do."""

import numpy as np
import pytest

from inference.evaluation import evaluate, summarise
from inference.model_files import UnreadableModel, load_model, save_model
from inference.shortlist import ShortlistSettings
from inference.texts import Text
from thesaurus.concepts import Concept
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import fold

TEXT = Text("🙂 La citta\u0300\r\n<realizza> nuove piste ciclabili e biblioteche nel 2030.")


def score(model, texts):
    return np.array([analysis.scores for analysis in model.ranker.analyse(texts)])


def suggest(model, text):
    (shortlist,) = model.suggest([text], ShortlistSettings())
    return {
        suggestion.concept.label: suggestion.evidence.spans for suggestion in shortlist.suggestions
    }


def test_it_does_far_better_than_chance_on_unseen_titles(model, examples):
    unseen = [example for example in examples if example.split != "TRAIN"]
    scores = evaluate(model, unseen, {"top5": ShortlistSettings("top", 5)})
    assert summarise(scores["top5"])["overall"].value > 0.3  # chance is 0.07


def test_evidence_is_whole_telling_words_of_the_original_text(model):
    shortlist = suggest(model, TEXT)
    phrases = [TEXT.text[start:end] for spans in shortlist.values() for start, end in spans]
    marked = {word for phrase in phrases for word in phrase.split(" ")}

    assert any("piste" in TEXT.text[slice(*span)] for span in shortlist["PISTE CICLABILI"])
    assert marked <= {"citta\u0300", "realizza", "nuove", "piste", "ciclabili", "biblioteche"}
    assert not STOPWORDS & set(map(fold, marked))


def test_a_very_long_text_is_read_to_its_end(model):
    filler = "Il presente comma si applica dal giorno seguente. " * 2000
    column = [concept.label for concept in model.ranker.concepts].index("PISTE CICLABILI")
    without, with_topic = score(model, [Text(filler), Text(filler + "Piste ciclabili.")])
    assert with_topic[column] > without[column]


@pytest.mark.parametrize("text", ["", " \n", "?!", "1 2 3"])
def test_a_text_without_words_gets_no_suggestion(model, text):
    assert suggest(model, Text(text)) == {}


@pytest.mark.parametrize(
    "text", ["di a da", "\ud800 a", "日本語", "the of", "x" * 10_000], ids=lambda t: ascii(t[:6])
)
def test_odd_texts_get_valid_scores(model, text):
    scores = score(model, [Text(text)])
    assert ((scores >= 0) & (scores <= 1)).all()
    assert len(suggest(model, Text(text))) <= 15


def test_a_texts_scores_do_not_depend_on_its_batch(model):
    batch = score(model, [Text("musei " * 500), TEXT, Text("")])
    np.testing.assert_allclose(batch[1], score(model, [TEXT])[0], rtol=1e-2, atol=1e-7)


def test_reordering_the_thesaurus_remaps_nothing(model, concepts, tmp_path):
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model", concepts[::-1])
    np.testing.assert_allclose(
        score(loaded, [TEXT])[0, ::-1], score(model, [TEXT])[0], rtol=1e-2, atol=1e-7
    )


def test_a_descriptor_added_after_training_is_suggested(model, concepts, tmp_path):
    save_model(model, tmp_path / "model")
    loaded = load_model(
        tmp_path / "model", [Concept("00005000", "BIBLIOTECHE CICLABILI"), *concepts]
    )
    assert "BIBLIOTECHE CICLABILI" in suggest(loaded, TEXT)


def test_damage_to_any_file_is_reported_and_the_files_are_kept(model, concepts, tmp_path):
    save_model(model, tmp_path / "model")
    for path in list((tmp_path / "model").iterdir()):
        content = path.read_bytes()
        path.write_bytes(content[:-1])
        with pytest.raises(UnreadableModel):
            load_model(tmp_path / "model", concepts)
        assert path.exists()
        path.write_bytes(content)


def test_a_failed_save_leaves_nothing(model, tmp_path, monkeypatch):
    def fill_the_disk(folder):
        (folder / "half").write_text("...")
        raise OSError("No space left on device")

    monkeypatch.setattr(model.ranker, "save", fill_the_disk)
    with pytest.raises(OSError):
        save_model(model, tmp_path / "store" / "model")
    assert list((tmp_path / "store").iterdir()) == []
