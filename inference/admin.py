from django.contrib import admin

from inference.models import Dataset, ModelRelease
from thesaurus.admin import ReadOnly


@admin.register(ModelRelease)
class ModelReleaseAdmin(ReadOnly, admin.ModelAdmin[ModelRelease]):
    list_display = ["id", "ranker", "created_at", "thesaurus_version", "is_active"]


@admin.register(Dataset)
class DatasetAdmin(ReadOnly, admin.ModelAdmin[Dataset]):
    list_display = ["name", "loaded_at"]
    exclude = ["checksum"]
