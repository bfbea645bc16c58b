"""What training produces, and how it is saved and bound to a later thesaurus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from inference.encoder import Encoder
from inference.progress import Progress, silent
from inference.rankers.ensemble.catalogue import Catalogue, name_strings
from inference.rankers.ensemble.combiner import Combiner
from inference.rankers.ensemble.cues import Cues
from inference.rankers.ensemble.habits import Habits
from inference.rankers.ensemble.lexicon import Lexicon
from inference.rankers.ensemble.members import Members
from inference.rankers.ensemble.neighbours import Memory
from inference.rankers.ensemble.storage import load_state, save_state
from inference.rankers.ensemble.terms import Dense, Vocabulary
from inference.rankers.ensemble.topics import Topics
from inference.texts import Precedent
from thesaurus.concepts import Concept


@dataclass
class Parts:
    codes: list[str]  # the order of descriptors in every other part
    cues: Cues
    lexicon: Lexicon
    members: Members
    combiner: Combiner
    encoder: Encoder | None
    name_meanings: dict[str, Dense]  # kept so that loading encodes only new names
    precedents: dict[str, list[Precedent]]  # by level, in the order of their memory
    added: int = 0  # how many of the last codes came into the thesaurus after training


def encode(encoder: Encoder | None, strings: Sequence[str], progress: Progress = silent) -> Dense:
    return encoder.encode(strings, progress) if encoder else np.zeros((len(strings), 0), np.float32)


def save_parts(parts: Parts, folder: Path) -> None:
    state = {
        "codes": parts.codes,
        "cues": parts.cues,
        "lexicon": parts.lexicon,
        "habits": parts.members.habits,
        "memories": parts.members.memories,
        "topics": parts.members.topics,
        "combiner": parts.combiner,
        "networks": len(parts.combiner.networks),
        "has_encoder": parts.encoder is not None,
        "names": list(parts.name_meanings),
        "name_meanings": np.stack(list(parts.name_meanings.values())),
        "precedents": parts.precedents,
    }
    save_state(state, folder)
    if parts.encoder:
        parts.encoder.save(folder)


def load_parts(folder: Path, concepts: Sequence[Concept]) -> Parts:
    """Trained descriptors keep their columns, found by code. New ones are added after them."""
    state = load_state(folder)
    by_code = {code: Concept(code, "", deprecated=True) for code in state["codes"]}
    by_code |= {concept.code: concept for concept in sorted(concepts, key=lambda c: c.code)}
    ordered = list(by_code.values())

    encoder = Encoder(folder) if state["has_encoder"] else None
    meanings = dict(zip(state["names"], state["name_meanings"], strict=True))
    names = name_strings(ordered)
    new_names = [name for name in names if name not in meanings]
    meanings |= zip(new_names, encode(encoder, new_names), strict=True)

    vocabularies = {
        kind: Vocabulary(**each) for kind, each in state["lexicon"]["vocabularies"].items()
    }
    lexicon = Lexicon(**state["lexicon"] | {"vocabularies": vocabularies})
    catalogue = Catalogue(
        ordered, state["cues"], lexicon, np.stack([meanings[name] for name in names])
    )
    habits = Habits(**state["habits"])
    habits.widen(catalogue.size, len(catalogue.cues.texts))
    members = Members(
        catalogue,
        habits,
        {name: Memory(**memory) for name, memory in state["memories"].items()},
        _restored(Topics(lexicon, catalogue, habits), state["topics"]),
    )
    combiner = Combiner(len(state["combiner"]["mean"]), state["networks"])
    combiner.load_state_dict({name: torch.from_numpy(a) for name, a in state["combiner"].items()})
    precedents = {
        level: [Precedent(**each | {"codes": tuple(each["codes"])}) for each in listed]
        for level, listed in state["precedents"].items()
    }
    return Parts(
        list(by_code),
        state["cues"],
        lexicon,
        members,
        combiner,
        encoder,
        meanings,
        precedents,
        len(by_code) - len(state["codes"]),
    )


def _restored(topics: Topics, arrays: dict[str, Any]) -> Topics:
    topics.requires_grad_(False)
    for name, parameter in topics.named_parameters():
        parameter[: len(arrays[name])] = torch.from_numpy(arrays[name])  # new descriptors stay zero
    topics.freeze()
    return topics
