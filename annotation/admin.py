from django.contrib import admin

from annotation.models import Bill, Decision, SuggestionJob
from thesaurus.admin import ReadOnly


@admin.register(Bill)
class BillAdmin(ReadOnly, admin.ModelAdmin[Bill]):
    list_display = ["__str__", "legislature", "title", "state"]
    list_filter = ["state", "legislature"]
    search_fields = ["number", "title"]


@admin.register(Decision)
class DecisionAdmin(ReadOnly, admin.ModelAdmin[Decision]):
    list_display = ["at", "user", "action", "descriptor", "bill", "article", "comma", "method"]
    list_filter = ["action", "method"]
    list_select_related = ["user", "descriptor", "bill", "article", "comma"]
    search_fields = ["bill__number", "descriptor__label", "user__username"]
    exclude = ["step", "undoes", "shortlist"]


@admin.register(SuggestionJob)
class SuggestionJobAdmin(ReadOnly, admin.ModelAdmin[SuggestionJob]):
    list_display = ["created_at", "bill", "state", "done", "total", "problem", "detail"]
    list_filter = ["state"]
    list_select_related = ["bill"]
