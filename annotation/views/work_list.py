from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation import review
from annotation.models import Article, Assignment, Bill
from annotation.selection import MAX_QUERY_LENGTH, matching

PAGE_SIZE = 25


@require_safe
def work_list(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\x00", "").strip()[:MAX_QUERY_LENGTH]
    bills = matching(Bill.objects.order_by("-pk"), query)
    page = Paginator(bills, PAGE_SIZE).get_page(request.GET.get("page"))

    shown = list(page)
    articles = Article.objects.filter(bill__in=shown, withdrawn=False).order_by()
    assignments = Assignment.objects.filter(bill__in=shown, article__withdrawn=False)
    totals = dict(articles.values_list("bill").annotate(Count("pk")))
    indexed = dict(assignments.values_list("bill").annotate(Count("article", distinct=True)))
    to_check = review.to_check(Bill.objects.filter(pk__in=totals)).values_list("pk", flat=True)
    rows = [(bill, indexed.get(bill.pk, 0), totals.get(bill.pk, 0)) for bill in shown]
    context = {"page": page, "rows": rows, "query": query, "to_check": set(to_check)}
    return render(request, "work_list.html", context)
