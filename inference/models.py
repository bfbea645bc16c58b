from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from inference.rankers import INSTANT_RANKER
from thesaurus.models import ThesaurusVersion


class Dataset(models.Model):
    """A labelled file that was loaded for training."""

    name = models.TextField(_("name"), unique=True)
    checksum = models.CharField(max_length=64)
    loaded_at = models.DateTimeField(_("loaded at"), auto_now=True)

    class Meta:
        verbose_name = _("data set")
        verbose_name_plural = _("data sets")

    def __str__(self) -> str:
        return self.name


class LabelledText(models.Model):
    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="texts")
    level = models.CharField(max_length=7)
    bill = models.TextField()
    text = models.TextField()
    # Not foreign keys: codes that the thesaurus lacks today count once it has them.
    codes = models.JSONField()
    split = models.CharField(max_length=5, blank=True)
    legislature = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.text[:80]


class LabelledOutline(models.Model):
    """An `inference.texts.Outline`."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="outlines")
    bill = models.TextField()
    title = models.TextField()
    articles = models.JSONField()

    def __str__(self) -> str:
        return self.title[:80]


class ModelRelease(models.Model):
    ranker = models.CharField(_("ranker"), max_length=40)
    folder_name = models.CharField(_("folder"), max_length=100, unique=True)
    options = models.JSONField(_("settings"), default=dict)
    datasets = models.JSONField(_("data sets"), default=dict)  # checksums by name
    scores = models.JSONField(_("scores"), default=dict, blank=True)
    thesaurus_version = models.ForeignKey(
        ThesaurusVersion, models.PROTECT, verbose_name=_("TESEO version")
    )
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    is_active = models.BooleanField(_("active"), default=False)

    class Meta:
        verbose_name = _("model release")
        verbose_name_plural = _("model releases")
        constraints = [
            models.UniqueConstraint(
                fields=["is_active"], condition=models.Q(is_active=True), name="one_active_release"
            )
        ]

    def __str__(self) -> str:
        return f"{self.pk} ({self.ranker})"

    @property
    def folder(self) -> Path:
        return Path(settings.MODEL_STORE, self.folder_name)

    @property
    def is_provisional(self) -> bool:
        return self.ranker == INSTANT_RANKER
