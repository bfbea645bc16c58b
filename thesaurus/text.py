"""Text as every layer needs it: decoded, repaired, and split into comparable words."""

import codecs
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import ftfy
import ftfy.bad_codecs  # registers a Windows-1252 that has all 256 bytes
import Stemmer
from bs4 import UnicodeDammit

from thesaurus.errors import Refusal

# A word goes on through a combining accent, a soft hyphen, and a hyphen that ends a line.
WORD = re.compile(r"[^\W_]+(?:(?:[\u0300-\u036f]|(?:\xad|(?<=[a-z])-\r?\n)(?=[a-z]))[^\W_]*)*")


class NotText(Refusal):
    pass


class Token(NamedTuple):
    word: str
    start: int
    end: int


def decode(content: bytes) -> str:
    if not content.removeprefix(codecs.BOM_UTF8):
        return ""  # the library would log a failure to decode
    # Tried in this order, after a byte order mark. Statistical guessing takes some UTF-8 for 1252.
    text = UnicodeDammit(content, user_encodings=["utf-8", "sloppy-windows-1252"]).unicode_markup
    if text is None or "\x00" in text:
        raise NotText("it is not text in UTF-8, UTF-16 or Windows-1252")
    return text


def repair(text: str) -> str:
    """Undo encoding damage. The Senate's data has U+0081 where a space belongs."""
    return ftfy.fix_text(text, uncurl_quotes=False, unescape_html=False).replace("\x81", " ")


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    """Lower case without accents, so that pubblicità meets TESEO's PUBBLICITA'."""
    decomposed = unicodedata.normalize("NFKD", word).casefold()
    return "".join(character for character in decomposed if character.isalnum())


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    # A stemmer of its own each time, because one cannot be shared between threads.
    return str(Stemmer.Stemmer("italian", 0).stemWord(word))


def words(text: str) -> list[str]:
    return list(map(fold, WORD.findall(text)))


def tokenize(text: str) -> list[Token]:
    """The same words as `words`, with their code-point offsets in `text`."""
    return [Token(fold(match.group()), *match.span()) for match in WORD.finditer(text)]
