from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation import topics
from annotation.selection import PeriodForm
from thesaurus.concepts import parse_code, path_to
from thesaurus.search import search
from thesaurus.versions import current_concepts

PAGE_SIZE = 25


class TopicForm(PeriodForm):
    q = forms.CharField(required=False, max_length=300)
    code = forms.CharField(required=False, max_length=8)


@require_safe
def topic_search(request: HttpRequest) -> HttpResponse:
    form = TopicForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and (code := parse_code(form.cleaned_data["code"])):
        concepts, codes = current_concepts(), topics.with_narrower(code)
        pages = Paginator(topics.find(codes, **form.period()), PAGE_SIZE)
        page = pages.get_page(request.GET.get("page"))
        context |= {
            "code": code,
            "concept": concepts.get(code),
            "path": path_to(concepts[code], concepts) if code in concepts else [],
            "narrower": [each for each in concepts.values() if each.broader == code],
            "page": page,
            "hits": topics.describe(list(page), codes),
        }
    elif form.is_valid() and (query := form.cleaned_data["q"]):
        context["page"] = Paginator(search(query), PAGE_SIZE).get_page(request.GET.get("page"))
    else:
        roots = (each for each in current_concepts().values() if each.broader is None)
        context["roots"] = sorted(roots, key=lambda concept: concept.label)
    return render(request, "topics.html", context)
