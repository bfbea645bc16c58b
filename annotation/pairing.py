"""Telling which pieces of an old text are which of a new one."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise

from annotation.readers.numbering import DASHES
from thesaurus.text import words

LAYOUT = re.compile(rf"[\s{DASHES}'’‘`\"“”«»]+")
MIN_LIKENESS = 0.55
# A pair of words that more pieces share tells nothing, and would make the work quadratic.
MAX_SHARERS = 5


def wording(text: str) -> str:
    """Without what changes from one format to another: line breaks, hyphens, quotation marks."""
    return LAYOUT.sub("", text)


class Pairing[Piece]:
    """Each step pairs only what the steps before it have left, so the surest comes first."""

    def __init__(self, new: Sequence[Piece], old: Sequence[Piece]) -> None:
        self.pairs: list[tuple[Piece, Piece]] = []
        self.new, self.old = dict(enumerate(new)), dict(enumerate(old))

    def by(self, keys: Callable[[Piece], Iterable[Hashable]], *, unique: bool = False) -> None:
        """Pair pieces that share a key, in their order. If `unique`, only where no third has it."""
        if not (self.new and self.old):
            return
        waiting, seeking = _holders(self.old, keys), _holders(self.new, keys)
        for key, seekers in seeking.items():
            if not unique or len(seekers) == len(waiting[key]) == 1:
                free = (old for old in waiting[key] if old in self.old)
                for new in seekers:
                    if new in self.new and (old := next(free, None)) is not None:
                        self._pair(new, old)

    def by_likeness(self, text: Callable[[Piece], str], group: Callable[[Piece], Hashable]) -> None:
        """Pair pieces of one group that have most of their words in common, the closest first."""
        if not (self.new and self.old):
            return
        split = {id(each): words(text(each)) for each in (*self.new.values(), *self.old.values())}
        bags = {key: set(each) for key, each in split.items()}

        def keys(piece: Piece) -> set[Hashable]:
            return {(group(piece), *pair) for pair in pairwise(split[id(piece)])}

        def likeness(new: int, old: int) -> float:
            ours, theirs = bags[id(self.new[new])], bags[id(self.old[old])]
            return 2 * len(ours & theirs) / (len(ours) + len(theirs))

        waiting = _holders(self.old, keys)
        candidates = {
            (new, old)
            for new, piece in self.new.items()
            for key in keys(piece)
            if len(sharers := waiting.get(key, ())) <= MAX_SHARERS
            for old in sharers
        }
        for unlike, new, old in sorted((-likeness(*pair), *pair) for pair in candidates):
            if -unlike >= MIN_LIKENESS and new in self.new and old in self.old:
                self._pair(new, old)

    def _pair(self, new: int, old: int) -> None:
        self.pairs.append((self.new.pop(new), self.old.pop(old)))


def _holders[Piece](
    pieces: dict[int, Piece], keys: Callable[[Piece], Iterable[Hashable]]
) -> dict[Hashable, list[int]]:
    holders = defaultdict(list)
    for position, piece in pieces.items():
        for key in keys(piece):
            holders[key].append(position)
    return holders
