"""The words that stand for text in the newer column: "Identico" and "Soppresso"."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from annotation.readers.numbering import DASHES, NUMBER
from annotation.readers.splitting.outline import ARTICLE
from annotation.readers.splitting.paragraphs import COMMA_START, POINT_START

_QUOTE = r'(?:[«“"] ?)?'
_LABEL = rf"{NUMBER} ?\.(?![0-9])|{POINT_START.pattern}"
LABEL = re.compile(rf"{_QUOTE}({_LABEL}) ?")
# A quoted article runs its number, its heading and its first comma into one paragraph.
ARTICLE_LEAD = re.compile(
    rf"{_QUOTE}(?i:art(?:icolo|\.)) ?{NUMBER}[ .{DASHES}]*(?:\(.{{1,700}}?\)[ .{DASHES}]+)?"
    r"(?:1\. )?"
)
MARK = re.compile(
    rf"(?P<lead>{ARTICLE_LEAD.pattern}|{_QUOTE}(?:(?:{_LABEL}) ?)?)"
    r"\(?(?P<word>[^\W\d_]{7,10})\)?(?P<tail>[ .,:;»”\"]{0,6})(?: ?\((?:[*0-9]{1,3}|[Vv].*)\)\.?)?"
)
REMOVED = re.compile(r"(?:soppress|stralciat)[oaie]")
MISPRINT = 0.85  # the real texts have "ientico"
ARTICLE_LEVEL, COMMA_LEVEL, LETTER_LEVEL, NUMBER_LEVEL, TEXT_LEVEL = range(5)


class Mark(NamedTuple):
    identical: bool  # otherwise removed
    lead: str  # the new number, with any quotation mark before it
    tail: str


def read_mark(text: str) -> Mark | None:
    match = MARK.fullmatch(text)
    if match is None:
        return None
    word = match["word"].lower()
    identical = SequenceMatcher(None, word[:-1], "identic").ratio() >= MISPRINT
    if identical or REMOVED.fullmatch(word):
        return Mark(identical, match["lead"], match["tail"])
    return None


def restored(older: str, mark: Mark) -> str:
    """The text that an "Identico" stands for, under its new number."""
    if "»" in mark.tail and "»" not in older[-4:]:
        older = older.rstrip(".;") + mark.tail
    if not mark.lead.strip('«“" '):
        return older
    pattern = ARTICLE_LEAD if ARTICLE_LEAD.match(mark.lead) else LABEL
    if (lead := pattern.match(older)) is None:
        return older if ARTICLE_LEAD.match(older) else f"{mark.lead.strip()} {older}"
    if pattern is ARTICLE_LEAD and "(" in lead[0] and "(" not in mark.lead:
        return re.sub(NUMBER, re.findall(NUMBER, mark.lead)[0], older, count=1)
    return f"{mark.lead.strip()} {older[lead.end() :]}".strip()


def label_of(text: str) -> str:
    match = LABEL.match(text)
    return match[1] if match else ""


def level_of(text: str) -> int:
    if is_article_line(text):
        return ARTICLE_LEVEL
    if COMMA_START.match(text) and not POINT_START.match(text):
        return COMMA_LEVEL
    if point := POINT_START.match(text):
        return NUMBER_LEVEL if point[0].lstrip("(0")[:1].isdigit() else LETTER_LEVEL
    return TEXT_LEVEL


def is_article_line(text: str) -> bool:
    """The number of an article, alone or with its heading."""
    match = ARTICLE.match(text)
    if match is None or text[0].islower():
        return False
    rest = text[match.end() :]
    is_heading = rest[:1] == "(" or rest[:1].isupper()
    return not rest or (is_heading and not re.search(r"\b1\. ", rest))
