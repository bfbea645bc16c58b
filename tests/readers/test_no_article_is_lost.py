import pytest

from annotation.readers import read_bill
from thesaurus.errors import Refusal

COVER = "SENATO DELLA REPUBBLICA\nXIX LEGISLATURA\nN. 5\nDISEGNO DI LEGGE\nTutela dei laghi\n"
ADDRESS = "Onorevoli Senatori. – I laghi soffrono.\n"
NUMBERED = "(Tutela)\n1. Il lago è protetto.\n2. La pesca è vietata.\n"
UNNUMBERED = "Il lago è protetto.\nLa pesca è vietata.\n"
CONVERSION = "Art. 1.\n1. È convertito in legge il decreto-legge 3 marzo 2021, n. 9.\n"


def articles(*numbers: int, body: str = NUMBERED) -> str:
    return "".join(f"Art. {number}.\n{body}" for number in numbers)


def numbers(text: str) -> list[str]:
    return [article.number for article in read_bill("bill.txt", text.encode()).articles]


def assert_refused_at(before: str, after: str) -> None:
    line = before.count("\n") + 1
    with pytest.raises(Refusal, match=f"seems to start at line {line},"):
        numbers(before + after)


@pytest.mark.parametrize("body", [NUMBERED, UNNUMBERED])
@pytest.mark.parametrize("damaged", [1, 2, 3])
@pytest.mark.parametrize(
    "heading", ["**Art. {}.**", "## Articolo {}", "Atr. {}.", "Aticolo {}", "Art. l.", "Art. II."]
)
def test_a_damaged_heading_is_refused(heading: str, damaged: int, body: str) -> None:
    assert_refused_at(
        COVER + articles(*range(1, damaged), body=body),
        f"{heading.format(damaged)}\n{body}{articles(*range(damaged + 1, 4), body=body)}",
    )


@pytest.mark.parametrize("after", ["", articles(3)])
@pytest.mark.parametrize(
    "start",
    [
        "3. Il sindaco vigila. Art. 2. (Sanzioni)\nLa multa è dovuta.\n",
        "(Sanzioni)\n1. La multa è dovuta.\n",
        "1. La multa è dovuta.\n",
        "**Art. 1-bis.**\nLa multa è dovuta.\n",
    ],
)
def test_an_article_is_not_merged_into_the_previous_one(start: str, after: str) -> None:
    assert_refused_at(articles(1), start + after)


@pytest.mark.parametrize("start", ["Sanzioni\nLa multa è dovuta dal pescatore.\n", "1. Si paga.\n"])
def test_a_gap_after_unnumbered_commi_shows_a_deleted_heading(start: str) -> None:
    assert_refused_at(articles(1, body=UNNUMBERED), start + articles(3))


def test_an_inserted_article_leaves_no_gap_but_is_noticed() -> None:
    assert_refused_at(articles(1), f"Atr. 1-bis.\n{NUMBERED}{articles(2)}")


def test_commi_before_the_first_article_are_not_dropped() -> None:
    assert_refused_at(COVER, f"1. Il lago è protetto.\n{articles(2)}")


def test_the_articles_of_a_decree_are_checked_too() -> None:
    assert_refused_at(f"{CONVERSION}DECRETO-LEGGE\n{articles(1)}", f"Atr. 2.\n{NUMBERED}")


def test_a_second_bill_with_no_readable_heading_is_not_dropped() -> None:
    assert_refused_at(COVER + articles(1, 2) + COVER, f"Art. l.\n{NUMBERED}")


@pytest.mark.parametrize("body", [NUMBERED, UNNUMBERED])
def test_suppressed_or_excerpted_articles_leave_a_harmless_gap(body: str) -> None:
    assert numbers(COVER + articles(3, 4, 9, body=body)) == ["3", "4", "9"]


@pytest.mark.parametrize("after", [(), (3,)])
@pytest.mark.parametrize(
    "text",
    [
        "3. Sono vietati:\n1. Reti;\n2. Esche.\n",
        "3. Si applica l'art. 2. Il resto è abrogato.\n",
        "3. Il testo è il seguente:\n«Art. 2.\n(Reti)\n1. Le reti sono vietate».\n",
        "3. Il testo è il seguente: «Capo I. Art. 2. (Reti) 1. Le reti sono vietate».\n",
    ],
)
def test_lists_references_and_quotations_are_text(text: str, after: tuple[int, ...]) -> None:
    assert len(numbers(articles(1) + text + articles(*after))) == 1 + len(after)


@pytest.mark.parametrize(
    "first",
    [
        COVER + articles(1, 2),
        COVER + articles(1, 2, body=UNNUMBERED),
        COVER + ADDRESS + articles(1, 2),
        f"{COVER}{articles(1)}Allegato A\n{articles(1, 2)}",
        COVER + CONVERSION,
        f"{COVER}{CONVERSION}DECRETO-LEGGE\n{articles(1, 2)}",
    ],
)
@pytest.mark.parametrize("cover", [COVER, COVER + ADDRESS, f"{COVER}{ADDRESS}DISEGNO DI LEGGE\n"])
def test_two_bills_in_one_file_are_refused(first: str, cover: str) -> None:
    with pytest.raises(Refusal, match="starts again at line"):
        numbers(first + cover + articles(1, 2))


@pytest.mark.parametrize("part", ["RELAZIONE TECNICA\n", "NOTE\n", ADDRESS])
def test_a_commentary_after_the_bill_is_not_a_second_bill(part: str) -> None:
    assert numbers(COVER + articles(1) + part + articles(1, 2, body=UNNUMBERED)) == ["1"]
