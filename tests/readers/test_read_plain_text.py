import datetime

import pytest

from annotation.readers import read_bill
from annotation.readers.parsed import ParsedBill
from thesaurus.errors import Refusal

FIRST = "Art. 1.\n(Finalità)\n1. È istituito il parco.\n2. Il parco è pubblico.\n"
SECOND = "Art. 2.\n(Entrata in vigore)\n1. La legge entra in vigore subito.\n"
AMENDING = "Art. 1.\n1. Dopo l'articolo 1 della legge sono inseriti i seguenti:\n"


def read(text: str) -> ParsedBill:
    return read_bill("bill.txt", text.encode())


def outline(text: str) -> dict[str, list[str]]:
    return {a.number: [comma.number for comma in a.commi] for a in read(text).articles}


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("Art. 2-bis.", "2-bis"),
        ("Articolo 2 bis", "2-bis"),
        ("ART. 2BIS", "2-bis"),
        ("Art.2 – ter", "2-ter"),
        ("Art. 2-terdecies.", "2-terdecies"),
        ("Art. 2-vicies semel.", "2-vicies-semel"),
        ("Art. 2-bis.1.", "2-bis.1"),
        ("art. 2", "2"),
    ],
)
def test_article_numbers_get_one_spelling(line: str, number: str) -> None:
    assert list(outline(f"{FIRST}{line}\n1. Testo.")) == ["1", number]


def test_a_sole_article_is_number_one() -> None:
    assert outline("Articolo unico\nLa legge è abrogata.") == {"1": ["1"]}


@pytest.mark.parametrize(
    "start",
    [
        "Art. 1.\n(Tutela del mare)\n",
        "Art. 1.\n(Tutela del\n\nmare).\n",
        "Art. 1 (Tutela del mare)\n",
        "Art. 1. – (Tutela del mare). – ",
        "Art. 1 - Tutela del mare\n",
        "Articolo 1\nTutela del\nmare\n",
    ],
)
@pytest.mark.parametrize("text", ["1. Il mare è protetto.", "Il mare è protetto."])
def test_a_heading_is_found_wherever_it_is_printed(start: str, text: str) -> None:
    (article,) = read(start + text).articles
    assert (article.heading, [comma.text for comma in article.commi]) == ("Tutela del mare", [text])


def test_a_heading_keeps_the_parenthesis_of_a_letter() -> None:
    (article,) = read("Art. 1.\n(Modifica alla lettera a) del comma 2)\n1. Testo.").articles
    assert article.heading == "Modifica alla lettera a) del comma 2"


def test_unnumbered_commi_are_counted_and_keep_their_points() -> None:
    text = "Art. 1\nSono protetti:\na) i fiumi;\nb) i laghi.\nLa caccia è vietata."
    (article,) = read(text).articles
    assert [(comma.number, comma.text) for comma in article.commi] == [
        ("1", "Sono protetti:\na) i fiumi;\nb) i laghi."),
        ("2", "La caccia è vietata."),
    ]


def test_commi_can_be_inserted_or_skipped() -> None:
    text = "Art. 1\n01. Uno.\n1. Due.\n1-bis. Tre.\n3. Quattro."
    assert outline(text) == {"1": ["01", "1", "1-bis", "3"]}


def test_a_division_heading_belongs_to_no_article() -> None:
    text = f"Capo I\nPRINCIPI\n{FIRST}TITOLO II\nNORME FINALI\nCapo II - Efficacia\n{SECOND}"
    assert read(text).articles == read(FIRST + SECOND).articles


@pytest.mark.parametrize("marks", ["«»", "“”", '""'])
def test_quoted_articles_and_commi_are_text(marks: str) -> None:
    quoted = f"{marks[0]}Art. 1-bis.\n1. Uno.\n2. Due.\nArt. 2.\n1. Tre{marks[1]}."
    text = f"{AMENDING}{quoted}\n2. Altro.\n{SECOND}"
    assert outline(text) == {"1": ["1", "2"], "2": ["1"]}
    assert read(text).articles[0].commi[0].text.endswith(quoted)


@pytest.mark.parametrize(
    "quoted",
    [
        "«Art. 7. – 1. Uno.\nArt. 8. – 1. Due.",
        "«Art. 7.\n1. Uno.\nArt. 8.\n1. Due.",
        "Art. 7.\n1. Uno».",
    ],
)
def test_an_unbalanced_quote_hides_and_adds_no_article(quoted: str) -> None:
    assert list(outline(f"{AMENDING}{quoted}\n{SECOND}")) == ["1", "2"]


def test_two_stray_marks_do_not_hide_the_articles_between_them() -> None:
    text = f"{AMENDING}«Art. 7. – Uno.\nArt. 2.\n1. Due».\nArt. 3.\n1. Tre."
    assert list(outline(text)) == ["1", "2", "3"]


@pytest.mark.parametrize(
    "before",
    [
        "INDICE\nArt. 1. (Finalità) ..... 3\nArt. 2. (Entrata in vigore) ..... 4\n",
        "Art. 1 - Finalità\nArt. 2 - Entrata in vigore\n",
        "RELAZIONE\nArt. 1\nSi istituisce il «parco.\nArt. 2\nSi fissa la data.\n",
        "Onorevoli Senatori. – Ecco.\nArticolo 2\nSi fissa la data.\nDISEGNO DI LEGGE\n",
    ],
)
def test_an_index_or_a_relazione_gives_no_articles(before: str) -> None:
    assert read(before + FIRST + SECOND).articles == read(FIRST + SECOND).articles


@pytest.mark.parametrize(
    "after", ["IL PRESIDENTE", "Allegato A\nArticolo 1\nLe parti si accordano.", "2"]
)
def test_what_follows_the_last_article_is_left_out(after: str) -> None:
    assert read(FIRST + SECOND + after).articles == read(FIRST + SECOND).articles


def test_a_table_between_commi_stays_in_the_article() -> None:
    (article,) = read("Art. 1\n1. Uno.\nTabella A\n10\n20\n2. Due.").articles
    assert [comma.text for comma in article.commi] == ["1. Uno.\nTabella A\n10\n20", "2. Due."]


def test_a_decree_follows_its_conversion_article() -> None:
    conversion = "1. È convertito in legge il decreto-legge 3 marzo 2021, n. 9."
    decree = "Decreto-legge 3 marzo 2021, n. 9\nEmana il seguente decreto-legge:\n"
    bill = read(f"Art. 1.\n{conversion}\n{decree}{FIRST}{SECOND}")
    assert [comma.text for article in bill.articles for comma in article.commi] == [conversion]
    assert bill.decree_articles == read(FIRST + SECOND).articles


@pytest.mark.parametrize(
    ("text", "label"), [("È convertito in legge il decreto.", ""), ("È ratificato.", "Allegato\n")]
)
def test_unnumbered_commi_do_not_lose_to_an_attachment(text: str, label: str) -> None:
    (article,) = read(f"Articolo unico\n{text}\n{label}{FIRST}{SECOND}").articles
    assert [comma.text for comma in article.commi] == [text]


def test_wrapped_lines_are_joined_across_page_headers() -> None:
    text = (
        "ART. 1.\n1. Il coordina-\nmento previsto dal decreto-\n\nAtti Parlamentari\n— 2 —\n"
        "Camera dei Deputati\nlegge è svolto ai sensi del comma\n2. Nulla è dovuto.\n2. Fine."
    )
    assert [comma.text for comma in read(text).articles[0].commi] == [
        "1. Il coordinamento previsto dal decreto-legge è svolto ai sensi del comma 2. "
        "Nulla è dovuto.",
        "2. Fine.",
    ]


def test_a_wrapped_reference_is_not_an_article() -> None:
    text = f"Art. 1.\n1. Si applica il citato\narticolo 2.\nArticolo 5, comma 1, resta.\n{SECOND}"
    assert list(outline(text)) == ["1", "2"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_cover_is_read(newline: str, encoding: str) -> None:
    cover = (
        "SENATO DELLA REPUBBLICA\n---- XIX LEGISLATURA ----\nN. 12-bis\nDISEGNO DI LEGGE\n"
        "d’iniziativa del Governo\nCOMUNICATO ALLA PRESIDENZA IL 1° MARZO 2023\n\n"
        "Istituzione del Parco\nNazionale del mare\n\nOnorevoli Senatori. – Ecco.\n"
    )
    bill = read_bill("bill.txt", (cover + FIRST).replace("\n", newline).encode(encoding))
    assert (bill.number, bill.chamber, bill.legislature) == ("12-bis", "S", 19)
    assert bill.date == datetime.date(2023, 3, 1)
    assert bill.title == "Istituzione del Parco Nazionale del mare"


def test_a_cover_without_a_title_gives_none() -> None:
    bill = read(f"A.C. 77-A\nTesto proposto dalla Commissione\n{FIRST}")
    assert (bill.number, bill.chamber, bill.title) == ("77-A", "C", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Una lettera qualsiasi.", "No article was found"),
        ("Art. 1.\nArt. 2.", "No article was found"),
        (FIRST + SECOND + SECOND, "Article 2 appears a second time at line 8"),
        (FIRST + SECOND + FIRST, "starts again at line 8"),
        ("Art. 1.\tArt. 1.\n1. Testo.\tIdentico.", "two columns"),
    ],
)
def test_a_text_that_is_not_one_bill_is_refused(text: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        read(text)
