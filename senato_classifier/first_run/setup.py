"""The steps of `senato setup`. Each does nothing when it has been done before."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from filelock import FileLock

from annotation import jobs
from annotation.archive import storing
from annotation.archive.dump import read_dump
from annotation.archive.feeding import feed_training
from annotation.archive.report import report_on
from annotation.importing import import_bill
from annotation.models import ArchivedBill
from annotation.readers.batches import read_path
from inference import releases, training_data
from inference.datasets import read_dataset
from inference.model_files import UnreadableModel, verified_manifest
from inference.models import ModelRelease
from inference.progress import Progress
from inference.rankers import DEFAULT_RANKER, FAST_RANKER, INSTANT_RANKER, encoder_is_usable
from inference.rankers.base import TooLittleData, TrainingOptions
from senato_classifier.first_run.data_folder import DataFolder, Say, keep_sample_apart
from thesaurus import versions
from thesaurus.checksums import file_checksum
from thesaurus.errors import Refusal
from thesaurus.files import blaming
from thesaurus.teseo_json import read_teseo


def migrate() -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        call_command("migrate", verbosity=0)


def prepare(data: DataFolder, say: Say, progress: Progress) -> None:
    """Everything that is quick, after which people can work."""
    _load_thesaurus_and_datasets(data, say)
    if not _is_readable(releases.active_release(), say):
        _train_and_activate(INSTANT_RANKER, data, say, progress)
    else:
        jobs.refresh_shortlists()
    _load_bills(data, say, progress)
    feed_training()


def configured_ranker() -> str:
    return DEFAULT_RANKER if settings.ENCODER else FAST_RANKER


def default_model_is_due() -> bool:
    return _is_due(configured_ranker())


def train_default_model(
    data: DataFolder, say: Say, progress: Progress, *, fast_first: bool
) -> None:
    """Or the fast one, where the encoder cannot be had."""
    # A second run waits here, and then finds that the first has done the work.
    with FileLock(settings.HOME / "training.lock"), _enough_data(say):
        if not default_model_is_due():
            return
        active = releases.active_release()
        if fast_first and active and active.is_provisional:
            _train_and_activate(FAST_RANKER, data, say, progress)
        best = DEFAULT_RANKER if encoder_is_usable(settings.ENCODER, say) else FAST_RANKER
        if _is_due(best):
            _train_and_activate(best, data, say, progress)


def _is_due(ranker: str) -> bool:
    datasets = training_data.stored_checksums()
    return bool(datasets) and not any(
        release.datasets == datasets and _is_readable(release, lambda message: None)
        for release in ModelRelease.objects.filter(ranker=ranker).order_by("-pk")
    )


@contextmanager
def _enough_data(say: Say) -> Iterator[None]:
    try:
        yield
    except TooLittleData as error:
        say(f"{error} The provisional model stays.")


def _load_thesaurus_and_datasets(data: DataFolder, say: Say) -> None:
    """Read every file before storing any, so that a damaged one leaves nothing behind."""
    concepts = read_teseo(data.thesaurus) if data.thesaurus else []
    stored = training_data.stored_checksums()
    checksums = {path: file_checksum(path) for path in (*data.datasets, *data.archives)}
    datasets = {
        path: read_dataset(path)
        for path in data.datasets
        if checksums[path] != stored.get(path.name.lower())
    }
    dumps = {
        path: read_dump(path) for path in data.archives if not storing.was_imported(checksums[path])
    }
    known = {concept.code for concept in concepts} | set(versions.current_concepts())
    if not known:
        raise Refusal("The data folder has no teseo.json, and no thesaurus was loaded before.")
    for path, examples in datasets.items():
        with blaming(path):
            if known.isdisjoint(code for example in examples for code in example.codes):
                raise Refusal("none of its labels is a code of the thesaurus")

    with transaction.atomic():
        # A file that was published once is not forced over the versions that followed it.
        if data.thesaurus and not versions.was_published(concepts):
            with blaming(data.thesaurus):
                keep_sample_apart(concept.code for concept in concepts)
                versions.publish(concepts, data.thesaurus.name)
            say(f"{data.thesaurus.name}: {len(concepts):,} descriptors")
        for path, examples in datasets.items():
            training_data.store_dataset(path.name.lower(), checksums[path], examples)
            say(f"{path.name}: {len(examples):,} labelled rows")
        for path, dump in dumps.items():
            file = storing.store_dump(dump, path.name, checksums[path])
            say(f"{path.name}: {report_on(ArchivedBill.objects.filter(file=file)).summary()}")


def _load_bills(data: DataFolder, say: Say, progress: Progress) -> None:
    new = 0
    for done, path in enumerate(data.bills, 1):
        for file in read_path(path):
            if file.bill:
                new += import_bill(file.bill, path.name, update=False).outcome == "new"
            else:
                say(f"Left out {file.name}: {file.refusal}")
        progress("Importing bills", done, len(data.bills))
    if new:
        say(f"bills: {new:,} imported")


def _is_readable(release: ModelRelease | None, say: Say) -> bool:
    try:
        return release is not None and bool(verified_manifest(release.folder))
    except UnreadableModel as error:
        say(f"{error}. Its files are kept, and a new model will be trained.")
        return False


def _train_and_activate(ranker: str, data: DataFolder, say: Say, progress: Progress) -> None:
    say(f"Training the {ranker} model.")
    options = TrainingOptions(encoder=settings.ENCODER)
    put_in_service(releases.train_release(ranker, options, data.corpus, progress), say)


def put_in_service(release: ModelRelease, say: Say) -> None:
    releases.activate(release)
    jobs.refresh_shortlists()
    say(f"Model {release} is active.")
