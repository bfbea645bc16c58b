import numpy as np
import pytest
import torch

from inference.progress import silent
from inference.rankers.lwan import network as network_module
from inference.rankers.lwan.network import VECTOR_LENGTH, WINDOW, Network
from inference.rankers.lwan.training import PATIENCE, Row, Trainer
from inference.vectors import WordVectors

WORDS = list("abcdefgh")
NAMES = [["a"], ["b", "c"], ["d"]]


@pytest.fixture
def network():
    torch.manual_seed(0)
    rows = np.random.default_rng(0).normal(size=(len(WORDS), 12)).astype(np.float16)
    return Network(WordVectors(WORDS, rows, rows[:0], [])).eval()


def as_in_the_paper(network, windows):
    """Equations 1 to 5 written out, on torch's own bidirectional GRU."""
    gru = torch.nn.GRU(12, network.rightward.hidden_size, bidirectional=True)
    leftward = {f"{name}_reverse": value for name, value in network.leftward.state_dict().items()}
    gru.load_state_dict(network.rightward.state_dict() | leftward)
    u = torch.stack([network._embed(name).mean(dim=0) for name in NAMES])
    u = u / u.norm(dim=1, keepdim=True) * VECTOR_LENGTH
    h = torch.cat([gru(network._embed(window))[0] for window in windows])
    v = torch.tanh(network.projection(h))
    a = (u @ v.T).softmax(dim=1)
    d = a @ v
    return a, torch.sigmoid((u * d).sum(dim=1) + network.bias)


def test_a_padded_batch_gives_what_the_equations_give(network):
    texts = [list("abcab"), list("hg"), list("d")]
    labels = network.encode_labels(NAMES)
    for text, logits in zip(texts, network(texts, labels), strict=True):
        attention, probabilities = as_in_the_paper(network, [text])
        torch.testing.assert_close(logits.sigmoid(), probabilities, rtol=1e-4, atol=0)
        torch.testing.assert_close(network.attention(text, labels), attention)


def test_attention_spans_all_windows_of_a_long_text(network, monkeypatch):
    monkeypatch.setattr(network_module, "WORDS_AT_ONCE", WINDOW)
    windows = [["e"] * WINDOW, list("fg") * (WINDOW // 2), ["a"] * WINDOW]
    text = [word for window in windows for word in window]
    labels = network.encode_labels(NAMES)

    attention, probabilities = as_in_the_paper(network, windows)

    torch.testing.assert_close(
        network([text], labels)[0].sigmoid(), probabilities, rtol=1e-4, atol=0
    )
    torch.testing.assert_close(network.attention(text, labels), attention)


def test_training_on_a_long_text_keeps_no_activations_of_its_words(network):
    def kept_for_backward(length):
        sizes = []
        hooks = (lambda tensor: sizes.append(tensor.numel()) or tensor, lambda tensor: tensor)
        with torch.autograd.graph.saved_tensors_hooks(*hooks):
            network.train()([["a"] * length], network.encode_labels(NAMES))
        return sum(sizes)

    assert kept_for_backward(20_000) < kept_for_backward(WINDOW)


def test_training_stops_when_validation_worsens_and_keeps_the_best_weights(network):
    stages = set()
    labels = network.encode_labels(NAMES)
    trainer = Trainer(network, labels, 0, lambda stage, done, total: stages.add(stage))
    contradiction = [Row(["e"], [1])]

    trainer.train([Row(["e"], [0])] * 160, contradiction, max_epochs=50)
    best = trainer.validation_loss(contradiction)
    trainer.progress = silent
    trainer.train([Row(["e"], [0])] * 160, [], max_epochs=PATIENCE)

    assert PATIENCE < len(stages) < 50
    assert best < trainer.validation_loss(contradiction)
