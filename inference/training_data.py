"""The labelled texts that an installation keeps for training."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.db import transaction

from inference.datasets import with_bill_titles
from inference.models import Dataset, LabelledOutline, LabelledText
from inference.texts import Example, Outline, Text, TrainingSet
from thesaurus.concepts import Concept


@transaction.atomic
def store_dataset(name: str, fingerprint: str, examples: Sequence[Example]) -> None:
    """Replace the data set of this name."""
    rows = [
        {
            "level": e.text.level,
            "text": e.text.text,
            "bill": e.bill,
            "codes": e.codes,
            "split": e.split,
            "legislature": e.legislature,
        }
        for e in examples
    ]
    _store(name, fingerprint, LabelledText, rows)


@transaction.atomic
def store_archive(name: str, fingerprint: str, outlines: Sequence[Outline]) -> None:
    rows = [
        {"bill": each.bill, "title": each.title, "articles": each.articles} for each in outlines
    ]
    _store(name, fingerprint, LabelledOutline, rows)


def _store(name: str, fingerprint: str, table: Any, rows: Sequence[Mapping[str, object]]) -> None:
    dataset, _ = Dataset.objects.update_or_create(name=name, defaults={"checksum": fingerprint})
    table.objects.filter(dataset=dataset).delete()
    table.objects.bulk_create((table(dataset=dataset, **row) for row in rows), batch_size=1000)


def stored_checksums() -> dict[str, str]:
    return dict(Dataset.objects.values_list("name", "checksum"))


def stored_training_set(concepts: Sequence[Concept], corpus: Sequence[Path]) -> TrainingSet:
    archive = [
        Outline(row.bill, row.title, tuple(map(tuple, row.articles)))
        for row in LabelledOutline.objects.order_by("dataset__name", "pk")
    ]
    examples = [
        Example(
            Text(row.text, "bill" if row.level == "bill" else "article"),
            tuple(row.codes),
            row.bill,
            row.split,
            row.legislature,
        )
        for row in LabelledText.objects.order_by("dataset__name", "pk").iterator()
    ]
    return TrainingSet(concepts, with_bill_titles(examples, archive), (), corpus, archive)
