from django.urls import include, path

from annotation.views import decide, export, preview, review, topics, upload, work_list, workspace

unit_patterns = [
    path("", workspace.page, name="unit"),
    path("suggestions/", workspace.suggestions, name="suggestions"),
    path("why/", workspace.why, name="why"),
    path("search/", workspace.search, name="search"),
    path("retry/", workspace.retry, name="retry"),
    path("checked/", workspace.checked, name="checked"),
    path("assign/", decide.assign, name="assign"),
    path("remove/", decide.remove, name="remove"),
    path("undo/", decide.undo, name="undo"),
]

urlpatterns = [
    path("", work_list.work_list, name="bills"),
    path("bills/import/", upload.upload, name="upload"),
    path("bills/import/<uuid:batch>/", upload.batch, name="batch"),
    path("bills/import/<uuid:batch>/confirm/", upload.confirm, name="confirm"),
    path("bills/import/<uuid:batch>/discard/", upload.discard, name="discard"),
    path("bills/import/<uuid:batch>/<int:preview_id>/", preview.preview, name="preview"),
    path("bills/export/", export.export, name="export"),
    path("topics/", topics.topic_search, name="topics"),
    path("api/", include("annotation.api.urls")),
    path("bills/<int:bill_id>/state/", review.change_state, name="change_state"),
    path("bills/<int:bill_id>/", workspace.page, name="bill"),
    path("bills/<int:bill_id>/<int:unit_id>/", include(unit_patterns)),
]
