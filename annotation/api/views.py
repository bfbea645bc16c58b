from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from annotation.importing import import_batch
from annotation.intake import ParticularsForm, read_submission
from annotation.readers.batches import Arrival
from annotation.recognition import Forecast, completed, foresee_batch
from annotation.selection import ExportForm
from annotation.views.export import download
from thesaurus.errors import Refusal

IMPORT_FIELDS = {"files", "text", "dry_run", "csrfmiddlewaretoken", *ParticularsForm.base_fields}


@api_view(["GET"])
def root(request: Request) -> Response:
    return Response(
        {name: reverse(f"api-{name}", request=request) for name in ("import", "export")}
    )


@api_view(["POST"])
def import_bills(request: Request) -> Response:
    data = request.data
    if not isinstance(data, Mapping) or not all(
        isinstance(data.get(name, ""), str) for name in ("text", "title")
    ):
        raise Refusal(_("Send files, or an object in which “text” and “title” are strings."))
    _refuse_unknown((data.keys() - IMPORT_FIELDS) | (request.query_params.keys() - {"dry_run"}))
    arrivals = read_submission(request.FILES.getlist("files"), data.get("text", ""))
    if data.keys() & ParticularsForm.base_fields.keys():
        if len(arrivals) > 1:
            raise Refusal(_("Number, legislature and title can be given for one bill at a time."))
        if read := arrivals[0].bill:
            corrected = ParticularsForm(data).applied_to(read)
            arrivals = [replace(arrivals[0], bill=corrected)]

    outcomes: list[Forecast | None]
    if _is_dry_run(data.get("dry_run", request.query_params.get("dry_run", False))):
        outcomes = list(foresee_batch(arrivals))
    else:
        imports = import_batch(arrivals, cast(User, request.user))
        outcomes = [Forecast(each.outcome, each.bill) if each else None for each in imports]
    results = list(map(_result, arrivals, outcomes, strict=True))
    if any(outcomes):
        return Response({"results": results})
    return Response({"detail": arrivals[0].refusal, "results": results}, status=422)


@api_view(["GET"])
def export(request: Request) -> HttpResponseBase:
    _refuse_unknown(request.query_params.keys() - ExportForm.base_fields.keys())
    return download(request.query_params)


def _refuse_unknown(names: set[str]) -> None:
    """A misspelt filter would export everything, and a misspelt `dry_run` would store."""
    if names:
        raise Refusal(f"There is no parameter {min(names)[:40]!r}.")


def _is_dry_run(value: object) -> bool:
    """Whatever is not a plain no stores nothing."""
    return bool(forms.BooleanField(required=False).clean(value))


def _result(arrival: Arrival, outcome: Forecast | None) -> dict[str, Any]:
    if arrival.bill is None or outcome is None:
        return {"file": arrival.name, "outcome": "refused", "detail": arrival.refusal}
    (word, stored), bill = outcome, completed(arrival.bill)
    about = {"file": arrival.name, "outcome": word, "id": stored and stored.pk}
    return about | {"legislature": bill.legislature, "phase_id": bill.phase_id} | bill.summary
