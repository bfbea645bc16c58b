import fasttext
import numpy as np
import pytest

from inference.fasttext_files import read_vectors
from inference.model import Model
from inference.rankers.base import TrainingOptions
from inference.texts import TrainingSet
from thesaurus.errors import Refusal


@pytest.fixture(scope="module")
def binary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fasttext")
    (folder / "text").write_text("la città ha le biblioteche e le piste ciclabili\n" * 50, "utf-8")
    trained = fasttext.train_unsupervised(
        str(folder / "text"), dim=16, bucket=500, thread=10, verbose=0
    )
    trained.save_model(str(folder / "vectors.bin"))
    return folder / "vectors.bin"


@pytest.mark.parametrize("word", ["biblioteche", "bibliotecario", "straße", "日本語"])
def test_known_and_unknown_words_get_fasttexts_own_direction(binary, word):
    expected = fasttext.load_model(str(binary)).get_word_vector(word)
    found = read_vectors(binary).lookup([word])[0]
    np.testing.assert_allclose(*(v / np.linalg.norm(v) for v in (found, expected)), atol=2e-3)


def test_a_vec_file_is_read_and_its_words_are_folded(tmp_path):
    (tmp_path / "it.vec").write_text("3 2\r\nCittà 1 2 \r\ncitta 3 4\r\n, 5 6\r\n", "utf-8")
    assert read_vectors(tmp_path / "it.vec").lookup(["citta", "altro"]).tolist() == [[1, 2], [0, 0]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"text,labels\n", "neither a fastText"),
        (b"3 2\na 1 2\n", "announces 3 words and has 1"),
        (b"1 2\na 1\n", "line 2 is not a word and 2 numbers"),
        (b"1 2\na nan 1\n", "not finite"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, content, cause):
    (tmp_path / "it.vec").write_bytes(content)
    with pytest.raises(Refusal, match=f"it.vec: .*{cause}"):
        read_vectors(tmp_path / "it.vec")


@pytest.mark.parametrize("kept", [6, 70, 120, 1000, 20_000, -10])
def test_a_model_that_was_cut_short_is_refused(binary, tmp_path, kept):
    (tmp_path / "cut.bin").write_bytes(binary.read_bytes()[:kept])
    with pytest.raises(Refusal, match="cut short"):
        read_vectors(tmp_path / "cut.bin")


def test_the_papers_model_uses_the_named_vectors_and_leaves_them_frozen(binary, concepts, examples):
    options = TrainingOptions(max_epochs=1, vectors=binary)
    model = Model.train("lwan", TrainingSet(concepts, examples), options)
    assert (model.ranker.network.vectors.word_rows == read_vectors(binary).word_rows).all()
