from django.db import models
from django.utils.translation import gettext_lazy as _


class ArchiveFile(models.Model):
    """One import of a dump."""

    name = models.TextField(_("name"))
    checksum = models.CharField(max_length=64)
    remarks = models.JSONField(_("remarks"), default=list)
    imported_at = models.DateTimeField(_("imported at"), auto_now_add=True)

    class Meta:
        verbose_name = _("archive file")
        verbose_name_plural = _("archive files")

    def __str__(self) -> str:
        return self.name


class ArchivedBill(models.Model):
    """A bill as the Senate published its classification. Its text may be a `Bill` here too."""

    phase_id = models.PositiveIntegerField(_("phase id"), primary_key=True)
    legislature = models.PositiveSmallIntegerField(_("legislature"), null=True)
    chamber = models.CharField(_("chamber"), max_length=1)
    number = models.CharField(_("number"), max_length=200, db_index=True)
    title = models.TextField(_("title"))
    date = models.DateField(_("date"), null=True)
    file = models.ForeignKey(ArchiveFile, models.PROTECT, verbose_name=_("archive file"))

    class Meta:
        verbose_name = _("archived bill")
        verbose_name_plural = _("archived bills")

    def __str__(self) -> str:
        return f"{self.chamber}. {self.number}"


class ArchivedClassification(models.Model):
    bill = models.ForeignKey(
        ArchivedBill, models.CASCADE, related_name="classifications", verbose_name=_("bill")
    )
    # Not a foreign key: a code that the thesaurus lacks today counts once it has it.
    code = models.CharField(_("code"), max_length=200, db_index=True)
    whole_bill = models.BooleanField(_("Whole bill"))
    notation = models.TextField(_("Articles, Commi"), blank=True)  # as typed

    class Meta:
        verbose_name = _("archived classification")
        verbose_name_plural = _("archived classifications")

    def __str__(self) -> str:
        return self.code
