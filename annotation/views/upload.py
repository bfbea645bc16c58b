"""Sending files, looking over what was read from them, and confirming the import."""

from collections import Counter
from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from annotation import previews
from annotation.importing import Import
from annotation.intake import LIMITS, excess, read_submission
from annotation.recognition import completed, foresee_batch
from thesaurus.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    user, problem = cast(User, request.user), ""
    if request.method == "POST":
        try:
            arrivals = read_submission(request.FILES.getlist("files"), request.POST.get("text", ""))
        except Refusal as error:
            problem = str(error)
        else:
            first, *others = previews.stage(arrivals, user)
            return redirect("batch", first.batch) if others else redirect(first)
    unfinished = (
        previews.waiting(user)
        .filter(refusal="")
        .values("batch")
        .annotate(count=Count("pk"), name=Max("name"), at=Max("created_at"))
        .order_by("-at")[:5]
    )
    context = {"problem": problem, "limits": LIMITS, "excess": excess(), "unfinished": unfinished}
    return render(request, "importing/upload.html", context, status=422 if problem else 200)


@require_http_methods(["GET", "HEAD"])
def batch(request: HttpRequest, batch: UUID) -> HttpResponse:
    waiting = list(previews.waiting(cast(User, request.user)).filter(batch=batch))
    arrivals = list(map(previews.arrival_of, waiting))
    rows = []
    for each, arrival, forecast in zip(waiting, arrivals, foresee_batch(arrivals), strict=True):
        row = {"preview": each, "refusal": arrival.refusal}
        if arrival.bill and forecast:
            row |= {
                "bill": completed(arrival.bill),
                "outcome": forecast.outcome,
                "known": forecast.bill,
            }
        rows.append(row)
    if not rows:
        return gone(request)
    context = {
        "batch": batch,
        "ready": [row for row in rows if not row["refusal"]],
        "refused": [row for row in rows if row["refusal"]],
    }
    return render(request, "importing/batch.html", context)


@require_POST
def confirm(request: HttpRequest, batch: UUID) -> HttpResponse:
    user = cast(User, request.user)
    left = previews.waiting(user).filter(batch=batch)
    if not left.exists():
        return gone(request)
    imports = previews.confirm(user, batch, request.POST.getlist("replaces"))
    if imports:
        messages.success(request, _outcome(imports))
    if any(not previews.arrival_of(each).refusal for each in left):
        messages.error(
            request,
            _(
                "This would replace the text of a bill that is already here. "
                "Look, and confirm again if you mean to."
            ),
        )
    if waiting := list(left[:2]):
        return redirect("batch", batch) if imports or waiting[1:] else redirect(waiting[0])
    return redirect(imports[0].bill if len(imports) == 1 else "bills")


@require_POST
def discard(request: HttpRequest, batch: UUID) -> HttpResponse:
    waiting = previews.waiting(cast(User, request.user)).filter(batch=batch)
    one = request.POST.get("preview", "")
    (waiting.filter(pk=one[:18]) if one.isdecimal() else waiting).delete()
    return redirect("batch", batch) if waiting.exists() else redirect("upload")


def gone(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("That preview is over: it was imported, discarded, or has expired."))
    return redirect("bills")


def _outcome(imports: list[Import]) -> str:
    if len(imports) > 1:
        counts = Counter(each.outcome for each in imports)
        return _("New bills: %(new)s. New texts: %(updated)s. Unchanged: %(unchanged)s.") % counts
    return {
        "new": _("%(bill)s was imported."),
        "updated": _("%(bill)s has a new text. Its descriptors were kept."),
        "unchanged": _("%(bill)s was already here with the same text."),
    }[imports[0].outcome] % {"bill": imports[0].bill}
