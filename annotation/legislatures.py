"""The Senate's Akoma Ntoso has a date but no legislature."""

from datetime import date

FIRST_SITTINGS = {
    13: date(1996, 5, 9),
    14: date(2001, 5, 30),
    15: date(2006, 4, 28),
    16: date(2008, 4, 29),
    17: date(2013, 3, 15),
    18: date(2018, 3, 23),
    19: date(2022, 10, 13),
}
# Five years on (Constitution, article 60). After that the table cannot tell.
KNOWN_UNTIL = date(2027, 10, 13)


def legislature_on(day: date | None) -> int | None:
    if day is None or day >= KNOWN_UNTIL:
        return None
    return max((number for number, start in FIRST_SITTINGS.items() if start <= day), default=None)
