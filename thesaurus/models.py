from typing import NoReturn

from django.db import models
from django.utils.translation import gettext_lazy as _

from thesaurus.concepts import CODE_LENGTH
from thesaurus.errors import Refusal


class ThesaurusVersion(models.Model):
    """One published state of the thesaurus. It never changes."""

    published_at = models.DateTimeField(_("published at"), auto_now_add=True)
    source = models.TextField(_("source"))
    # Of the concepts as they were handed in, so that a file can be recognised later.
    source_checksum = models.CharField(max_length=64)

    class Meta:
        verbose_name = _("TESEO version")
        verbose_name_plural = _("TESEO versions")

    def __str__(self) -> str:
        return f"TESEO {self.pk}"


class Snapshot(models.Model):
    """All concepts of a version, in a table of its own so that joins on versions stay light."""

    version = models.OneToOneField(ThesaurusVersion, models.CASCADE, primary_key=True)
    concepts = models.JSONField()

    def __str__(self) -> str:
        return str(self.version)


class DescriptorQuerySet(models.QuerySet["Descriptor"]):
    def delete(self) -> NoReturn:
        raise Refusal(_("A descriptor is never deleted: deprecate it instead."))


class Descriptor(models.Model):
    class Scheme(models.TextChoices):
        SUBJECT = "tes", _("Subject")
        PLACE = "geo", _("Place")
        NAME = "nom", _("Proper name")

    code = models.CharField(_("code"), max_length=CODE_LENGTH, primary_key=True)
    scheme = models.CharField(_("scheme"), max_length=3, choices=Scheme, default=Scheme.SUBJECT)
    label = models.TextField(_("descriptor"))
    note = models.TextField(_("scope note"), blank=True)
    udc = models.TextField(_("UDC"), blank=True)
    deprecated = models.BooleanField(_("deprecated"), default=False)
    broader = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="narrower",
        verbose_name=_("broader term"),
    )
    related = models.ManyToManyField("self", blank=True, verbose_name=_("related terms"))
    successors = models.ManyToManyField(
        "self",
        symmetrical=False,
        blank=True,
        related_name="predecessors",
        verbose_name=_("successors"),
    )

    objects = DescriptorQuerySet.as_manager()

    class Meta:
        verbose_name = _("descriptor")
        verbose_name_plural = _("descriptors")

    def __str__(self) -> str:
        return self.label

    def delete(self, *args: object, **kwargs: object) -> NoReturn:
        Descriptor.objects.filter(pk=self.pk).delete()


class Synonym(models.Model):
    descriptor = models.ForeignKey(Descriptor, models.CASCADE, related_name="synonyms")
    label = models.TextField(_("synonym"))

    class Meta:
        verbose_name = _("synonym")
        verbose_name_plural = _("synonyms")
        constraints = [models.UniqueConstraint(fields=["descriptor", "label"], name="one_synonym")]

    def __str__(self) -> str:
        return self.label
