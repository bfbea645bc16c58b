"""Text as every layer needs it: decoded, repaired, and split into comparable words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import charset_normalizer
import ftfy

from thesaurus.errors import Refusal

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")


class NotText(Refusal):
    pass


class Token(NamedTuple):
    word: str
    start: int
    end: int


def decode(content: bytes) -> str:
    # The Senate's own files hold control characters, which the default threshold rejects.
    match = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if match is None or "\x00" in str(match):
        raise NotText("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def repair(text: str) -> str:
    """Undo encoding damage. The Senate's data has U+0081 where a space belongs."""
    return ftfy.fix_text(text, uncurl_quotes=False, unescape_html=False).replace("\x81", " ")


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    """Lower case without accents, so that pubblicità meets TESEO's PUBBLICITA'."""
    decomposed = unicodedata.normalize("NFKD", word).casefold()
    return "".join(character for character in decomposed if character.isalnum())


def words(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(text)]


def tokenize(text: str) -> list[Token]:
    """The same words as `words`, with their code-point offsets in `text`."""
    return [Token(fold(match.group()), *match.span()) for match in WORD.finditer(text)]
