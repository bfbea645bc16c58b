"""Pick the title out of the names, formulas and printer's marks of a cover."""

import re
from collections.abc import Sequence

from annotation.readers.splitting.landmarks import BILL_LABEL, DECREE
from annotation.readers.splitting.lines import PAGE_HEADER, RULE, Line
from annotation.readers.splitting.paragraphs import continues, is_unfinished, join_lines

COMMUNICATED = re.compile(r"comunicat[oa] alla presidenza", re.IGNORECASE)
PROPONENTS = re.compile(r"d(?:['’] ?|i )iniziativa|presentat[oa] da", re.IGNORECASE)
FORMULA = re.compile(
    r"(?:(?:comunicat|presentat|approvat|trasmess|modificat)[oa]|ministr[oi]|relat(?:ore|rice)"
    r"|(?:senato della repubblica|camera dei deputati)|\S{1,8} legislatura|legislatura \w+$"
    r"|testo (?:proposto|approvato|unificato|del decreto)|vigente al|bozz[ae]|elettronico$"
    r"|atto (?:senato|camera)|(?:disegno di legge |proposta di legge |ddl )?n\W{1,3}[0-9]+"
    r"|a\.? ?[sc]\W{0,3}(?:n\. ?)?[0-9]+)\b|\((?:v\.|GU)|\([0-9]{2}[A-Z][0-9]+\)",
    re.IGNORECASE,
)
# As the Gazzetta and Normattiva name an act, above its title.
ACT_NAME = re.compile(
    r"(?i:legge|decreto|regio decreto)[\w' -]{0,60}? [0-9]{1,2}[°º]? \w+ [0-9]{4} ?, ?n\. ?[0-9]+"
    r"(?: ?\(.{0,60}\))?[ .0-9]{0,4}"
)
LABEL = re.compile(rf"^(?:{BILL_LABEL.pattern}(?: recante:?|:)|titolo:|oggetto:) ", re.IGNORECASE)
EDITORIAL_CODE = re.compile(r" \([0-9]{2}[A-Z][0-9]+\)$")
WRAPPED_WIDTH = 90


def find_title(lines: Sequence[Line]) -> str:
    """The title usually follows the date, else "DISEGNO DI LEGGE", else it stands anywhere."""
    after_date = [i + 1 for i, line in enumerate(lines) if COMMUNICATED.match(line.text)]
    after_label = [i + 1 for i, line in enumerate(lines) if BILL_LABEL.fullmatch(line.text)]
    for start in (*after_date[:1], *after_label[:1], 0):
        if (first := _first_line(lines, start)) is not None:
            return EDITORIAL_CODE.sub("", LABEL.sub("", _title_from(lines[first:])))
    return ""


def _first_line(lines: Sequence[Line], start: int) -> int | None:
    among_names = False
    for index in range(start, len(lines)):
        text = lines[index].text
        if _is_formula(text):
            among_names = bool(PROPONENTS.match(text)) or (among_names and not RULE.fullmatch(text))
        elif text.lstrip('«“" ')[:1].isupper():
            in_capitals = 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))
            is_name = among_names and (in_capitals or is_unfinished(lines[index - 1].text))
            ends_formula = index > start and is_unfinished(lines[index - 1].text)
            if not (is_name or ends_formula):
                return index
    return None


def _title_from(lines: Sequence[Line]) -> str:
    title = [lines[0]]
    for line in lines[1:]:
        previous = title[-1]
        wrapped = previous.width < WRAPPED_WIDTH and not line.after_blank
        goes_on = continues(previous.text, line.text) or (wrapped and previous.text[-1] != ".")
        if not goes_on or (_is_formula(line.text) and not is_unfinished(previous.text)):
            break
        title.append(line)
    return join_lines([line.text for line in title])


def _is_formula(text: str) -> bool:
    return any(whole.fullmatch(text) for whole in (BILL_LABEL, ACT_NAME, PAGE_HEADER, RULE)) or any(
        start.match(text) for start in (PROPONENTS, FORMULA, DECREE)
    )
