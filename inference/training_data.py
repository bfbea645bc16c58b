"""The labelled texts that an installation keeps for training."""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

from inference.datasets import with_bill_titles
from inference.models import Dataset, LabelledOutline, LabelledText
from inference.texts import Example, Outline, Text, TrainingSet
from thesaurus.concepts import Concept

ARCHIVE = "archive"  # the data set that is made from the Senate's dumps


@transaction.atomic
def store_dataset(
    name: str, fingerprint: str, examples: Sequence[Example], outlines: Sequence[Outline] = ()
) -> None:
    """Replace the data set of this name."""
    dataset, _ = Dataset.objects.update_or_create(name=name, defaults={"checksum": fingerprint})
    dataset.texts.all().delete()
    dataset.outlines.all().delete()
    texts = (
        LabelledText(
            dataset=dataset,
            level=each.text.level,
            text=each.text.text,
            bill=each.bill,
            codes=each.codes,
            split=each.split,
            legislature=each.legislature,
        )
        for each in examples
    )
    LabelledText.objects.bulk_create(texts, batch_size=1000)
    bills = (
        LabelledOutline(dataset=dataset, bill=each.bill, title=each.title, articles=each.articles)
        for each in outlines
    )
    LabelledOutline.objects.bulk_create(bills, batch_size=1000)


def stored_checksums() -> dict[str, str]:
    return dict(Dataset.objects.values_list("name", "checksum"))


def stored_training_set(concepts: Sequence[Concept], corpus: Sequence[Path]) -> TrainingSet:
    outlines = {
        row.bill: Outline(row.bill, row.title, tuple(map(tuple, row.articles)))
        for row in LabelledOutline.objects.order_by("pk")
    }
    examples = _examples(LabelledText.objects.exclude(dataset__name=ARCHIVE))
    # The labelled files were made from the same classifications, which must not count twice.
    bills = {(example.bill, example.text.level) for example in examples}
    texts = {example.text for example in examples}
    for example in _examples(LabelledText.objects.filter(dataset__name=ARCHIVE)):
        if (example.bill, example.text.level) not in bills and example.text not in texts:
            texts.add(example.text)
            examples.append(example)
    archive = list(outlines.values())
    return TrainingSet(concepts, with_bill_titles(examples, archive), (), corpus, archive)


def _examples(rows: QuerySet[LabelledText]) -> list[Example]:
    return [
        Example(
            Text(row.text, "bill" if row.level == "bill" else "article"),
            tuple(row.codes),
            row.bill,
            row.split,
            row.legislature,
        )
        for row in rows.order_by("dataset__name", "pk").iterator()
    ]
