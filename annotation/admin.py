from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from annotation.models import (
    ArchivedBill,
    ArchivedClassification,
    ArchiveFile,
    Bill,
    Decision,
    StateChange,
    SuggestionJob,
)
from thesaurus.admin import ReadOnly


@admin.register(Bill)
class BillAdmin(ReadOnly, admin.ModelAdmin[Bill]):
    list_display = ["__str__", "legislature", "title", "state"]
    list_filter = ["state", "legislature"]
    search_fields = ["number", "title"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """For a wrong import. A bill that has any decision is protected by it."""
        return request.user.has_perm("annotation.delete_bill")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Its jobs go with it, although they cannot be deleted one by one.
        deleted, counts, _, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, set(), protected


@admin.register(Decision)
class DecisionAdmin(ReadOnly, admin.ModelAdmin[Decision]):
    list_display = ["bill", "article", "comma", "descriptor", "action", "method", "user", "at"]
    list_filter = ["action", "method"]
    list_select_related = ["user", "descriptor", "bill", "article", "comma"]
    search_fields = ["bill__number", "descriptor__label", "user__username"]
    exclude = ["step", "undoes", "shortlist"]


@admin.register(SuggestionJob)
class SuggestionJobAdmin(ReadOnly, admin.ModelAdmin[SuggestionJob]):
    list_display = ["created_at", "bill", "state", "done", "total", "problem", "detail"]
    list_filter = ["state"]
    list_select_related = ["bill"]


@admin.register(StateChange)
class StateChangeAdmin(ReadOnly, admin.ModelAdmin[StateChange]):
    list_display = ["bill", "state", "user", "at"]
    list_select_related = ["bill", "user"]


class ClassificationsInline(ReadOnly, admin.TabularInline[ArchivedClassification, ArchivedBill]):
    model = ArchivedClassification


@admin.register(ArchivedBill)
class ArchivedBillAdmin(ReadOnly, admin.ModelAdmin[ArchivedBill]):
    list_display = ["__str__", "legislature", "phase_id", "date", "title"]
    list_filter = ["legislature", "chamber"]
    search_fields = ["=number", "=phase_id", "title"]
    inlines = [ClassificationsInline]


@admin.register(ArchiveFile)
class ArchiveFileAdmin(ReadOnly, admin.ModelAdmin[ArchiveFile]):
    list_display = ["name", "imported_at"]
