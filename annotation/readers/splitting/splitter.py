"""Split the text of a bill into articles and commi, whatever file the text came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from annotation.readers.amendment_marks import without_amendment_marks, without_update_notes
from annotation.readers.numbering import repeated_article, within_limit
from annotation.readers.parsed import ParsedArticle
from annotation.readers.splitting import landmarks
from annotation.readers.splitting.commi import split_commi
from annotation.readers.splitting.headings import FIRST_COMMA, split_heading
from annotation.readers.splitting.lines import Line, read_lines, without_page_headers
from annotation.readers.splitting.missed_headings import check_article, check_preamble
from annotation.readers.splitting.outline import Opening, find_runs
from annotation.readers.splitting.paragraphs import ends_sentence, join_paragraphs
from thesaurus.errors import Refusal

CONVERSION = re.compile(r"convertit[oi] in legge", re.IGNORECASE)
_ARTICLE = r"A(?i:rt(?:\.|icolo)) [0-9][\w.-]{0,20}"
SECOND_COLUMN = re.compile(
    r"(?:.{0,9999}[.):;»] )?Identic[oa][.:]?»?[.;]?"
    rf"|(?:.{{0,9999}} )?«?\w[\w.-]{{0,15}}\) identic[oa][.:;]|{_ARTICLE} {_ARTICLE}"
)
INDEX_ENTRY = re.compile(r"(?:\.\.|[Pp]ag\.|») ?[0-9]{1,4}$")


@dataclass(frozen=True)
class Split:
    articles: tuple[ParsedArticle, ...]
    decree_articles: tuple[ParsedArticle, ...]
    extents: tuple[tuple[int, int], ...] = ()  # first and last line of the bill, and of the decree


@dataclass(frozen=True)
class Run:
    """Articles in one numbering: the bill's, or those of an index, relazione, decree or annex."""

    articles: tuple[ParsedArticle, ...]
    openings: list[Opening]
    above: Sequence[Line]  # since the last article of the previous run began
    bodies: list[Sequence[Line]]
    announced: bool  # by "DISEGNO DI LEGGE" just above
    commentary: bool
    attached: bool  # an annex or a decree that follows another run

    def likelihood(self) -> tuple[bool, ...]:
        """The signs that this run is the bill, strongest first."""
        numbered = self.has_numbered_commi()
        converts = self.converts_decree() and not self.commentary
        enacts = (numbered or converts) and not self.attached
        aside = self.commentary or self.attached
        return self.has_text(), self.announced, enacts, not aside, converts, numbered

    def converts_decree(self) -> bool:
        return any(CONVERSION.search(comma.text) for comma in self.articles[0].commi)

    def has_text(self) -> bool:
        texts = [article.commi[0].text for article in self.articles if article.commi]
        prose = [text for text in texts if not INDEX_ENTRY.search(text[-20:])]
        sentences = sum(ends_sentence(text) or bool(FIRST_COMMA.match(text)) for text in prose)
        return 2 * sentences >= len(self.articles)

    def has_numbered_commi(self) -> bool:
        texts = [article.commi[0].text for article in self.articles if article.commi]
        return 2 * sum(bool(FIRST_COMMA.match(text)) for text in texts) >= len(self.articles)


def split_articles(text: str) -> Split:
    lines = without_page_headers(read_lines(without_amendment_marks(text)))
    if any(SECOND_COLUMN.fullmatch(line.text) for line in lines):
        raise two_columns()
    runs = _read_runs(lines)
    bill = max(runs, key=Run.likelihood, default=None)
    if bill is None or not any(article.commi for article in bill.articles):
        raise Refusal(
            _(
                "No article was found. Each article must start on a line of its own, with "
                "“Art. 1”, “Articolo 1” or “Articolo unico”, and be followed by its text."
            )
        )
    later = [run for run in runs if run.openings[0].index > bill.openings[0].index]
    decree = max(later, key=Run.likelihood, default=None) if bill.converts_decree() else None
    for run in runs:
        if run is bill or (run is decree and not _is_another_bill(run)):
            _check_numbers(run, lines)
            _check_headings(run)
        elif run is decree or _is_rival(run, bill):
            raise Refusal(
                _("The numbering of articles starts again at line %(line)s. Keep one bill a file.")
                % {"line": lines[max(run.openings[0].index, bill.openings[0].index)].number}
            )
    # A second bill gives no run at all if its only heading is damaged.
    tail = landmarks.last_part(lines[runs[-1].openings[-1].index :])
    if landmarks.BILL_LABEL.fullmatch(tail[0].text):
        check_preamble(tail, None)
    extents = tuple(_extent(run, lines) for run in (bill, decree) if run)
    return Split(bill.articles, decree.articles if decree else (), extents)


def two_columns() -> Refusal:
    return Refusal(
        _("The text is in two columns (testo a fronte). Import a version in a single column.")
    )


def _read_runs(lines: list[Line]) -> list[Run]:
    found = find_runs(lines)
    runs: list[Run] = []
    previous = -1
    for position, openings in enumerate(found, start=1):
        end = found[position][0].index if position < len(found) else len(lines)
        bodies = []
        for opening, following in zip(openings, [*openings[1:], None], strict=True):
            stop = following.index if following else end
            body = without_update_notes(lines[opening.index + 1 : stop])
            if opening.rest:
                body.insert(0, lines[opening.index]._replace(text=opening.rest))
            own = body if following else landmarks.without_back_matter(body)
            # No Capo can follow the last article of the file, so what looks like one is text.
            if following or end < len(lines):
                own = landmarks.without_divisions(own)
            bodies.append(own)
        articles = tuple(map(_article, openings, bodies, strict=True))
        above = lines[previous + 1 : openings[0].index]
        label = [line.text for line in landmarks.without_divisions(above)[-1:]]
        announced = any(landmarks.BILL_LABEL.fullmatch(text) for text in label)
        commentary = any(landmarks.COMMENTARY.match(line.text) for line in above)
        attached = bool(runs) and any(landmarks.opens_attachment(line.text) for line in above)
        runs.append(Run(articles, openings, above, bodies, announced, commentary, attached))
        previous = openings[-1].index
    return runs


def _article(opening: Opening, lines: Sequence[Line]) -> ParsedArticle:
    heading, text = split_heading(lines)
    number = within_limit(opening.number.label)
    return ParsedArticle(number, heading, split_commi(join_paragraphs(text)))


def _extent(run: Run, lines: list[Line]) -> tuple[int, int]:
    last = run.bodies[-1][-1] if run.bodies[-1] else lines[run.openings[-1].index]
    return lines[run.openings[0].index].number, last.number


def _check_numbers(run: Run, lines: list[Line]) -> None:
    seen = set()
    for opening in run.openings:
        if opening.number.label in seen:
            raise repeated_article(opening.number.label, lines[opening.index].number)
        seen.add(opening.number.label)


def _check_headings(run: Run) -> None:
    numbers = [opening.number for opening in run.openings]
    check_preamble(landmarks.last_part(run.above), numbers[0])
    for body, number, following in zip(run.bodies, numbers, [*numbers[1:], None], strict=True):
        check_article(body, number, following)


def _is_another_bill(run: Run) -> bool:
    """Whether `run` has a label or a cover of its own, and is not that cover's relazione."""
    enacts = run.has_numbered_commi() or not run.commentary
    return run.has_text() and (run.announced or (enacts and landmarks.has_cover(run.above)))


def _is_rival(run: Run, bill: Run) -> bool:
    """Whether leaving `run` out could drop articles, as nothing marks it as an aside."""
    first = run.openings[0]
    if first.index < bill.openings[0].index:
        enacts = run.has_numbered_commi() and not run.commentary
        return enacts or (_is_another_bill(run) and landmarks.has_cover(bill.above))
    unmarked = run.has_text() and first.part_from < bill.openings[-1].index
    return unmarked or _is_another_bill(run)
