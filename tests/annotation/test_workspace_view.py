import re

import pytest

from annotation.shortlists import current_shortlist
from annotation.units import Unit
from annotation.views import workspace
from tests.support import BILL, assigned, import_text, run_jobs

HTMX = {"HX-Request": "true"}


def why(client, unit, code, **fields):
    fields |= {"shortlist": current_shortlist(unit).pk, "code": code}
    return client.get(unit.get_absolute_url() + "why/", fields)


def test_progress_is_polled_until_the_shortlist_is_there(signed_in, bill, release):
    address = Unit(bill).get_absolute_url() + "suggestions/"
    bill.jobs.update(done=1, total=4)
    assert re.search(r'hx-trigger="every.*1 testi su 4', signed_in.get(address).text, re.S)

    run_jobs()

    page = signed_in.get(address).text
    assert "BIBLIOTECHE" in page and "every" not in page


def test_why_marks_the_exact_words_and_markup_stays_text(signed_in, release, code):
    bill = import_text(BILL.replace("è consultabile", "🙂 <script>x</script>")).bill
    run_jobs()

    page = why(signed_in, Unit(bill, bill.articles.first()), code["TELEMATICA"]).text

    assert re.findall(r"<mark[^>]*>(.*?)</mark>(.)", page) == [("telematica", ".")]
    assert "<script>" not in page and "&lt;script&gt;" in page


def test_why_keeps_the_ticked_commi(signed_in, unit, code):
    page = why(signed_in, unit, code["TELEMATICA"], comma=unit.article.commi.last().pk).text
    assert re.findall(r'data-number="(\d)" autocomplete="off" checked', page) == ["2"]


@pytest.mark.parametrize("query", ["code=1", "code=1&shortlist=x", "code=1&shortlist=" + "9" * 30])
def test_why_of_what_was_not_suggested_is_not_found(signed_in, unit, query):
    assert signed_in.get(f"{unit.get_absolute_url()}why/?{query}").status_code == 404


def test_a_page_with_an_older_text_is_reloaded_and_cannot_assign(signed_in, unit, version, code):
    import_text(BILL.replace("Il catalogo", "Ogni catalogo"))
    stale = {"text": unit.text_checksum, "version": version.pk, "add": code["TELEMATICA"]}

    assert why(signed_in, unit, code["TELEMATICA"], **stale)["HX-Refresh"] == "true"
    response = signed_in.post(unit.get_absolute_url() + "assign/", stale, headers=HTMX)
    assert (response.status_code, assigned()) == (422, set())


def test_a_cut_list_of_results_says_so_and_goes_on(signed_in, unit, monkeypatch):
    monkeypatch.setattr(workspace, "SEARCH_PAGE_SIZE", 2)
    first, second = (
        signed_in.get(unit.get_absolute_url() + "search/", {"q": "a", "page": page}).text
        for page in (1, 2)
    )
    assert re.search(r"2 di \d+: mostra altri", first) and "page=2" in first
    assert len(set(re.findall(r'data-code="(\d+)"', first + second))) == 4


def test_an_article_of_another_bill_is_not_found(signed_in, unit):
    other = import_text(BILL.replace("9100", "9101")).bill
    assert signed_in.get(f"/bills/{other.pk}/{unit.id}/").status_code == 404


@pytest.mark.parametrize(
    "wrong", [{"add": "nope"}, {"comma": "0"}, {"shortlist": "x"}, {"version": ""}, {"add": "\x00"}]
)
def test_a_wrong_write_is_refused_with_a_message(signed_in, unit, version, code, wrong):
    fields = {"version": version.pk, "add": code["TELEMATICA"]} | wrong
    response = signed_in.post(unit.get_absolute_url() + "assign/", fields, headers=HTMX)
    assert (response.status_code, assigned()) == (422, set())


def test_retry_queues_another_job(signed_in, bill):
    signed_in.post(Unit(bill).get_absolute_url() + "retry/")
    assert bill.jobs.count() == 2


def test_queries_do_not_grow_with_the_bill(signed_in, release, django_assert_max_num_queries):
    bill = import_text(BILL + "".join(f"Art. {n}.\n1. Testo.\n" for n in range(4, 60))).bill
    run_jobs()
    for unit in (Unit(bill), Unit(bill, bill.articles.first())):
        with django_assert_max_num_queries(17):
            assert "Art. 59" in signed_in.get(unit.get_absolute_url()).text


def test_why_names_a_reason_outside_the_text_and_highlights_nothing(signed_in, unit, code):
    reasons = {"code": code["APICOLTURA"], "evidence": [], "elsewhere": ["title", "precedent"]}
    precedent = {"excerpt": "Norme sulle <api>", "codes": [code["APICOLTURA"], code["TELEGRAFI"]]}
    unit.bill.shortlists.update(suggestions=[reasons], precedents=[precedent])

    answer = why(signed_in, unit, code["APICOLTURA"]).text
    page = signed_in.get(unit.get_absolute_url()).text

    assert "<mark" not in answer
    assert "titolo del disegno di legge" in answer and "Norme sulle &lt;api&gt;" in answer
    assert "Norme sulle &lt;api&gt;" in page and code["TELEGRAFI"] not in page
