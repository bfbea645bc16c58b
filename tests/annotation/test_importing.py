from datetime import date

import pytest

from annotation import importing
from annotation.legislatures import legislature_on
from annotation.models import Article, Bill, SuggestionJob
from tests.support import BILL, import_text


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
