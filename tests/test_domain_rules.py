"""The ten rules of docs/architecture.md."""

import re
from dataclasses import replace

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotation import decisions, jobs
from annotation.models import Assignment, Decision, Shortlist
from annotation.shortlists import current_shortlist
from annotation.units import Unit
from inference import releases
from inference.rankers.base import TrainingOptions
from tests.support import BILL, assigned, import_text, revise, run_jobs, step
from thesaurus import versions
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.models import Descriptor


def page(client, unit, fragment=""):
    return client.get(unit.get_absolute_url() + fragment).text


def suggested(client, unit):
    return re.findall(r'name="confirm" value="(\d+)"', page(client, unit))


def test_1_only_a_person_assigns(signed_in, unit, version, code):
    assert suggested(signed_in, unit)
    assert not Assignment.objects.exists()
    assert not re.search(r"data-chosen| checked[ >]", page(signed_in, unit))
    with pytest.raises(IntegrityError), transaction.atomic():
        decisions.assign(unit, code["TELEMATICA"], "searched", decisions.Step(None, version))


def test_2_no_probability_is_stored_or_sent(signed_in, unit, code):
    shortlist = current_shortlist(unit)
    why = page(signed_in, unit, f"why/?shortlist={shortlist.pk}&code={code['TELEMATICA']}")

    assert "<mark" in why
    assert {key for item in shortlist.suggestions for key in item} == {
        "code",
        "evidence",
        "elsewhere",
    }
    for html in (page(signed_in, unit), page(signed_in, unit, "suggestions/"), why):
        assert not re.search(r"\d[.,]\d+|\d ?%|\de-\d", html)


def test_3_a_descriptor_is_never_deleted(version, concepts, code):
    unrelated = next(
        c
        for c in concepts
        if c.suggestible
        and not c.related
        and c.broader
        and all(other.broader != c.code for other in concepts)
    )
    with pytest.raises(Refusal):
        Descriptor.objects.get(code=unrelated.code).delete()
    with pytest.raises(Refusal):
        Descriptor.objects.all().delete()

    versions.publish([concept for concept in concepts if concept != unrelated], "shorter")

    assert Descriptor.objects.get(code=unrelated.code).deprecated


def test_3_a_renamed_descriptor_keeps_its_assignments(unit, user, code):
    decisions.assign(unit, code["TELEMATICA"], "confirmed", step(user, unit))
    revise(code["TELEMATICA"], label="RETI TELEMATICHE")
    assert assigned() == {("RETI TELEMATICHE", "1", None)}


def test_4_a_deprecated_descriptor_is_not_suggested_though_the_text_names_it(unit, code):
    assert "telegrafi" in unit.text.text
    assert current_shortlist(unit).suggestion(code["TELEGRAFI"]) is None


def test_4_deprecation_stops_new_assignments_and_keeps_old_ones(signed_in, unit, user, code):
    decisions.assign(unit, code["TELEMATICA"], "confirmed", step(user, unit))
    assert code["TELEMATICA"] in suggested(signed_in, unit)

    version = revise(code["TELEMATICA"], deprecated=True)
    response = signed_in.post(
        Unit(unit.bill).get_absolute_url() + "assign/",
        {"add": code["TELEMATICA"], "version": version.pk},
        headers={"HX-Request": "true"},
    )

    assert (response.status_code, "deprecato" in response.text) == (422, True)
    assert code["TELEMATICA"] not in suggested(signed_in, unit)
    assert code["TELEMATICA"] not in page(signed_in, unit, "search/?q=telematica")
    assert assigned() == {("TELEMATICA", "1", None)}


def test_5_a_grouping_node_is_picked_only_by_hand_with_its_note(signed_in, unit, user, code):
    revise(code["TELEMATICA"], note="Nodo DA NON  USARE.")
    jobs.refresh_shortlists()
    run_jobs()

    assert current_shortlist(unit).suggestion(code["TELEMATICA"]) is None
    assert "Nodo DA NON  USARE." in page(signed_in, unit, "search/?q=telematica")
    decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit))
    assert assigned() == {("TELEMATICA", "1", None)}


def test_6_a_new_descriptor_is_suggested_without_training(signed_in, unit, release, concepts):
    versions.publish([*concepts, Concept("00005000", "CATALOGO")], "longer")
    jobs.refresh_shortlists()
    run_jobs()

    assert "00005000" in suggested(signed_in, unit)
    assert current_shortlist(unit).release == release


def test_7_a_descriptor_goes_on_the_bill_an_article_or_commi(unit, user, code):
    whole = Unit(unit.bill)
    decisions.assign(whole, code["BIBLIOTECHE"], "searched", step(user, whole))
    decisions.assign(unit, code["BIBLIOTECHE"], "searched", step(user, unit))
    commi = list(unit.article.commi.all())
    decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit), commi)

    assert assigned() == {
        ("BIBLIOTECHE", None, None),
        ("BIBLIOTECHE", "1", None),
        ("TELEMATICA", "1", "1"),
        ("TELEMATICA", "1", "2"),
    }
    with pytest.raises(Refusal):
        decisions.assign(whole, code["TELEMATICA"], "searched", step(user, whole), commi)


def test_8_a_decision_records_what_was_shown_not_what_is_newest(
    signed_in, unit, user, release, version, code
):
    fields = dict(re.findall(r'name="(version|shortlist)" value="(\d+)"', page(signed_in, unit)))
    releases.activate(releases.train_release("tfidf", TrainingOptions()))
    revise(code["APICOLTURA"], note="Una nota.")
    jobs.refresh_shortlists()
    run_jobs()
    before = timezone.now()

    signed_in.post(unit.get_absolute_url() + "assign/", fields | {"confirm": code["TELEMATICA"]})
    signed_in.post(unit.get_absolute_url() + "assign/", fields | {"add": code["APICOLTURA"]})

    history = Decision.objects.filter(at__gte=before).order_by("pk")
    assert list(history.values_list("user", "method", "release", "thesaurus_version")) == [
        (user.pk, "confirmed", release.pk, version.pk),
        (user.pk, "searched", release.pk, version.pk),
    ]


def test_9_without_a_model_the_page_says_so_and_indexing_works(signed_in, bill, version, code):
    run_jobs()
    unit = Unit(bill)

    assert "Non è stato ancora addestrato un modello" in page(signed_in, unit)
    signed_in.post(
        unit.get_absolute_url() + "assign/", {"add": code["TELEMATICA"], "version": version.pk}
    )
    assert assigned() == {("TELEMATICA", None, None)}


def test_9_without_a_worker_the_page_says_so(signed_in, bill, release):
    assert "in preparazione" in page(signed_in, Unit(bill))
    bill.jobs.update(created_at=timezone.now() - 2 * jobs.UNANSWERED_AFTER)
    assert "non risponde" in page(signed_in, Unit(bill), "suggestions/")


def test_10_a_new_shortlist_changes_no_decision(unit, user, code):
    decisions.assign(unit, code["TELEMATICA"], "confirmed", step(user, unit))
    shown = current_shortlist(unit)

    newer = releases.train_release("tfidf", replace(TrainingOptions(), seed=1))
    releases.activate(newer)
    jobs.refresh_shortlists()
    run_jobs()

    assert Shortlist.objects.filter(release=newer).count() == 3
    assert current_shortlist(unit) == shown
    assert assigned() == {("TELEMATICA", "1", None)}


def test_10_a_new_text_drops_no_decision(signed_in, unit, user, code):
    bill = unit.bill
    second, third = (Unit(bill, article) for article in bill.articles.all()[1:])
    decisions.assign(
        unit, code["TELEMATICA"], "searched", step(user, unit), [unit.article.commi.last()]
    )
    decisions.assign(second, code["PISTE CICLABILI"], "searched", step(user, second))
    decisions.assign(third, code["APICOLTURA"], "searched", step(user, third))
    before = assigned()

    shorter = re.sub(r"2\. I telegrafi.*\n", "", BILL.split("Art. 3.")[0])
    assert import_text(shorter).outcome == "updated"

    assert assigned() == before
    assert "è cambiato dopo" in page(signed_in, unit)
    assert "Il testo è cambiato" not in page(signed_in, second)
    assert "non fa più parte" in page(signed_in, third)
    assert "APICOLTURA" in page(signed_in, third)
