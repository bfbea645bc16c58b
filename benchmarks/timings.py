"""Times the worker and the pages, on a copy of the SQLite installation that `senato setup` made."""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

LAST_COMMA = "2. Gli apicoltori denunciano gli alveari e indicano l'origine del miele."


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def bills(data: Path) -> dict[str, list[str]]:
    """The articles of each bill to time, made of real ones."""
    from inference.datasets import read_dataset

    real = [example.text.text for example in read_dataset(data / "articles_xix.csv")]
    words = " ".join(real[:3]).replace("«", "").replace("»", "").split()
    long_comma = " ".join(words * (75_000 // len(words) + 1))
    return {
        "20 articles": real[100:120],
        "200 articles": real[200:400],
        "one article of 75,000 words": [f"1. {long_comma}\n{LAST_COMMA}"],
    }


def measure(data: Path) -> None:
    from django.contrib.auth.models import User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from annotation import jobs
    from annotation.models import Bill
    from annotation.shortlists import current_shortlist
    from annotation.units import Unit
    from inference import releases
    from thesaurus.versions import current_concepts

    print(f"Loading the model: {seconds(releases.active_model):.1f} s")
    jobs.make_shortlists(Bill.objects.first().jobs.create().pk)  # warms the worker up
    client = Client(SERVER_NAME="localhost", headers={"HX-Request": "true"})
    client.force_login(User.objects.create_user("timings"))

    def time_bill(name: str, articles: list[str]) -> None:
        body = "\n".join(f"Art. {number}.\n{text}" for number, text in enumerate(articles, 1))
        file = SimpleUploadedFile("bill.txt", f"DISEGNO DI LEGGE\nNorme varie\n{body}".encode())
        upload = seconds(lambda: client.post("/bills/import/", {"files": file}))
        bill = Bill.objects.last()
        assert bill.articles.count() == len(articles)
        work = seconds(lambda: jobs.make_shortlists(bill.jobs.get().pk))
        unit = Unit(bill, bill.articles.last())
        shortlist, address = current_shortlist(unit), unit.get_absolute_url()
        codes = [item["code"] for item in shortlist.suggestions]
        labels = [current_concepts()[code].label for code in codes]
        shown = {"shortlist": shortlist.pk, "version": shortlist.thesaurus_version_id}
        requests = {
            "work list": lambda: client.get("/"),
            "whole bill": lambda: client.get(bill.get_absolute_url()),
            "article": lambda: client.get(address),
            "why": lambda: client.get(address + "why/", shown | {"code": codes[0]}),
            "search": lambda: client.get(address + "search/", {"q": "lavor"}),
            "confirm": lambda: client.post(address + "assign/", shown | {"confirm": codes.pop()}),
        }
        print(f"{name}: upload {upload:.2f} s, shortlists {work:.1f} s")
        for page, request in requests.items():
            assert request().status_code == 200
            print(f"  {page}: {seconds(request, 9) * 1000:.0f} ms")
        if LAST_COMMA in body:
            print("  the last comma's topic is found:", "MIELE" in labels)

    for name, articles in bills(data).items():
        time_bill(name, articles)
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    print(f"Peak memory: {int(status['VmHWM'].split()[0]) / 1e6:.2f} GB")
    print("Targets: 3 s for 20 articles, 60 s for 75,000 words, 2 GB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("home", type=Path, help="the installation's SENATO_HOME")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(options.home, Path(scratch, "home"))
        os.environ |= {"SENATO_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "senato_classifier.settings"
        import django

        django.setup()
        measure(options.data)


if __name__ == "__main__":
    main()
