from django.conf import settings
from django.db import models
from django.urls import reverse


class Preview(models.Model):
    """A file that waits for its uploader's word. Nobody else sees it, and it soon expires."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    batch = models.UUIDField(db_index=True)
    name = models.TextField()
    refusal = models.TextField(blank=True)
    source_text = models.TextField(blank=True)
    as_read = models.JSONField(null=True)
    corrected = models.JSONField(null=True)
    # Corrections name paragraphs by position, so one from a stale page must not apply.
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("preview", args=[self.batch, self.pk])
