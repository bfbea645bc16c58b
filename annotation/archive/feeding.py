"""Handing the archive to training, from which the models also take their precedents."""

from annotation.archive.lessons import examples_of, outline_of
from annotation.archive.storing import with_texts
from annotation.models import ArchivedBill, ArchiveFile, BillVersion
from inference import training_data
from inference.texts import Example, Outline
from thesaurus.checksums import checksum


def feed_training() -> None:
    """Call before training: texts of archived bills can arrive long after their dump."""
    files = list(ArchiveFile.objects.order_by("pk").values_list("checksum", flat=True))
    joined = BillVersion.objects.filter(bill__phase_id__in=ArchivedBill.objects.values("pk"))
    fingerprint = checksum([files, list(joined.order_by("pk").values_list("checksum"))])
    if not files or training_data.stored_checksums().get(training_data.ARCHIVE) == fingerprint:
        return
    examples: list[Example] = []
    outlines: list[Outline] = []
    for bill, text in with_texts(ArchivedBill.objects.all()):
        examples += examples_of(bill, text)
        outlines.append(outline_of(bill))
    training_data.store_dataset(training_data.ARCHIVE, fingerprint, examples, outlines)
