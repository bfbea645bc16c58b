from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.models import Article, Assignment, Bill

PAGE_SIZE = 25
MAX_QUERY_LENGTH = 200


@require_safe
def work_list(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\x00", "").strip()[:MAX_QUERY_LENGTH]
    bills = Bill.objects.order_by("-pk")
    for word in query.split():
        if word.upper() not in ("S.", "C.", "N."):
            bills = bills.filter(Q(number__iexact=word) | Q(title__icontains=word))
    page = Paginator(bills, PAGE_SIZE).get_page(request.GET.get("page"))

    shown = list(page)
    articles = Article.objects.filter(bill__in=shown, withdrawn=False).order_by()
    assignments = Assignment.objects.filter(bill__in=shown, article__withdrawn=False)
    totals = dict(articles.values_list("bill").annotate(Count("pk")))
    indexed = dict(assignments.values_list("bill").annotate(Count("article", distinct=True)))
    doubtful = Q(article__needs_check=True) | Q(article__withdrawn=True) | Q(comma__withdrawn=True)
    to_check = Assignment.objects.filter(doubtful, bill__in=shown).values_list("bill", flat=True)
    rows = [(bill, indexed.get(bill.pk, 0), totals.get(bill.pk, 0)) for bill in shown]
    context = {"page": page, "rows": rows, "query": query, "to_check": set(to_check)}
    return render(request, "work_list.html", context)
