from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from thesaurus.models import Descriptor, Synonym, ThesaurusVersion


class ReadOnly:
    """For records that change only through the functions that keep their history."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SynonymInline(ReadOnly, admin.TabularInline[Synonym, Descriptor]):
    model = Synonym


@admin.register(Descriptor)
class DescriptorAdmin(ReadOnly, admin.ModelAdmin[Descriptor]):
    list_display = ["code", "label", "broader", "deprecated"]
    list_filter = ["deprecated"]
    list_select_related = ["broader"]
    search_fields = ["code", "label", "synonyms__label"]
    ordering = ["label"]
    inlines = [SynonymInline]


@admin.register(ThesaurusVersion)
class ThesaurusVersionAdmin(ReadOnly, admin.ModelAdmin[ThesaurusVersion]):
    list_display = ["__str__", "published_at", "source"]
    exclude = ["source_checksum"]
