"""A frozen sentence encoder from Hugging Face, which brings general knowledge of Italian."""

import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from inference.devices import best_device, cpu_has_bfloat16
from inference.encoder_vocabulary import narrowed
from inference.progress import Progress, silent
from thesaurus.errors import Refusal

# The opening of an article says most, and costs a fraction of the whole.
MAX_TOKENS = 128
MAX_CHARACTERS = 1500
PADDED_TO = 8
TOKENS_AT_ONCE = 2048


class EncoderUnavailable(Refusal):
    pass


class Encoder:
    def __init__(self, source: str | Path) -> None:
        if not source:
            raise EncoderUnavailable("This ranker needs an encoder, and SENATO_ENCODER is empty.")
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")  # offline, it logs every retry twice
        import transformers  # takes seconds, which the fast ranker does not pay

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.device = best_device()
        halved = self.device.type == "cpu" and cpu_has_bfloat16()
        try:
            self.network = transformers.AutoModel.from_pretrained(
                source, dtype=torch.bfloat16 if halved else torch.float32, use_safetensors=True
            ).to(self.device)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        except Exception as error:  # the hub's client has many kinds, with no common base
            reason = str(error).strip().split("\n")[0]
            raise EncoderUnavailable(f"The encoder {source} cannot be loaded: {reason}") from error

    def narrow(self) -> Self:
        self.tokenizer = narrowed(self.network, self.tokenizer)
        return self

    @torch.inference_mode()
    def encode(self, texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        """The mean of each text's token states, of unit length. Zero for an empty text."""
        vectors = np.zeros((len(texts), self.network.config.hidden_size), np.float32)
        # Padding depends on the text alone, so that its batch cannot change its vector.
        by_width = defaultdict(list)
        for position, text in enumerate(texts):
            if opening := text.strip()[:MAX_CHARACTERS].encode(errors="replace").decode():
                ids = self.tokenizer(opening, truncation=True, max_length=MAX_TOKENS)["input_ids"]
                by_width[len(ids) + -len(ids) % PADDED_TO].append((position, ids))
        done, total = 0, sum(width * len(group) for width, group in by_width.items())
        for width, group in by_width.items():
            for part in batched(group, TOKENS_AT_ONCE // width, strict=False):
                positions, batch = zip(*part, strict=True)
                vectors[list(positions)] = self._encode(batch, width)
                done += width * len(batch)
                progress("Encoding texts", done, total)
        return vectors

    def _encode(self, batch: Sequence[list[int]], width: int) -> NDArray[np.float32]:
        padding = self.tokenizer.pad_token_id
        ids = torch.tensor([row + [padding] * (width - len(row)) for row in batch])
        mask = (torch.arange(width) < torch.tensor([[len(row)] for row in batch])).to(self.device)
        states = self.network(input_ids=ids.to(self.device), attention_mask=mask).last_hidden_state
        pooled = (states.float() * mask[..., None]).sum(dim=1)
        return torch.nn.functional.normalize(pooled, dim=1).cpu().numpy()

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
