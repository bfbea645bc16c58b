from django.urls import path

from annotation.api import views

urlpatterns = [
    path("", views.root, name="api"),
    path("import/", views.import_bills, name="api-import"),
    path("export/", views.export, name="api-export"),
]
