import numpy as np
from transformers import XLMRobertaConfig, XLMRobertaModel, XLMRobertaTokenizer

from inference.encoder import Encoder

PIECES = ["▁закон", "▁legge", "▁città", "з", "▁法律", "▁", "▁sulla", *"abcdefghilmnopqrstuvz"]


def test_a_narrowed_encoder_is_smaller_and_reads_italian_as_before(tmp_path):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *PIECES, "<mask>"]
    XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces]).save_pretrained(tmp_path)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = XLMRobertaConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)
    XLMRobertaModel(config).save_pretrained(tmp_path)
    texts = ["legge sulla città", "pesca", "<mask> legge"]

    Encoder(tmp_path).narrow().save(tmp_path / "narrow")
    whole, narrow = Encoder(tmp_path), Encoder(tmp_path / "narrow")

    assert narrow.network.config.vocab_size == len(pieces) - 2
    np.testing.assert_array_equal(narrow.encode(texts), whole.encode(texts))
    assert narrow.encode(["закон 法律"]).any()
