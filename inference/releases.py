"""Training, activating and loading the models of an installation."""

import uuid
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from django.db import transaction

from inference import training_data
from inference.model import Model
from inference.model_files import load_model, save_model, verified_manifest
from inference.models import ModelRelease
from inference.progress import Progress, silent
from inference.rankers.base import TrainingOptions
from thesaurus.errors import Refusal
from thesaurus.models import ThesaurusVersion
from thesaurus.versions import concepts_of, current_version


class NoModel(Refusal):
    pass


def train_release(
    ranker: str,
    options: TrainingOptions,
    corpus: Sequence[Path] = (),
    progress: Progress = silent,
) -> ModelRelease:
    """Train on every stored labelled row. The release is saved, and not activated."""
    version = current_version()
    if version is None:
        raise Refusal("There is no thesaurus yet. Run `senato setup` first.")
    datasets = training_data.stored_checksums()
    concepts = list(concepts_of(version).values())
    data = training_data.stored_training_set(concepts, corpus)
    model = Model.train(ranker, data, options, progress)
    release = ModelRelease(
        ranker=ranker,
        folder_name=f"{ranker}-{uuid.uuid4().hex[:12]}",
        options=asdict(options)
        | {
            "vectors": options.vectors and options.vectors.name,
            "corpus": [path.name for path in corpus],
        },
        datasets=datasets,
        thesaurus_version=version,
    )
    save_model(model, release.folder)
    release.save()
    return release


def activate(release: ModelRelease) -> None:
    verified_manifest(release.folder)
    with transaction.atomic():
        ModelRelease.objects.filter(is_active=True).update(is_active=False)
        release.is_active = True
        release.save(update_fields=["is_active"])


def active_release() -> ModelRelease | None:
    return ModelRelease.objects.filter(is_active=True).first()


def active_model() -> tuple[Model, ModelRelease, ThesaurusVersion]:
    """The active release, bound to today's thesaurus rather than the one it was trained with."""
    release, version = active_release(), current_version()
    if release is None or version is None:
        raise NoModel("There is no model yet. Run `senato setup` first.")
    return _loaded(release.folder, version), release, version


@lru_cache(maxsize=1)
def _loaded(folder: Path, version: ThesaurusVersion) -> Model:
    _loaded.cache_clear()  # frees the previous model first, so that two are never in memory
    return load_model(folder, list(concepts_of(version).values()))
