"""Times the worker and the pages, on a copy of the SQLite installation that `senato setup` made."""

import argparse
import os
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

LONG_WORDS, LAST_COMMI = 75_000, 8


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def long_comma(articles: list[str]) -> str:
    words = " ".join(articles).replace("«", "").replace("»", "").split()
    return "1. " + " ".join(words * (LONG_WORDS // len(words) + 1))


def bills(real: list[str]) -> dict[str, list[str]]:
    """The articles of each bill to time, made of real ones."""
    return {
        "20 articles": real[100:120],
        "200 articles": real[200:400],
        "one article of 75,000 words": [long_comma(real[:3])],
    }


def last_commi_found(real: list[str], titles: list[str]) -> int:
    """How often a subject's first suggestion survives at the end of a long, unrelated article."""
    from django.conf import settings

    from inference import releases
    from inference.texts import Text

    model, chance, found = releases.active_model()[0], random.Random(1), 0
    for title in chance.sample(titles, LAST_COMMI):
        comma = f"2. {title}."
        texts = [Text(comma), Text(f"{long_comma(chance.sample(real, 2))}\n{comma}")]
        alone, buried = model.suggest(texts, settings.SHORTLIST)
        found += alone.suggestions[0].concept in [each.concept for each in buried.suggestions]
    return found


def measure(data: Path) -> None:
    from django.contrib.auth.models import User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from annotation import jobs
    from annotation.models import Bill
    from annotation.shortlists import current_shortlist
    from annotation.units import Unit
    from inference import releases
    from inference.datasets import read_dataset

    print(f"Loading the model: {seconds(releases.active_model):.1f} s")
    jobs.make_shortlists(Bill.objects.first().jobs.create().pk)  # warms the worker up
    client = Client(SERVER_NAME="localhost", headers={"HX-Request": "true"})
    client.force_login(User.objects.create_user("timings"))

    def time_bill(name: str, articles: list[str]) -> None:
        body = "\n".join(f"Art. {number}.\n{text}" for number, text in enumerate(articles, 1))
        file = SimpleUploadedFile("bill.txt", f"DISEGNO DI LEGGE\nNorme varie\n{body}".encode())
        upload = seconds(lambda: client.post("/api/import/", {"files": file}))
        bill = Bill.objects.last()
        assert bill.articles.count() == len(articles)
        work = seconds(lambda: jobs.make_shortlists(bill.jobs.get().pk))
        unit = Unit(bill, bill.articles.last())
        shortlist, address = current_shortlist(unit), unit.get_absolute_url()
        codes = [item["code"] for item in shortlist.suggestions]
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

    real, titles = (
        [example.text.text for example in read_dataset(data / name)]
        for name in ("articles_xix.csv", "titles_xix.csv")
    )
    for name, articles in bills(real).items():
        time_bill(name, articles)
    print(f"Topics of a last comma found: {last_commi_found(real, titles)} of {LAST_COMMI}")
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
