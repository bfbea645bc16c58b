import random
import re
from datetime import date

import pytest

from annotation import decisions, importing
from annotation.classification import classification_of
from annotation.corrections import toggle_decree
from annotation.legislatures import legislature_on
from annotation.models import Article, Assignment, Bill, Comma, SuggestionJob
from annotation.readers import read_bill
from annotation.units import Unit
from tests.support import BILL, assigned, import_text, step


def test_articles_and_commi_are_stored_in_order(bill):
    article = bill.articles.first()

    assert (bill.legislature, str(bill)) == (19, "S. 9100")
    assert [each.number for each in bill.articles.all()] == ["1", "2", "3"]
    assert article.text.startswith("(Catalogo delle biblioteche)\n1. Il catalogo")
    assert [article.text[comma.start : comma.end] for comma in article.commi.all()] == [
        "1. Il catalogo delle biblioteche è consultabile per via telematica.",
        "2. I telegrafi restano in servizio per la pubblicità degli atti.",
    ]


def test_the_same_text_again_changes_nothing(bill):
    assert import_text(BILL.replace("\n", "\r\n")).outcome == "unchanged"
    assert (bill.versions.count(), SuggestionJob.objects.count()) == (1, 1)


def test_a_changed_text_is_a_new_version_and_the_old_one_is_kept(bill):
    assert import_text(BILL.replace("I comuni", "Le regioni")).bill == bill

    assert "Le regioni" in bill.articles.get(number="2").text
    assert "I comuni" in str(bill.versions.order_by("pk").first().content)


def test_setup_does_not_put_an_old_file_over_a_newer_text(bill):
    assert import_text(BILL.replace("I comuni", "Le regioni"), update=False).outcome == "unchanged"


@pytest.mark.parametrize(
    "cover",
    [
        "XVIII LEGISLATURA\nN. 9100",
        "N. 9100",
        "XIX LEGISLATURA",
        "CAMERA DEI DEPUTATI\nXIX LEGISLATURA\nN. 9100",
    ],
)
def test_a_file_that_may_be_another_bill_overwrites_nothing(bill, cover):
    text = BILL.replace("XIX LEGISLATURA\nN. 9100", cover).replace("I comuni", "Le regioni")
    assert import_text(text).outcome == "new"
    assert import_text(text).outcome == "unchanged"


def test_a_failure_half_way_stores_nothing(db, monkeypatch):
    monkeypatch.setattr(importing.jobs, "request_shortlists", lambda bill: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_text(BILL)
    assert not Bill.objects.exists() and not Article.objects.exists()


@pytest.mark.parametrize(
    ("day", "legislature"),
    [
        (date(2022, 10, 12), 18),
        (date(2022, 10, 13), 19),
        (date(202, 1, 1), None),
        (date(2030, 1, 1), None),
    ],
)
def test_a_date_gives_the_legislature_only_where_it_is_known(day, legislature):
    assert legislature_on(day) == legislature


def test_decisions_follow_their_words_when_numbers_shift(unit, user, code):
    second = Unit(unit.bill, unit.bill.articles.get(number="2"))
    decisions.assign(second, code["PISTE CICLABILI"], "searched", step(user, second))
    decisions.assign(
        unit, code["TELEMATICA"], "searched", step(user, unit), [unit.article.commi.last()]
    )

    longer = BILL.replace("Art. 3.", "Art. 4.").replace("Art. 2.", "Art. 2.\n1. Nuovo.\nArt. 3.")
    import_text(longer.replace("2. I telegrafi", "2. Un comma nuovo.\n3. I telegrafi"))

    assert assigned() == {("PISTE CICLABILI", "3", None), ("TELEMATICA", "1", "3")}
    assert [a.number for a in unit.bill.articles.filter(needs_check=True)] == ["1", "2"]


@pytest.mark.parametrize("heading", ["Catalogo delle biblioteche", "Un altro nome"])
def test_decisions_follow_an_article_that_is_both_moved_and_edited(unit, user, code, heading):
    last_comma = [unit.article.commi.last()]
    decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit), last_comma)

    shifted = re.sub(r"Art\. (\d)", lambda number: f"Art. {int(number[1]) + 1}", BILL)
    shifted = shifted.replace("Art. 2.", "Art. 1.\n(Scuola)\n1. Nuovo.\n2. Altro.\nArt. 2.")
    edited = shifted.replace("2. I telegrafi", "2. Un comma nuovo.\n3. I telegrafi")
    import_text(edited.replace("Catalogo delle biblioteche", heading))

    assert assigned() == {("TELEMATICA", "2", "3")}
    assert [a.number for a in unit.bill.articles.filter(needs_check=True)] == ["1", "2"]


def test_a_file_cut_short_is_undone_by_importing_the_whole_one(unit, user, code):
    last = Unit(unit.bill, unit.bill.articles.last())
    decisions.assign(last, code["TELEMATICA"], "searched", step(user, last))

    import_text(BILL.split("Art. 2.")[0])
    assert classification_of(unit.bill)[0].places == "3 (soppresso)"
    import_text(BILL)

    assert classification_of(unit.bill)[0].places == "3"
    assert unit.bill.articles.count() == 3


def test_a_changed_title_asks_for_a_check_until_someone_has_looked(signed_in, bill, user, code):
    decisions.assign(Unit(bill), code["BIBLIOTECHE"], "searched", step(user, Unit(bill)))
    renamed = Unit(import_text(BILL.replace("di biblioteche e ", "")).bill)
    address = renamed.get_absolute_url() + "checked/"

    signed_in.post(address, {"text": Unit(bill).text_checksum})
    assert "Da verificare" in signed_in.get("/").text
    signed_in.post(address, {"text": renamed.text_checksum})
    assert "Da verificare" not in signed_in.get("/").text


SENTENCES = [
    "La caccia è vietata nei parchi.",
    "Il Governo vigila sui porti.",
    "Le regioni pagano ogni spesa.",
    "I treni viaggiano di notte.",
    "Gli aerei sorvolano il mare.",
]


def made_of(*articles):
    lines = ["XIX LEGISLATURA", "N. 7"]
    for number, commi in enumerate(articles, 1):
        lines += [f"Art. {number}.", *(f"{at}. {text}" for at, text in enumerate(commi, 1))]
    return "\n".join(lines)


def index_commi(bill, user, codes):
    for comma, each in zip(Comma.objects.filter(article__bill=bill), codes, strict=False):
        unit = Unit(bill, comma.article)
        decisions.assign(unit, each, "searched", step(user, unit), [comma])


def indexed_words():
    return {
        each.descriptor_id: (each.comma.text[3:], each.comma.article == each.article)
        for each in Assignment.objects.filter(comma__withdrawn=False)
    }


@pytest.mark.parametrize("seed", range(8))
def test_a_descriptor_is_on_its_own_words_whatever_texts_come_between(version, user, code, seed):
    chance, first = random.Random(seed), made_of(SENTENCES[:3])
    index_commi(import_text(first).bill, user, code.values())
    original = indexed_words()
    for _ in range(4):
        texts = chance.sample(SENTENCES, chance.randint(2, 5))
        cut = chance.randint(1, len(texts))
        import_text(made_of(*filter(None, (texts[:cut], texts[cut:]))))
        assert indexed_words() == {key: each for key, each in original.items() if each[0] in texts}
    import_text(first)
    assert indexed_words() == original and len(original) == 3


def test_edited_commi_are_followed_past_an_inserted_one(version, user, code):
    index_commi(import_text(made_of(SENTENCES[:3])).bill, user, code.values())
    edited = [text.replace(".", " sempre.") for text in SENTENCES[:3]]
    import_text(made_of([SENTENCES[4], *edited]))
    assert [indexed_words()[each][0] for each in list(code.values())[:3]] == edited


def test_a_step_on_a_comma_that_has_moved_is_not_offered_for_undo(version, user, code):
    bill = import_text(made_of(SENTENCES[:2])).bill
    index_commi(bill, user, code.values())
    import_text(made_of(SENTENCES[:1], SENTENCES[1:2]))
    assert [each.comma.text for each in decisions.undoable(bill, user)] == [f"1. {SENTENCES[0]}"]


def test_other_line_breaks_quotes_or_zeros_make_no_new_text(version):
    import_text(made_of(["L’ente «Parco» cura:\na) i boschi."]))
    again = made_of(['L\'ente "Parco" cura: a) i boschi.']).replace("N. 7", "N. 007")
    assert import_text(again).outcome == "unchanged"


def test_an_article_that_turns_out_to_be_the_decrees_keeps_its_descriptors(bill, user, code):
    last = Unit(bill, bill.articles.last())
    decisions.assign(last, code["TELEMATICA"], "searched", step(user, last))
    importing.import_bill(toggle_decree(read_bill("", BILL.encode()), 2), "bill.txt")
    assert classification_of(bill)[0].places == "3" and bill.articles.last().in_decree
