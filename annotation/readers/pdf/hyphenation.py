"""Tell the hyphen that breaks a word at the end of a line from the one that belongs to it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from annotation.readers.numbering import SUFFIX
from annotation.readers.splitting.paragraphs import KEEPS_HYPHEN

SOFT_HYPHEN = "\u00ad"
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BEFORE_BREAK = re.compile(r"([^\W\d_]+)-$")
LETTERS = re.compile(r"[^\W\d_]+")
VOWELS = set("aeiouàèéìòù")
LONGEST_WORD = 40


class Hyphenation:
    """The rest of the document is the dictionary."""

    def __init__(self, lines: Sequence[str]) -> None:
        compounds = {word for line in lines for word in WORD.findall(line.lower())}
        parts = [word.split("-") for word in compounds]
        self.words = {word for word in compounds if "-" not in word}
        self.pairs = {pair for each in parts for pair in pairwise(each)}
        breaks = [halves for pair in pairwise(lines) if (halves := _halves(*pair))]
        doubtful = [halves for halves in breaks if not self._is_compound(*halves)]
        # Without hyphenation, a line only ends in a hyphen that was there already.
        self.in_use = len(doubtful) > len(lines) / 25 or any(
            start + end in self.words for start, end in doubtful
        )

    def join(self, lines: Sequence[str]) -> str:
        pieces = [self._before(line, following) for line, following in pairwise(lines)]
        return "".join([*pieces, lines[-1]]).replace(SOFT_HYPHEN, "")

    def _before(self, line: str, following: str) -> str:
        if halves := _halves(line, following):
            return line[:-1] if self.in_use and not self._is_compound(*halves) else line
        is_glued = re.search(rf"\S[-/{SOFT_HYPHEN}]$|[^\W\d_]l['’]$|\b[ldLD]['’]$", line[-3:])
        is_long_dash = line.endswith("-") and following.startswith("-")
        return line if is_glued or is_long_dash else f"{line} "

    def _is_compound(self, start: str, end: str) -> bool:
        if (start, end) in self.pairs:
            return True
        if start + end in self.words:
            return False
        is_suffix = len(start) == 1 and re.fullmatch(SUFFIX, end)
        # No Italian syllable ends in a consonant before a vowel.
        no_syllable = start[-1] not in VOWELS and end[0] in VOWELS
        return bool(is_suffix or no_syllable or KEEPS_HYPHEN.search(f"{start}-"))


def _halves(line: str, following: str) -> tuple[str, str] | None:
    start = BEFORE_BREAK.search(line[-LONGEST_WORD:]) if line.endswith("-") else None
    end = LETTERS.match(following)
    if start is None or end is None or (end[0][0].isupper() and not start[1].isupper()):
        return None
    return start[1].lower(), end[0].lower()
