"""Which folder the data comes from, and which of its files are loaded."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from annotation.archive.dump import read_dump
from annotation.readers.batches import files_under
from inference.corpus import corpus_files
from inference.datasets import read_dataset
from inference.progress import Progress
from senato_classifier.first_run import download
from thesaurus.errors import Refusal
from thesaurus.files import files_ending
from thesaurus.versions import current_version

Say = Callable[[str], None]

SAMPLE_FOLDER = Path(__file__).resolve().parent.parent / "sample"
SAMPLE_CODE_PREFIX = "9900"
DATASET_NAMES = ("titles_dataset.csv", "articles_dataset.csv", "titles_xix.csv", "articles_xix.csv")


@dataclass(frozen=True)
class DataFolder:
    thesaurus: Path | None = None
    datasets: Sequence[Path] = ()
    corpus: Sequence[Path] = ()
    archives: Sequence[Path] = ()
    bills: Sequence[Path] = ()


def scan(folder: Path) -> DataFolder:
    if not folder.is_dir():
        raise Refusal(f"The data folder {folder} does not exist.")
    files = {path.name.lower(): path for path in folder.iterdir() if path.is_file()}
    found = DataFolder(
        thesaurus=files.get("teseo.json"),
        datasets=[files[name] for name in DATASET_NAMES if name in files],
        corpus=corpus_files(folder),
        archives=[
            path
            for path in files_ending(folder, ".zip", ".rdf")
            if path.name.lower().startswith("dump-ddl-")
        ],
        bills=[path for path in files_under(folder / "bills") if path.is_file()],
    )
    if not (found.thesaurus or found.datasets or found.archives or found.bills):
        raise Refusal(f"{folder} holds none of teseo.json, {', '.join(DATASET_NAMES)}, bills/.")
    return found


def locate(named: Path | None, say: Say, progress: Progress) -> DataFolder:
    """The named folder, or else the Senate's published files. Raises DownloadFailed."""
    if settings.SAMPLE:
        if named:
            raise Refusal("The sample installation takes no other data. Unset SENATO_SAMPLE.")
        return scan(SAMPLE_FOLDER)
    if named:
        return scan(named)
    if current_version():
        return DataFolder()  # all that a first run stored is in the database
    folder = settings.HOME / "downloads"
    say("No data folder was named: downloading the Senate's published data.")
    download.download(download.REQUIRED, settings.DATA_MIRROR, folder, progress)
    for file, read in ((download.ARTICLES, read_dataset), (download.ARCHIVE, read_dump)):
        try:
            download.download([file], settings.DATA_MIRROR, folder, progress)
            read(folder / file.name)
        except Refusal as error:
            (folder / file.name).unlink(missing_ok=True)
            say(f"Going on without {file.name}: {error}")
    return scan(folder)


def keep_sample_apart(codes: Iterable[str]) -> None:
    if not settings.SAMPLE and any(code.startswith(SAMPLE_CODE_PREFIX) for code in codes):
        raise Refusal(
            f"codes starting with {SAMPLE_CODE_PREFIX} belong to the fictitious sample, which "
            "stays out of real installations. To try it, run `senato demo --sample`"
        )
