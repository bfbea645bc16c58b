"""Times imports and exports through the command, the pages and the API, at two sizes."""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from annotation.archive.dump import read_dump
from inference.datasets import read_dataset

TARGETS = "Targets: the dump in 60 s and 1 GB; 1,000 commi or 500 articles in 5 s; then linear."
NUMBERS = itertools.count(5000)
# Through a small process, because a child's peak starts at the size of its parent.
MEASURED = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def timed(name: str, action: Callable[[], object]) -> object:
    start = time.perf_counter()
    result = action()
    print(f"{name}: {time.perf_counter() - start:.2f} s", flush=True)
    return result


def command(name: str, *arguments: object) -> None:
    start = time.perf_counter()
    senato = [sys.executable, "-m", "senato_classifier", *map(str, arguments)]
    peak = subprocess.check_output([sys.executable, "-c", MEASURED, *senato])
    print(f"{name}: {time.perf_counter() - start:.2f} s, {int(peak) / 1000:.0f} MB", flush=True)


def bill(data: Path, articles: int, commi: int) -> bytes:
    """Made of real commi, under a number that no earlier call used."""
    texts = [each.text.text for each in read_dataset(data / "articles_xix.csv")]
    real = re.findall(r"^[0-9]+\. ([A-Z][^«»“”\"\n]+\.)$", "\n".join(texts), re.MULTILINE)
    sentences = itertools.cycle(real)
    lines = ["XIX LEGISLATURA", f"N. {next(NUMBERS)}", "DISEGNO DI LEGGE", "Bilancio dello Stato"]
    for article in range(1, articles + 1):
        lines += [f"Art. {article}.", f"(Misure, parte {article})"]
        lines += [f"{comma}. {next(sentences)}" for comma in range(1, commi + 1)]
    return "\n".join(lines).encode()


def time_archive(dump: Path, scratch: Path) -> None:
    command("dump, import", "import_archive", dump)
    for name in ("rdf", "csv", "xlsx", "json", "akn-zip", "articles"):
        command(
            f"dump, export as {name}", "export", "--archive", "--format", name, "-o", scratch / name
        )
    print("the same classifications:", read_dump(scratch / "rdf").bills == read_dump(dump).bills)

    with zipfile.ZipFile(dump) as archive:
        text = archive.read(archive.namelist()[0]).decode()
    start, end = text.index("<rdf:Description"), text.rindex("</rdf:RDF>")
    phase_id = re.compile(r"(/ddl/|/classificazione/|<idFase[^>]*>)")
    with (scratch / "ten.rdf").open("w", encoding="utf-8") as file:
        file.write(text[:start])
        file.writelines(phase_id.sub(rf"\g<1>{copy}", text[start:end]) for copy in range(10, 20))
        file.write(text[end:])
    command("ten dumps in one, import", "import_archive", scratch / "ten.rdf")
    command("eleven dumps, export as rdf", "export", "--archive", "-o", scratch / "all.rdf")


def time_bills(data: Path, scratch: Path) -> None:
    from django.contrib.auth.models import User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from annotation.models import Comma

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("timings"))

    def send(address: str, content: bytes):
        return client.post(address, {"files": SimpleUploadedFile("bill", content)}, follow=True)

    def through_pages(name: str, content: bytes) -> None:
        preview = timed(f"{name}, upload and preview", lambda: send("/bills/import/", content))
        batch = re.search(r"/bills/import/[\w-]+/", preview.redirect_chain[-1][0])[0]
        timed(f"{name}, confirm", lambda: client.post(batch + "confirm/"))

    def every_way(articles: int, commi: int) -> None:
        name, before = f"{articles} articles of {commi} commi", Comma.objects.count()
        first, second, third = (bill(data, articles, commi) for _ in range(3))
        (path := scratch / "bill.txt").write_bytes(first)
        command(f"{name}, command", "import_bills", path)
        path.write_bytes(first.replace(b"Misure", b"Norme"))
        command(f"{name}, command, a new text", "import_bills", path)
        through_pages(name, second)
        timed(f"{name}, API", lambda: send("/api/import/", third))
        assert Comma.objects.count() - before == 3 * articles * commi

    with zipfile.ZipFile(scratch / "bills.zip", "w") as archive:
        for path in (data / "bills").iterdir():
            archive.write(path, path.name)
    through_pages("a zip of the folder of bills", (scratch / "bills.zip").read_bytes())
    for size in ((6, 3), (1, 1000), (1, 10_000), (500, 4), (5000, 4)):
        every_way(*size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"SENATO_HOME": scratch, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "senato_classifier.settings"
        import django

        django.setup()
        command("migrate", "migrate")
        command("thesaurus", "import_thesaurus", data / "teseo.json")
        time_bills(data, Path(scratch))
        time_archive(data / "dump-ddl-19.zip", Path(scratch))
    print(TARGETS)


if __name__ == "__main__":
    main()
