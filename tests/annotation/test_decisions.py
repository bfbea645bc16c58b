from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotation import decisions
from annotation.models import Assignment, Decision
from annotation.units import Unit
from tests.support import BILL, assigned, import_text, revise, step
from thesaurus.errors import Refusal


@pytest.fixture
def add(unit, user, code):
    def add(label, by=user, commi=()):
        taken = step(by, unit)
        decisions.assign(unit, code[label], "searched", taken, commi)
        return taken

    return add


def undo_last(unit, user):
    decisions.undo(unit.bill, decisions.undoable(unit.bill, user).first().step, step(user, unit))


def test_a_removal_stays_in_the_history(unit, user, add):
    add("TELEMATICA")
    decisions.remove(unit, Assignment.objects.get().pk, step(user, unit))

    assert assigned() == set()
    assert [each.action for each in Decision.objects.order_by("pk")] == ["assigned", "removed"]


def test_assigning_twice_is_one_decision(add):
    add("TELEMATICA")
    add("TELEMATICA")
    assert Decision.objects.count() == 1


def test_a_step_sent_again_does_not_bring_back_what_was_removed(unit, colleague, add, code):
    first = add("TELEMATICA")
    decisions.remove(unit, Assignment.objects.get().pk, step(colleague, unit))
    decisions.assign(unit, code["TELEMATICA"], "searched", first)
    assert assigned() == set()


def test_a_stale_page_cannot_remove_a_newer_assignment(unit, user, colleague, add):
    add("TELEMATICA")
    stale = Assignment.objects.get().pk
    decisions.remove(unit, stale, step(colleague, unit))
    add("TELEMATICA", by=colleague)

    decisions.remove(unit, stale, step(user, unit))

    assert assigned() == {("TELEMATICA", "1", None)}


def test_only_a_suggestion_can_be_recorded_as_confirmed(unit, user, code):
    with pytest.raises(Refusal):
        decisions.assign(unit, code["TELEGRAFI"], "confirmed", step(user, unit))
    with pytest.raises(Refusal, match="suggerimenti"):
        decisions.assign(
            Unit(unit.bill), code["APICOLTURA"], "confirmed", decisions.Step(user, None)
        )


def test_undo_walks_back_one_click_at_a_time(unit, user, add):
    add("BIBLIOTECHE")
    add("TELEMATICA", commi=list(unit.article.commi.all()))
    decisions.remove(unit, Assignment.objects.get(comma=None).pk, step(user, unit))

    remaining = []
    for _ in range(3):
        undo_last(unit, user)
        remaining.append(len(assigned()))

    assert remaining == [3, 1, 0]
    assert not decisions.undoable(unit.bill, user).exists()


def test_undo_never_touches_what_someone_else_did(unit, user, colleague, add):
    mine = add("TELEMATICA")
    decisions.remove(unit, Assignment.objects.get().pk, step(colleague, unit))
    theirs = add("TELEMATICA", by=colleague)

    for earlier in (mine, theirs):
        with pytest.raises(Refusal):
            decisions.undo(unit.bill, earlier.id, step(user, unit))
    assert assigned() == {("TELEMATICA", "1", None)}


def test_undo_does_not_reassign_a_deprecated_descriptor(unit, user, add, code):
    add("TELEMATICA")
    decisions.remove(unit, Assignment.objects.get().pk, step(user, unit))
    revise(code["TELEMATICA"], deprecated=True)
    assert not decisions.undoable(unit.bill, user).exists()


@pytest.mark.django_db(transaction=True)
def test_eight_people_writing_during_an_import_lose_nothing(unit, user, concepts):
    codes = [concept.code for concept in concepts if concept.suggestible][:20]

    def work(worker):
        try:
            if worker == 0:
                articles = "".join(f"Art. {n}.\n1. Testo.\n" for n in range(4, 500))
                import_text(BILL + articles)
            else:
                for each in codes:  # everyone the same ones, so that they collide
                    decisions.assign(unit, each, "searched", step(user, unit))
        finally:
            connection.close()

    with ThreadPoolExecutor(9) as pool:
        list(pool.map(work, range(9)))

    assert Assignment.objects.count() == Decision.objects.count() == 20
    assert unit.bill.articles.count() == 499
