"""Cutting a multilingual encoder's vocabulary down to the letters that Italian is written in.

The rest takes 300 MB in a worker. Text in these letters is split, and so encoded, as before.
"""

import json
import re
from typing import Any

import torch

# A lone character of any script stays, so that nothing becomes unknown.
OURS = re.compile(r"▁?.|[▁ -~àèéìíòóùúÀÈÉÌÒÙ«»°§€‘’“”–—…]+", re.DOTALL)


def narrowed(network: Any, tokenizer: Any) -> Any:
    """The tokenizer that goes with `network`, whose embeddings are cut in place."""
    from transformers import PreTrainedTokenizerFast

    backend = getattr(tokenizer, "backend_tokenizer", None)
    if backend is None or (described := json.loads(backend.to_str()))["model"]["type"] != "Unigram":
        return tokenizer
    pieces = described["model"]["vocab"]
    kept = [at for at, (piece, _) in enumerate(pieces) if OURS.fullmatch(piece)]
    new_id = {old: new for new, old in enumerate(kept)}
    # Ids that the file has in several places must not move.
    fixed = {*tokenizer("")["input_ids"], tokenizer.pad_token_id, tokenizer.unk_token_id}
    added = described["added_tokens"]
    if any(new_id.get(old) != old for old in fixed) or any(t["id"] not in new_id for t in added):
        return tokenizer

    described["model"]["vocab"] = [pieces[at] for at in kept]
    for token in added:
        token["id"] = new_id[token["id"]]
    rows = network.get_input_embeddings().weight[kept]
    network.set_input_embeddings(torch.nn.Embedding.from_pretrained(rows))
    network.config.vocab_size = len(kept)
    return PreTrainedTokenizerFast(
        tokenizer_object=backend.from_str(json.dumps(described)), **tokenizer.special_tokens_map
    )
