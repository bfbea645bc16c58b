"""What a person can put right in a bill before it is imported."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from annotation.readers.numbering import NUMBER, parse_number
from annotation.readers.parsed import ParsedArticle, ParsedBill, ParsedComma
from annotation.readers.splitting.commi import split_commi
from annotation.readers.splitting.headings import split_heading
from annotation.readers.splitting.lines import read_lines
from annotation.readers.splitting.outline import ARTICLE
from annotation.readers.splitting.paragraphs import COMMA_START
from thesaurus.errors import Refusal

# Articles are named by their position among all of them, the bill's and then the decree's.
# Paragraphs are named by their position in their article.


def paragraphs_of(article: ParsedArticle) -> list[str]:
    return [line for comma in article.commi for line in comma.text.split("\n")]


def relabel(bill: ParsedBill, at: int, number: str, heading: str) -> ParsedBill:
    typed = ARTICLE.fullmatch(f"Art. {number}") or ARTICLE.fullmatch(number)
    if typed is None:
        raise Refusal(_("Write the article's number as 2 or 2-bis."))
    label, heading = parse_number(typed[1] or "1").label, " ".join(heading.split())
    return _spliced(bill, at, 1, [ParsedArticle(label, heading, bill.all_articles[at].commi)])


def leave_out(bill: ParsedBill, at: int) -> ParsedBill:
    if at == 0 and len(bill.articles) == 1:
        raise Refusal(_("A bill needs at least one article of its own."))
    return _spliced(bill, at, 1, [])


def join_previous(bill: ParsedBill, at: int) -> ParsedBill:
    """For an article that is really quoted by the one before it."""
    if at in (0, len(bill.articles)):
        raise Refusal(_("No article comes before this one."))
    previous, article = bill.all_articles[at - 1 : at + 1]
    quoted = "\n".join(filter(None, (f"Art. {article.number}.", article.text)))
    *commi, last = previous.commi or [ParsedComma("1", "")]
    commi.append(replace(last, text=f"{last.text}\n{quoted}".lstrip("\n")))
    return _spliced(bill, at - 1, 2, [replace(previous, commi=tuple(commi))])


def start_article(bill: ParsedBill, at: int, paragraph: int) -> ParsedBill:
    article = bill.all_articles[at]
    first, *others = paragraphs_of(article)[paragraph:]
    opening = ARTICLE.match(first, len(first) - len(first.lstrip('«“" ')))
    taken = {each.number for each in bill.all_articles}
    if opening and opening[1]:
        number, first = parse_number(opening[1]).label, first[opening.end() :]
    else:
        number = _unused_after(article.number, taken)
    heading, lines = split_heading(read_lines("\n".join([first, *others])))
    started = ParsedArticle(number, heading, split_commi([line.text for line in lines]))
    starts = {start: label for start, label in _starts(article).items() if start < paragraph}
    return _spliced(bill, at, 1, [_cut(article, starts, paragraph), started])


def toggle_comma(bill: ParsedBill, at: int, paragraph: int) -> ParsedBill:
    """Start a comma at this paragraph, or join the one that starts there to the one before."""
    article = bill.all_articles[at]
    starts, paragraphs = _starts(article), paragraphs_of(article)
    if paragraph in starts:
        del starts[paragraph]
    else:
        printed = COMMA_START.match(paragraphs[paragraph])
        label = parse_number(printed[1]).label if printed else ""
        before = starts[max(start for start in starts if start < paragraph)]
        taken = set(starts.values())
        starts[paragraph] = label if label and label not in taken else _unused_after(before, taken)
    # Commi with no printed number are counted.
    if not any(COMMA_START.match(paragraphs[start]) for start in starts):
        starts = {start: str(count) for count, start in enumerate(sorted(starts), 1)}
    return _spliced(bill, at, 1, [_cut(article, starts, len(paragraphs))])


def toggle_decree(bill: ParsedBill, at: int) -> ParsedBill:
    """The decree starts at this article or, if it did already, there is none."""
    if at == 0:
        raise Refusal(_("A bill needs at least one article of its own."))
    articles = bill.all_articles
    own = len(articles) if at == len(bill.articles) else at
    return replace(bill, articles=articles[:own], decree_articles=articles[own:])


ON_AN_ARTICLE: dict[str, Callable[[ParsedBill, int], ParsedBill]] = {
    "leave_out": leave_out,
    "join_previous": join_previous,
    "toggle_decree": toggle_decree,
}
AT_A_PARAGRAPH: dict[str, Callable[[ParsedBill, int, int], ParsedBill]] = {
    "start_article": start_article,
    "toggle_comma": toggle_comma,
}


def obstacle(bill: ParsedBill) -> str:
    """What keeps it from being imported. Corrections may pass through such a state."""
    for part in (bill.articles, bill.decree_articles):
        for number, count in Counter(article.number for article in part).items():
            if count > 1:
                return _("Two articles have the number %(number)s.") % {"number": number}
    return ""


def _starts(article: ParsedArticle) -> dict[int, str]:
    starts, position = {}, 0
    for comma in article.commi:
        starts[position] = comma.number
        position += comma.text.count("\n") + 1
    return starts


def _cut(article: ParsedArticle, starts: dict[int, str], end: int) -> ParsedArticle:
    paragraphs, ordered = paragraphs_of(article), sorted(starts)
    commi = tuple(
        ParsedComma(starts[start], "\n".join(paragraphs[start:stop]))
        for start, stop in zip(ordered, [*ordered[1:], end], strict=True)
    )
    return replace(article, commi=commi)


def _unused_after(number: str, taken: set[str]) -> str:
    base = parse_number(number).base if re.fullmatch(NUMBER, number) else 0
    choices = (str(base + 1), f"{base}-bis", *(f"{base}.{n}" for n in range(1, len(taken) + 2)))
    return next(choice for choice in choices if choice not in taken)


def _spliced(bill: ParsedBill, at: int, count: int, new: Sequence[ParsedArticle]) -> ParsedBill:
    articles = (*bill.all_articles[:at], *new, *bill.all_articles[at + count :])
    own = len(bill.articles) + (len(new) - count if at < len(bill.articles) else 0)
    return replace(bill, articles=articles[:own], decree_articles=articles[own:])
