import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from inference.progress import silent
from senato_classifier.first_run import data_folder as folders
from senato_classifier.first_run import download
from senato_classifier.first_run.download import DownloadFailed, RemoteFile


@pytest.fixture
def published(tmp_path, settings, data_folder, monkeypatch):
    """A local server that stands for the Senate's repository. Returns the folder it serves."""
    folder = tmp_path / "server" / download.PINNED
    folder.mkdir(parents=True)
    files = []
    for name in ("teseo.json", "titles_dataset.csv"):
        content = (data_folder / name).read_bytes()
        (folder / name).write_bytes(content)
        files.append(RemoteFile(name, download.sha256, download.sha256(content)))
    monkeypatch.setattr(download, "REQUIRED", files)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "server")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.HOME = tmp_path
        settings.DATA_MIRROR = f"http://127.0.0.1:{server.server_port}"
        yield folder
        server.shutdown()


def test_files_arrive_whole_with_progress_and_are_fetched_once(db, published):
    reports = []
    data = folders.locate(None, print, lambda *report: reports.append(report))
    size = (published / "teseo.json").stat().st_size

    assert data.thesaurus.read_bytes() == (published / "teseo.json").read_bytes()
    assert ("Downloading teseo.json", size, size) in reports
    (published / "teseo.json").unlink()
    assert folders.locate(None, print, silent) == data


def test_a_file_with_another_checksum_is_not_kept(db, published, tmp_path):
    (published / "teseo.json").write_text("[]")
    with pytest.raises(DownloadFailed, match="does not match its checksum"):
        folders.locate(None, print, silent)
    assert list((tmp_path / "downloads").iterdir()) == []


@pytest.mark.parametrize(("content", "used"), [(b"text,labels\na,1\n", True), (b"other\n", False)])
def test_the_articles_are_used_if_they_can_be_read(db, published, monkeypatch, content, used):
    (published / "articles_dataset.csv").write_bytes(content)
    remote = RemoteFile("articles_dataset.csv", download.git_blob_id, download.git_blob_id(content))
    monkeypatch.setattr(download, "ARTICLES", remote)
    said = []

    data = folders.locate(None, said.append, silent)

    assert (len(data.datasets) == 2) == used
    assert ("without articles_dataset.csv" in " ".join(said)) != used


def test_blob_ids_are_gits():
    assert download.git_blob_id(b"") == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
