from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.bills import Article, Bill
from inference.models import ModelRelease
from thesaurus.models import ThesaurusVersion


class Shortlist(models.Model):
    """What a model proposed for an article, or for the whole bill. It never changes."""

    bill = models.ForeignKey(Bill, models.CASCADE, related_name="shortlists")
    article = models.ForeignKey(Article, models.CASCADE, null=True, related_name="shortlists")
    text_checksum = models.CharField(max_length=64)  # evidence fits this text only
    release = models.ForeignKey(ModelRelease, models.PROTECT)
    thesaurus_version = models.ForeignKey(ThesaurusVersion, models.PROTECT)
    # Best first, without scores: [{"code", "evidence": [[start, end], ...], "elsewhere": [...]}].
    suggestions = models.JSONField()
    precedents = models.JSONField(default=list)  # of inference.texts.Precedent
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Shortlist {self.pk}"

    def suggestion(self, code: str) -> dict[str, Any] | None:
        return next((item for item in self.suggestions if item["code"] == code), None)


class SuggestionJob(models.Model):
    """The state of one request for shortlists, kept here because the broker forgets."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    class Problem(models.TextChoices):
        NO_BROKER = "no_broker", _("The job queue cannot be reached.")
        NO_WORKER = "no_worker", _("No worker is answering.")
        NO_MODEL = "no_model", _("No model has been trained yet.")
        UNREADABLE_MODEL = "unreadable_model", _("The active model cannot be read.")
        ERROR = "error", _("The worker met an error.")

    bill = models.ForeignKey(Bill, models.CASCADE, related_name="jobs", verbose_name=_("bill"))
    state = models.CharField(_("state"), max_length=7, choices=State, default=State.QUEUED)
    problem = models.CharField(_("problem"), max_length=20, choices=Problem, blank=True)
    detail = models.TextField(_("detail"), blank=True)
    done = models.PositiveIntegerField(_("texts done"), default=0)
    total = models.PositiveIntegerField(_("texts in all"), default=0)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    heartbeat = models.DateTimeField(_("last sign of a worker"), null=True, db_index=True)

    class Meta:
        verbose_name = _("suggestion job")
        verbose_name_plural = _("suggestion jobs")

    def __str__(self) -> str:
        return f"{self.bill}: {self.get_state_display()}"
