"""The workspace's writes. Each answers with the panels that a decision changes."""

from collections.abc import Callable
from typing import Any, cast
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import decisions
from annotation.models import Comma, Decision
from annotation.units import Unit
from annotation.views import panels
from thesaurus.errors import Refusal
from thesaurus.models import ThesaurusVersion

Fields = dict[str, Any]


class StepForm(forms.Form):
    """What the page showed, and the button that was pressed on it."""

    step = forms.UUIDField(required=False)
    text = forms.CharField(required=False)
    version = forms.ModelChoiceField(ThesaurusVersion.objects.all())
    confirm = forms.CharField(required=False, max_length=8)
    add = forms.CharField(required=False, max_length=8)
    remove = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    undo = forms.UUIDField(required=False)

    def __init__(self, data: QueryDict, unit: Unit) -> None:
        super().__init__(data)
        shortlists = unit.bill.shortlists.filter(article=unit.article)
        commi = Comma.objects.filter(article=unit.id, withdrawn=False)
        self.fields["shortlist"] = forms.ModelChoiceField(shortlists, required=False)
        self.fields["comma"] = forms.ModelMultipleChoiceField(commi, required=False)


@require_POST
def assign(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    def act(unit: Unit, fields: Fields, step: decisions.Step) -> None:
        if fields["text"] not in ("", unit.text_checksum):
            raise Refusal(_("The text has changed since this page was opened. Reload it."))
        method = Decision.Method.CONFIRMED if fields["confirm"] else Decision.Method.SEARCHED
        code = fields["confirm"] or fields["add"]
        decisions.assign(unit, code, method, step, list(fields["comma"]))

    return _decide(request, panels.find_unit(bill_id, unit_id), act)


@require_POST
def remove(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    return _decide(
        request,
        panels.find_unit(bill_id, unit_id),
        lambda unit, fields, step: decisions.remove(unit, fields["remove"], step),
    )


@require_POST
def undo(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    return _decide(
        request,
        panels.find_unit(bill_id, unit_id),
        lambda unit, fields, step: decisions.undo(unit.bill, fields["undo"], step),
    )


def _decide(
    request: HttpRequest, unit: Unit, act: Callable[[Unit, Fields, decisions.Step], None]
) -> HttpResponse:
    user = cast(User, request.user)
    form = StepForm(request.POST, unit)
    from_script = "HX-Request" in request.headers
    try:
        if not form.is_valid():
            raise Refusal(_("This page is out of date. Reload it."))
        fields = form.cleaned_data
        step = decisions.Step(
            user, fields["version"], fields["shortlist"], fields["step"] or uuid4()
        )
        act(unit, fields, step)
    except Refusal as error:
        if from_script:
            return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=422)
        messages.error(request, str(error))
    if from_script:
        return render(request, "workspace/decided.html", panels.decisions_panels(unit, user))
    return redirect(unit)
