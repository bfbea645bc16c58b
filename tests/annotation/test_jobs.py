import pytest
from django.utils import timezone

from annotation import jobs
from annotation.models import Shortlist, SuggestionJob
from annotation.shortlists import current_shortlist
from annotation.units import Unit, units_of
from inference.model import Model
from tests.support import BILL, import_text, run_jobs


def test_a_job_stores_a_shortlist_with_suggestion_the_bill_and_each_article(unit, code):
    job = unit.bill.jobs.get()
    ((start, end),) = current_shortlist(unit).suggestion(code["TELEMATICA"])["evidence"]

    assert (job.state, job.done, job.total) == ("done", 4, 4)
    assert all(current_shortlist(each).suggestions for each in units_of(unit.bill))
    assert unit.article.text[start:end] == "telematica"


def test_a_job_that_is_delivered_or_requested_twice_stores_nothing_more(unit):
    jobs.make_shortlists(unit.bill.jobs.get().pk)
    jobs.request_shortlists(unit.bill)
    run_jobs()
    assert Shortlist.objects.count() == 4


def test_suggestion_an_older_text_is_never_shown(unit):
    import_text(BILL.replace("Il catalogo", "Ogni catalogo"))
    changed = Unit(unit.bill, unit.bill.articles.first())

    assert current_shortlist(changed) is None
    run_jobs()
    assert current_shortlist(changed) is not None


def test_a_job_whose_worker_died_says_so_and_can_be_taken_over(bill, release):
    bill.jobs.update(state="running", heartbeat=timezone.now())
    jobs.make_shortlists(bill.jobs.get().pk)
    assert jobs.problem_of(bill.jobs.get()) is None
    assert not Shortlist.objects.exists()

    bill.jobs.update(heartbeat=timezone.now() - 2 * jobs.STALLED_AFTER)
    assert jobs.problem_of(bill.jobs.get()) == "no_worker"
    jobs.make_shortlists(bill.jobs.get().pk)
    assert Shortlist.objects.count() == 4


def test_waiting_behind_other_bills_is_not_a_problem(bill):
    bill.jobs.update(created_at=timezone.now() - 2 * jobs.UNANSWERED_AFTER)
    waiting = bill.jobs.get()
    SuggestionJob.objects.create(bill=bill, state="running", heartbeat=timezone.now())
    assert jobs.problem_of(waiting) is None


def test_a_damaged_model_is_reported(bill, release):
    (release.folder / "tfidf.json").write_text("{}")
    run_jobs()
    job = bill.jobs.get()
    assert (job.problem, "tfidf.json is damaged" in job.detail) == ("unreadable_model", True)


def test_a_crash_in_the_model_ends_the_job(bill, release, monkeypatch):
    monkeypatch.setattr(Model, "suggest", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_jobs()
    assert jobs.problem_of(bill.jobs.get()) == "error"
