"""The numbers that Word and browsers print before the items of a list."""

from string import ascii_lowercase

ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
LARGEST_IN_LETTERS = 999
BULLET = "–"


def printed_count(count: int, style: str) -> str:
    """`style` is how the first item is numbered: 1, 01, a, A, i or I."""
    if style.isdigit() or not 0 < count <= LARGEST_IN_LETTERS:
        return str(count).zfill(len(style))
    if style in "aA":
        repeats, letter = divmod(count - 1, len(ascii_lowercase))
        printed = ascii_lowercase[letter] * (repeats + 1)
    else:
        printed = ""
        for value, letters in ROMAN:
            times, count = divmod(count, value)
            printed += letters * times
    return printed.upper() if style.isupper() else printed


def whole_number(value: str | None, default: int) -> int:
    digits = (value or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else default
