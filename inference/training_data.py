"""The labelled texts that an installation keeps for training."""

from collections.abc import Sequence

from django.db import transaction

from inference.datasets import with_bill_titles
from inference.models import Dataset, LabelledText
from inference.texts import Example, Text
from thesaurus.checksums import checksum


@transaction.atomic
def store_dataset(name: str, examples: Sequence[Example]) -> bool:
    """Replace the data set of this name. False if it was stored already, just as it is."""
    rows = [(e.text.level, e.bill, e.text.text, e.codes, e.split) for e in examples]
    fingerprint = checksum(rows)
    if Dataset.objects.filter(name=name, checksum=fingerprint).exists():
        return False
    dataset, _ = Dataset.objects.update_or_create(name=name, defaults={"checksum": fingerprint})
    dataset.texts.all().delete()
    LabelledText.objects.bulk_create(
        (
            LabelledText(
                dataset=dataset, level=level, bill=bill, text=text, codes=codes, split=split
            )
            for level, bill, text, codes, split in rows
        ),
        batch_size=1000,
    )
    return True


def stored_checksums() -> dict[str, str]:
    return dict(Dataset.objects.values_list("name", "checksum"))


def stored_examples() -> list[Example]:
    return with_bill_titles(
        [
            Example(
                Text(row.text, "bill" if row.level == "bill" else "article"),
                tuple(row.codes),
                row.bill,
                row.split,
            )
            for row in LabelledText.objects.order_by("dataset__name", "pk").iterator()
        ]
    )
