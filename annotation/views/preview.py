"""One file as it was read, with the means to correct it."""

import re
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotation import corrections, previews
from annotation.intake import ParticularsForm
from annotation.models import Preview
from annotation.pairing import wording
from annotation.readers.parsed import ParsedBill
from annotation.recognition import completed, foresee
from annotation.views import upload
from thesaurus.errors import Refusal


class CorrectionForm(forms.Form):
    """The whole page is one form, so that no button loses what was typed elsewhere on it."""

    revision = forms.IntegerField(min_value=0)
    at = forms.IntegerField(min_value=0, required=False)
    article_number = forms.CharField(required=False, max_length=60)
    heading = forms.CharField(required=False, max_length=5000)
    # An action, and after a colon the paragraph or the article that it is about.
    do = forms.RegexField(r"^[a-z_]+(:[0-9]{1,9})?$")
    text = forms.CharField(required=False, strip=False)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, batch: UUID, preview_id: int) -> HttpResponse:
    waiting = previews.waiting(cast(User, request.user)).filter(batch=batch)
    if (row := waiting.filter(pk=preview_id).first()) is None:
        return upload.gone(request)
    if request.method != "POST":
        context = _shown(row, request.GET) | {"alone": waiting.count() == 1}
        return render(request, "importing/preview.html", context)

    form = CorrectionForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal(_("This page is out of date. Reload it."))
        action, _colon, position = form.cleaned_data["do"].partition(":")
        at = _apply(row, action, int(position or 0), form.cleaned_data, request.POST)
    except Refusal as error:
        messages.error(request, str(error))
        row.refresh_from_db()
        context = _shown(row, request.POST) | {"alone": waiting.count() == 1}
        return render(request, "importing/preview.html", context, status=422)
    if action == "confirm":
        return upload.confirm(request, batch)
    if action == "back":
        return redirect("batch", batch)
    anchor = f"#p{position}" if action == "toggle_comma" else f"#a{at}"
    address = reverse("preview", args=[batch, preview_id])
    return redirect(f"{address}?text=1" if action == "edit_text" else f"{address}?at={at}{anchor}")


def _apply(
    row: Preview, action: str, position: int, fields: dict[str, Any], data: QueryDict
) -> int:
    """Returns the article to show next."""
    revision, at = fields["revision"], fields["at"] or 0
    if action == "read_again":
        previews.read_again(row, revision, fields["text"])
        return 0
    if action == "restore":
        previews.restore(row, revision)
        return 0

    def change(bill: ParsedBill) -> ParsedBill:
        if at >= len(bill.all_articles):
            raise Refusal(_("This page is out of date. Reload it."))
        shown, article = completed(bill), bill.all_articles[at]
        if ParticularsForm(data, initial=vars(shown)).has_changed():
            bill = ParticularsForm(data).applied_to(bill)
        if (fields["article_number"], fields["heading"]) != (article.number, article.heading):
            bill = corrections.relabel(bill, at, fields["article_number"], fields["heading"])
        if action in corrections.ON_AN_ARTICLE:
            return corrections.ON_AN_ARTICLE[action](bill, at)
        if action in corrections.AT_A_PARAGRAPH:
            if not 0 < position < len(corrections.paragraphs_of(article)):
                raise Refusal(_("This page is out of date. Reload it."))
            return corrections.AT_A_PARAGRAPH[action](bill, at, position)
        if action == "confirm" and (obstacle := corrections.obstacle(bill)):
            raise Refusal(obstacle)
        return bill

    previews.correct(row, revision, change)
    return {"show": position, "start_article": at + 1, "join_previous": at - 1}.get(action, at)


def _shown(row: Preview, asked: QueryDict) -> dict[str, Any]:
    arrival = previews.arrival_of(row)
    context: dict[str, Any] = {"preview": row, "refusal": arrival.refusal}
    if arrival.bill is None or (asked.get("text") and row.source_text):
        named = re.search(r"(?:line|riga) ([0-9]+)", arrival.refusal)
        return context | {"line": named and named[1]}
    bill, typed = completed(arrival.bill), asked.get("at", "")[:9]
    at = min(int(typed) if typed.isdecimal() else 0, len(bill.all_articles) - 1)
    outcome, known = foresee(arrival.bill, arrival.as_read)
    stored = [each.text for each in known.articles.filter(withdrawn=False)] if known else []
    unchanged = set(map(wording, stored))
    article = bill.all_articles[at]
    lines = [
        (comma.number if index == 0 else "", line)
        for comma in article.commi
        for index, line in enumerate(comma.text.split("\n"))
    ]
    is_retry = "do" in asked and asked.get("revision") == str(row.revision)
    return context | {
        "bill": bill,
        "form": ParticularsForm(asked if is_retry else None, initial=vars(bill)),
        "outcome": outcome,
        "known": known,
        "count_before": len(stored),
        "is_older": bool(known and known.date and bill.date and bill.date < known.date),
        "is_corrected": arrival.as_read not in (None, arrival.bill),
        "articles": [
            (each, bool(known) and wording(each.text) not in unchanged)
            for each in bill.all_articles
        ],
        "at": at,
        "article": article,
        "lines": lines,
    }
