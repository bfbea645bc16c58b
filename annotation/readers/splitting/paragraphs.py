"""Put back together the paragraphs that a page or an editor wrapped."""

import re
from collections.abc import Sequence
from itertools import pairwise

from annotation.readers.numbering import NUMBER, SUFFIX
from annotation.readers.splitting.lines import Line

COMMA_START = re.compile(rf"(?:\(\( ?)?({NUMBER}) ?\.(?![0-9])")
POINT_START = re.compile(
    rf"\(?(?:0?[a-z]{{1,3}}|[A-Z]|[0-9]{{1,3}})(?:[- ]{SUFFIX})?(?:\.[0-9]{{1,2}}){{0,3}}\)"
    r"|[-–—•] "
)
OPENING_QUOTES = ("«", "“", '"')
SENTENCE_END = re.compile(r"[.!?][ »”\")]{0,4}$|[»”\"]$")
UNFINISHED = re.compile(
    r"(?:[^\W_]-|,|[lndLND]['’]|\bnn?\.|\b(?i:artt?\.|il|lo|la|gli|le|un|una|di|da|in|con|su|per"
    r"|tra|ed|che|(?:de|a|da|ne|su)(?:l|llo|lla|i|gli|lle))|\b[aeio])$"
)
BEFORE_REFERENCE = re.compile(r"\b(?:comm[ai]|articol[oi]|artt?\.|letter[ae]|numer[oi]|nn?\.)$")
NUMBER_IN_SENTENCE = re.compile(rf"(?:{NUMBER}|[IVX]{{2,5}}),? [a-z]")
KEEPS_HYPHEN = re.compile(r"(?i:[0-9]|\b(?:decret[oi]|tecnico|socio|economico|giuridico))-$")
WORD_BREAK = re.compile(r"[^\W_]-$")
NARROWEST_PAGE = 30
WIDEST_PAGE = 140
TAIL = 20  # searching only the end of a line keeps very long ones cheap


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-TAIL:])) and not is_unfinished(text)


def is_unfinished(text: str) -> bool:
    return UNFINISHED.search(text[-TAIL:]) is not None


def is_numbered(text: str) -> bool:
    return bool(COMMA_START.match(text) or POINT_START.match(text))


def continues(previous: str, text: str) -> bool:
    """Whether the words alone show that `text` goes on from `previous`."""
    if is_numbered(text):
        return BEFORE_REFERENCE.search(previous[-TAIL:]) is not None
    if previous[-1].islower() and NUMBER_IN_SENTENCE.match(text):
        return True
    return is_unfinished(previous) or (text[0].islower() and not previous.endswith((":", ";")))


def join_lines(texts: Sequence[str]) -> str:
    pieces = []
    for text, following in pairwise(texts):
        tail = text[-TAIL:]
        if WORD_BREAK.search(tail):
            same_word = following[0].islower() or (tail.isupper() and following[:2].isupper())
            pieces.append(text[:-1] if same_word and not KEEPS_HYPHEN.search(tail) else text)
        else:
            pieces.append(text if tail.endswith(("ll'", "ll’")) else f"{text} ")
    return "".join([*pieces, *texts[-1:]])


def join_paragraphs(lines: Sequence[Line]) -> list[str]:
    if not lines:
        return []
    width = max(line.width for line in lines)
    wrapped = width <= WIDEST_PAGE and any(_is_cut(*pair, width) for pair in pairwise(lines))
    paragraphs = [[lines[0].text]]
    for previous, line in pairwise(lines):
        if continues(previous.text, line.text) or (wrapped and _runs_on(previous, line, width)):
            paragraphs[-1].append(line.text)
        else:
            paragraphs.append([line.text])
    return [join_lines(texts) for texts in paragraphs]


def _is_cut(line: Line, following: Line, width: int) -> bool:
    is_long = line.width >= max(NARROWEST_PAGE, 0.7 * width)
    stops_short = is_long and not (ends_sentence(line.text) or line.text.endswith((":", ";")))
    return continues(line.text, following.text) or (stops_short and not is_numbered(following.text))


def _runs_on(previous: Line, line: Line, width: int) -> bool:
    fills_line = previous.width >= 0.9 * width and not line.after_blank
    if is_numbered(line.text):
        # A year or a reference that the wrapping brought to the start of the line.
        return fills_line and (previous.text[-1].islower() or previous.text[-1] == ",")
    if previous.text.endswith(":") and line.text.startswith(OPENING_QUOTES):
        return False
    return fills_line or not (ends_sentence(previous.text) or previous.text.endswith((":", ";")))
