from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from annotation.models.bills import Article, Bill, Comma
from annotation.models.shortlists import Shortlist
from inference.models import ModelRelease
from thesaurus.models import Descriptor, ThesaurusVersion


class Placement(models.Model):
    """A descriptor on the whole bill, on an article, or on one comma of an article."""

    bill = models.ForeignKey(Bill, models.PROTECT, verbose_name=_("bill"))
    article = models.ForeignKey(Article, models.PROTECT, null=True, verbose_name=_("article"))
    comma = models.ForeignKey(Comma, models.PROTECT, null=True)
    descriptor = models.ForeignKey(Descriptor, models.PROTECT, verbose_name=_("descriptor"))

    class Meta:
        abstract = True

    @property
    def place(self) -> dict[str, object]:
        """The four fields, ready for a filter or for another row."""
        names = ("bill_id", "article_id", "comma_id", "descriptor_id")
        return {name: getattr(self, name) for name in names}


class Decision(Placement):
    """One step in a bill's history. Steps are only ever added."""

    class Action(models.TextChoices):
        ASSIGNED = "assigned", _("Assigned")
        REMOVED = "removed", _("Removed")

    class Method(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed suggestion")
        SEARCHED = "searched", _("Found by search")
        IMPORTED = "imported", _("Imported")

    action = models.CharField(_("action"), max_length=10, choices=Action)
    # A removal carries the method of the assignment that it removes.
    method = models.CharField(_("method"), max_length=10, choices=Method)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("user"))
    at = models.DateTimeField(_("time"), auto_now_add=True)
    shortlist = models.ForeignKey(Shortlist, models.PROTECT, null=True)
    release = models.ForeignKey(
        ModelRelease, models.PROTECT, null=True, verbose_name=_("model release")
    )
    thesaurus_version = models.ForeignKey(
        ThesaurusVersion, models.PROTECT, verbose_name=_("TESEO version")
    )
    # One click can place a descriptor on several commi; they are undone together.
    step = models.UUIDField(db_index=True)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")

    class Meta:
        verbose_name = _("decision")
        verbose_name_plural = _("decisions")

    def __str__(self) -> str:
        return f"{self.get_action_display()}: {self.descriptor}"


class Assignment(Placement):
    """A descriptor that is assigned now."""

    decision = models.OneToOneField(Decision, models.PROTECT)

    class Meta:
        constraints = [
            # Without Coalesce the NULLs of whole bills and whole articles would never collide.
            models.UniqueConstraint(
                "bill",
                Coalesce("article", 0, output_field=models.BigIntegerField()),
                Coalesce("comma", 0, output_field=models.BigIntegerField()),
                "descriptor",
                name="one_assignment",
            ),
            models.CheckConstraint(
                condition=Q(comma=None) | Q(article__isnull=False), name="comma_has_article"
            ),
        ]

    def __str__(self) -> str:
        return str(self.descriptor)
