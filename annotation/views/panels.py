"""What each part of the workspace shows, in the whole page and in fragments."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count
from django.shortcuts import get_object_or_404

from annotation import decisions, jobs
from annotation.classification import classification_of
from annotation.exports.tables import clipboard_table
from annotation.highlights import paragraphs
from annotation.models import Assignment, Bill
from annotation.shortlists import current_shortlist
from annotation.units import WHOLE_BILL, Unit
from thesaurus.versions import current_concepts

Context = dict[str, Any]


def find_unit(bill_id: int, unit_id: int) -> Unit:
    bill = get_object_or_404(Bill, pk=bill_id)
    return Unit(
        bill, None if unit_id == WHOLE_BILL else get_object_or_404(bill.articles, pk=unit_id)
    )


def text_panel(unit: Unit, evidence: Sequence[Sequence[int]] = ()) -> Context:
    text = unit.text.text
    commi = list(unit.article.commi.filter(withdrawn=False)) if unit.article else []
    heading = text[: commi[0].start].rstrip("\n") if commi else text
    return {
        "unit": unit,
        "heading": paragraphs(text, 0, len(heading), evidence) if heading else [],
        "commi": [(comma, paragraphs(text, comma.start, comma.end, evidence)) for comma in commi],
    }


def suggestions_panel(unit: Unit) -> Context:
    shortlist = current_shortlist(unit)
    if shortlist is None:
        job = unit.bill.jobs.order_by("pk").last()
        # Look again: the worker may have finished between the two queries.
        if (shortlist := current_shortlist(unit)) is None:
            return {"unit": unit, "job": job, "problem": jobs.problem_of(job)}
    concepts = current_concepts()
    proposed = [concepts[item["code"]] for item in shortlist.suggestions]
    return {
        "unit": unit,
        "shortlist": shortlist,
        "suggestions": [concept for concept in proposed if concept.suggestible],
        "precedents": [
            (each, [concepts[code] for code in each["codes"] if not concepts[code].deprecated])
            for each in shortlist.precedents
        ],
    }


def decisions_panels(unit: Unit, user: User) -> Context:
    """All that a decision changes: the chosen descriptors, the counts, the table, the undo."""
    assignments = Assignment.objects.filter(bill=unit.bill)
    here = (
        assignments.filter(article=unit.article)
        .select_related("descriptor", "comma")
        .order_by("descriptor__label", "descriptor", "comma__position")
    )
    counts = assignments.values_list("article").annotate(Count("descriptor", distinct=True))
    rows = classification_of(unit.bill)
    return {
        "unit": unit,
        "chosen": [(key, list(group)) for key, group in groupby(here, lambda a: a.descriptor)],
        "counts": {article or WHOLE_BILL: count for article, count in counts},
        "rows": rows,
        "clipboard": clipboard_table(
            [(row.descriptor.label, row.places) for row in rows],
            is_draft=unit.bill.state != Bill.State.VALIDATED,
        ),
        "undoable": decisions.undoable(unit.bill, user).select_related("descriptor").first(),
    }
