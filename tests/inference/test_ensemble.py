from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

from inference.deletion_test import deletion_test
from inference.evidence import join_phrases, strongest_words
from inference.model import Model
from inference.model_files import save_model
from inference.rankers.base import TrainingOptions
from inference.rankers.ensemble import passages, ranker
from inference.rankers.ensemble.cues import shipped_cues
from inference.rankers.ensemble.neighbours import RidgeSolver
from inference.rankers.ensemble.terms import content_words
from inference.rankers.ensemble.topics import Topics
from inference.shortlist import ShortlistSettings
from inference.texts import Outline, Text
from thesaurus.concepts import Concept, parse_code
from thesaurus.text import tokenize

FILLER = "1. Il presente comma si applica a decorrere dal giorno seguente, secondo le modalità.\n"


@pytest.fixture(params=["fast", "ensemble"])
def model(request, trained):
    return trained(request.param)


def propose(model, text):
    (proposal,) = model.suggest([text], ShortlistSettings())
    return proposal, {each.concept.label: each.evidence for each in proposal.suggestions}


def test_the_same_data_and_seed_give_the_same_files(model, training_set, encoder, tmp_path):
    again = Model.train(model.ranker_name, training_set, TrainingOptions(encoder=encoder))
    save_model(model, tmp_path / "first")
    save_model(again, tmp_path / "second")
    first, second = (
        (tmp_path / name / "manifest.json").read_text() for name in ("first", "second")
    )
    assert first == second  # it holds the checksum of every file


def test_a_topic_in_the_last_comma_of_a_long_article_is_found_there(model):
    text = Text(FILLER * 1500 + "2. I comuni realizzano piste ciclabili.")
    _, evidence = propose(model, text)
    assert "piste ciclabili" in text.text[slice(*evidence["PISTE CICLABILI"].spans[0])]


def test_a_synonym_brings_up_a_descriptor_that_was_never_used(model, code):
    text = Text("1. Gli alveari e le api sono censiti ogni anno.")
    _, evidence = propose(model, text)

    assert code["APICOLTURA"] not in model.uses
    assert {"alveari", "api"} <= {text.text[slice(*span)] for span in evidence["APICOLTURA"].spans}


def test_the_bills_title_counts_and_is_given_as_the_reason(model):
    bare = Text(FILLER)
    titled = replace(bare, bill_title="Norme per le biblioteche pubbliche")
    column = [concept.label for concept in model.ranker.concepts].index("BIBLIOTECHE")
    without, with_title = model.analyse([bare, titled])

    assert with_title.scores[column] > without.scores[column]
    assert "title" in with_title.explain([column])[0].elsewhere
    assert "title" not in without.explain([column])[0].elsewhere
    assert all(each.spans or each.elsewhere for each in propose(model, titled)[1].values())


def test_an_indexed_text_is_its_own_first_precedent_at_its_level(model, training_set):
    for example in (training_set.examples[0], training_set.examples[-1]):
        proposal, _ = propose(model, example.text)
        assert proposal.precedents[0].excerpt == " ".join(example.text.text.split())
        assert proposal.precedents[0].codes == example.codes


def test_an_unrelated_text_has_no_precedents(trained):
    assert propose(trained("fast"), Text("Quick brown foxes jump", "bill"))[0].precedents == []


def test_deleting_the_evidence_hurts_far_more_than_deleting_other_words(model, examples):
    texts = [Text(f"{FILLER}2. {each.text.text}.") for each in examples if each.split != "TRAIN"]
    effect = deletion_test(model, texts, ShortlistSettings())[1]
    assert effect.drop_best > effect.drop_random + 0.15


def test_the_archive_teaches_what_articles_get_without_their_text(trained, training_set, code):
    usual = (code["APICOLTURA"],)
    archive = [Outline(f"x{n}", "Norme varie", (usual,)) for n in range(20)]
    archive += [
        Outline(f"y{n}", e.text.text, (e.codes,)) for n, e in enumerate(training_set.examples)
    ]
    model = Model.train("fast", replace(training_set, archive=archive), TrainingOptions())
    column = model.ranker.parts.codes.index(code["APICOLTURA"])

    with_archive, without = (
        next(each.analyse([Text(FILLER, "article", "Norme varie")])).verdicts[0].title_topics
        for each in (model, trained("fast"))
    )

    assert with_archive.argmax() == column != without.argmax()


def test_leaving_texts_out_of_the_ridge_equals_fitting_without_them(trained, examples):
    parts = trained("fast").ranker.parts
    readings = parts.lexicon.read([e.text.text for e in examples], np.zeros((len(examples), 0)))
    labels = parts.members.catalogue.labels([example.codes for example in examples])
    kept = np.arange(len(examples)) % 4 != 0

    derived = RidgeSolver(readings, labels).coefficients(kept)
    refitted = RidgeSolver(readings[np.flatnonzero(kept)], labels[kept]).coefficients(kept[kept])

    np.testing.assert_allclose(derived, refitted, atol=1e-4)


@given(
    st.lists(
        st.tuples(st.sampled_from(["parola ", "a\n", "🙂 ", "x" * 300]), st.integers(1, 400)),
        max_size=6,
    )
)
def test_passages_cover_the_text_exactly_and_stay_short(runs):
    text = "".join(piece * count for piece, count in runs)
    cut = passages.passages_of(Text(text))

    assert "".join(passage.text.text for passage in cut) == text
    assert all(text.startswith(passage.text.text, passage.offset) for passage in cut)
    assert max(len(passage.text.text.split()) for passage in cut) <= passages.READ_WHOLE_UP_TO


def test_stop_words_numbers_and_citations_are_never_evidence():
    tokens = tokenize("Art. 33-bis delle arti")
    assert strongest_words(tokens, np.ones((1, len(tokens)))) == [[(18, 22)]]


def test_neighbouring_evidence_words_become_a_phrase_at_the_best_rank():
    assert join_phrases("piste ciclabili, strade", [(6, 15), (17, 23), (0, 5)]) == [
        (0, 15),
        (17, 23),
    ]


def test_a_cue_brings_up_a_descriptor_and_is_its_evidence(trained, training_set, code, monkeypatch):
    def with_one_more(concepts):
        cues = shipped_cues(concepts)
        cues[code["BIBLIOTECHE"]].append("incunaboli miniati")
        return cues

    monkeypatch.setattr(ranker, "shipped_cues", with_one_more)
    cued, plain = Model.train("fast", training_set, TrainingOptions()), trained("fast")
    text = Text("Norme sugli incunaboli miniati", "bill")
    column = cued.ranker.parts.codes.index(code["BIBLIOTECHE"])

    with_cue, without = (next(each.analyse([text])) for each in (cued, plain))

    assert with_cue.scores[column] > 2 * without.scores[column]
    assert propose(cued, text)[1]["BIBLIOTECHE"].spans == [(12, 30)]


def test_shipped_cues_are_well_formed_and_follow_the_names():
    lines = (files("inference.rankers.ensemble") / "cues.tsv").read_text("utf-8").splitlines()
    listed = dict(line.split("\t") for line in lines)
    assert len(listed) == len(lines) and all(parse_code(each) == each for each in listed)
    assert all(content_words(cue) for cues in listed.values() for cue in cues.split("; "))

    known = next(iter(listed))
    cues = shipped_cues([Concept(known, "UNO"), Concept("99999999", "DUE")])
    assert cues == {known: ["UNO", *listed[known].split("; ")], "99999999": ["DUE"]}


@pytest.mark.parametrize("lines", range(70, 77))
def test_a_short_comma_is_read_alone_wherever_the_passages_are_cut(lines):
    comma = "2. Piste ciclabili comunali."
    text = Text(FILLER * lines + comma)
    *_, last = passages.with_standouts(text)
    assert (last.text.text, last.offset) == (comma, len(FILLER) * lines)


@pytest.mark.parametrize("word", ["biblio\xadteche", "biblio-\nteche", "biblio-\r\nteche"])
def test_a_hyphenated_word_is_evidence_whole(trained, word):
    _, evidence = propose(trained("fast"), Text(f"Norme sulle {word}", "bill"))
    assert evidence["BIBLIOTECHE"].spans == [(12, 12 + len(word))]


def test_training_the_topics_leaves_no_tensor_behind_on_the_processor(trained, examples):
    """The meta device stands for a GPU, where one stray tensor stops training."""

    class OneDevice(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            tensors = [each for each in tree_leaves((args, kwargs)) if torch.is_tensor(each)]
            assert len({each.device for each in tensors}) <= 1, function
            return function(*args, **(kwargs or {}))

    parts = trained("fast").ranker.parts
    catalogue = parts.members.catalogue
    readings, cues = (
        parts.lexicon.read(texts, np.zeros((len(texts), 0), np.float32))
        for texts in ([each.text.text for each in examples], catalogue.cues.texts)
    )
    labels = catalogue.labels([each.codes for each in examples])
    topics = Topics(parts.lexicon, catalogue, parts.members.habits).to("meta")

    with OneDevice():
        assert topics._loss(readings, np.zeros(len(examples), int), labels, cues).is_meta
