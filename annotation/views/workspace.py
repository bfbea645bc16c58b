"""The page that a bill is indexed in, and the fragments that it reads."""

from typing import cast

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotation import jobs
from annotation.importing import mark_checked
from annotation.units import WHOLE_BILL
from annotation.views import panels
from thesaurus import search as thesaurus_search
from thesaurus.concepts import path_to
from thesaurus.versions import current_concepts, current_version

SEARCH_PAGE_SIZE = 20


@require_safe
def page(request: HttpRequest, bill_id: int, unit_id: int = WHOLE_BILL) -> HttpResponse:
    unit = panels.find_unit(bill_id, unit_id)
    context = panels.decisions_panels(unit, cast(User, request.user))
    counts = context["counts"]
    # Only the whole-bill tab shows the text of every article.
    stored = unit.bill.articles.defer("text") if unit.article else unit.bill.articles.all()
    articles = [each for each in stored if not each.withdrawn or each.pk in counts]
    ids = [WHOLE_BILL, *(article.pk for article in articles)]
    position = ids.index(unit.id) if unit.id in ids else 0
    context |= {
        "articles": [(article, counts.get(article.pk)) for article in articles],
        "whole_bill_count": counts.get(WHOLE_BILL),
        "next_article": articles[position] if position < len(articles) else None,
        "version": current_version(),
    }
    context |= panels.text_panel(unit) | panels.suggestions_panel(unit)
    return render(request, "workspace/page.html", context)


@require_safe
def suggestions(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    context = panels.suggestions_panel(panels.find_unit(bill_id, unit_id))
    return render(request, "workspace/suggestions.html", context)


@require_POST
def retry(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    unit = panels.find_unit(bill_id, unit_id)
    jobs.request_shortlists(unit.bill)
    return redirect(unit)


@require_POST
def checked(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    unit = panels.find_unit(bill_id, unit_id)
    if request.POST.get("text") == unit.text_checksum:  # not a text that came in meanwhile
        mark_checked(unit)
    return redirect(unit)


@require_safe
def why(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    """The text with the evidence for one suggestion marked, or plain when no code is given."""
    unit = panels.find_unit(bill_id, unit_id)
    if request.GET.get("text", unit.text_checksum) != unit.text_checksum:
        return HttpResponseClientRefresh()
    context: panels.Context = {"ticked": request.GET.getlist("comma")}
    evidence: list[list[int]] = []
    if code := request.GET.get("code"):
        shortlist_id = request.GET.get("shortlist", "")
        shortlist = get_object_or_404(
            unit.bill.shortlists.filter(article=unit.article, text_checksum=unit.text_checksum),
            pk=shortlist_id if shortlist_id.isdecimal() and len(shortlist_id) < 19 else None,
        )
        if (stored := shortlist.suggestion(code)) is None:
            raise Http404
        evidence = stored["evidence"]
        concepts = current_concepts()
        text = unit.text.text
        context |= {
            "explained": concepts[code],
            "elsewhere": stored["elsewhere"],
            "precedent": next(
                (each for each in shortlist.precedents if code in each["codes"]), None
            ),
            "path": path_to(concepts[code], concepts),
            "words": list(dict.fromkeys(text[start:end].lower() for start, end in evidence)),
        }
    return render(
        request, "workspace/why_response.html", context | panels.text_panel(unit, evidence)
    )


@require_safe
def search(request: HttpRequest, bill_id: int, unit_id: int) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    matches = Paginator(thesaurus_search.search(query), SEARCH_PAGE_SIZE)
    context = {
        "unit": panels.find_unit(bill_id, unit_id),
        "query": query,
        "page": matches.get_page(request.GET.get("page")),
    }
    return render(request, "workspace/search_results.html", context)
