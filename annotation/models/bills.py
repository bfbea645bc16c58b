from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Bill(models.Model):
    class State(models.TextChoices):
        TO_INDEX = "to_index", _("To index")
        IN_PROGRESS = "in_progress", _("In progress")
        IN_REVIEW = "in_review", _("In review")
        VALIDATED = "validated", _("Validated")

    # What makes a later file the same bill: see annotation.importing.
    identity = models.CharField(max_length=300, unique=True, editable=False)
    chamber = models.CharField(_("chamber"), max_length=1, default="S")
    legislature = models.PositiveSmallIntegerField(_("legislature"), null=True, blank=True)
    number = models.CharField(_("number"), max_length=200, blank=True)
    phase_id = models.PositiveIntegerField(_("phase id"), null=True, blank=True, db_index=True)
    title = models.TextField(_("title"), blank=True)
    date = models.DateField(_("date"), null=True, blank=True)
    state = models.CharField(
        _("state"), max_length=12, choices=State, default=State.TO_INDEX, db_index=True
    )
    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, verbose_name=_("assignee")
    )
    # Its title changed after the whole bill was indexed.
    needs_check = models.BooleanField(default=False, editable=False)
    imported_at = models.DateTimeField(_("imported at"), auto_now_add=True)

    class Meta:
        verbose_name = _("bill")
        verbose_name_plural = _("bills")
        permissions = [("validate_bill", "Can validate and reopen a bill")]

    def __str__(self) -> str:
        return f"{self.chamber}. {self.number}" if self.number else gettext("No number")

    def get_absolute_url(self) -> str:
        return reverse("bill", args=[self.pk])


class BillVersion(models.Model):
    """Each text that was imported for a bill. Articles and commi show the latest."""

    bill = models.ForeignKey(Bill, models.CASCADE, related_name="versions")
    checksum = models.CharField(max_length=64, db_index=True)
    # Of the file as it was read, before any correction in the preview.
    read_checksum = models.CharField(max_length=64, db_index=True, default="")
    content = models.JSONField()
    file_name = models.TextField()
    imported_at = models.DateTimeField(auto_now_add=True)
    imported_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)

    def __str__(self) -> str:
        return self.file_name


class StateChange(models.Model):
    bill = models.ForeignKey(Bill, models.PROTECT, verbose_name=_("bill"))
    state = models.CharField(_("state"), max_length=12, choices=Bill.State)
    # Nobody, when a command imports a new text of a validated bill.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, verbose_name=_("user")
    )
    at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("change of state")
        verbose_name_plural = _("changes of state")

    def __str__(self) -> str:
        return f"{self.bill}: {self.get_state_display()}"


class Article(models.Model):
    """The row outlives changes of its text, and so do the decisions that point to it."""

    bill = models.ForeignKey(Bill, models.CASCADE, related_name="articles")
    in_decree = models.BooleanField(default=False)  # of the decree that the bill converts
    number = models.CharField(max_length=40)
    position = models.PositiveIntegerField()
    heading = models.TextField(blank=True)
    text = models.TextField()  # heading and commi: what rankers read and evidence points into
    withdrawn = models.BooleanField(default=False)  # absent from the latest version
    needs_check = models.BooleanField(default=False)  # new or changed since indexing began

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return f"Art. {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("unit", args=[self.bill_id, self.pk])


class Comma(models.Model):
    article = models.ForeignKey(Article, models.CASCADE, related_name="commi")
    number = models.CharField(max_length=40)
    position = models.PositiveIntegerField()
    start = models.PositiveIntegerField()  # code points of the article's text
    end = models.PositiveIntegerField()
    withdrawn = models.BooleanField(default=False)
    last_text = models.TextField(blank=True)  # once withdrawn, to know it if it comes back

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return f"comma {self.number}"

    @property
    def text(self) -> str:
        return self.last_text if self.withdrawn else self.article.text[self.start : self.end]
