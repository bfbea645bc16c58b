"""Checks the readers against the answers in DATA/formats, and on other formats of DATA/bills."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.readers.documents import Layout, as_docx, as_html, as_pdf, hyphenated, printable

HEADER = "Ufficio legislativo - testo provvisorio"
VERSIONS: dict[str, Callable[[str], bytes]] = {
    "html": as_html,
    "docx": as_docx,
    "docx-numbered": partial(as_docx, numbered=True),
    "pdf-plain": as_pdf,
    "pdf-justified": partial(
        as_pdf, layout=Layout("J", spacing=2, header=HEADER, footer="Foglio {}", margin_size=9)
    ),
    "pdf-hyphenated": partial(
        as_pdf, layout=Layout("J", indent=5, hyphens=True, header=HEADER, footer="{}")
    ),
    "pdf-two-columns": partial(
        as_pdf, layout=Layout("J", 2, indent=4, hyphens=True, header=HEADER, footer="– {} –")
    ),
}
BROWSER_STYLES = {
    "chromium": "",
    "chromium-columns": "body{columns:2;text-align:justify}p{margin:0}.text{text-indent:1em}",
}


def printed_by_chromium(text: str, style: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        page, pdf = Path(folder, "bill.html"), Path(folder, "bill.pdf")
        page.write_bytes(as_html(hyphenated(text) if style else text, style))
        options = [
            "--headless",
            "--no-sandbox",
            f"--user-data-dir={folder}",
            f"--print-to-pdf={pdf}",
        ]
        subprocess.run(["chromium", *options, str(page)], check=True, capture_output=True)
        return pdf.read_bytes()


def read(content: bytes) -> Any:
    """The bill, or the reason for refusing it."""
    from annotation.readers import read_bill
    from thesaurus.errors import Refusal

    try:
        return read_bill("file", content)
    except Refusal as error:
        return str(error)


def is_expected(bill: Any, answer: dict[str, Any]) -> bool:
    articles = answer.get("articles") or answer.get("articles_if_columns_resolved")
    if isinstance(bill, str) or not articles:
        return isinstance(bill, str) and not articles
    found = [
        [
            {"number": each.number, "heading": each.heading or None, "commi": len(each.commi)}
            if isinstance(articles[0], dict)
            else each.number
            for each in part
        ]
        for part in (bill.articles, bill.decree_articles)
    ]
    same_cover = (bill.number or None, bill.title or None) == (answer["number"], answer["title"])
    return same_cover and found == [articles, answer.get("decree_articles", [])]


def check_answers(formats: Path) -> None:
    answers = json.loads((formats / "expected.json").read_text())
    samples = json.loads((formats / "senato-akn/expected.json").read_text())["samples"]
    answers |= {f"senato-akn/{name}": answer for name, answer in samples.items()}
    wrong = [n for n, a in answers.items() if not is_expected(read((formats / n).read_bytes()), a)]
    print(f"expected.json: {len(answers) - len(wrong)} of {len(answers)} right", *wrong)


def outline(bill: Any) -> list[object]:
    return [(a.number, a.heading, [c.number for c in a.commi]) for a in bill.all_articles]


def check_versions(files: list[Path], name: str, convert: Callable[[str], bytes]) -> None:
    same: Counter[str] = Counter()
    wrong = []
    for file in files:
        text = read(file.read_bytes()).source_text
        text = printable(text) if name.startswith("pdf") else text
        original, version = read(text.encode()), read(convert(text))
        if isinstance(version, str) or outline(version) != outline(original):
            wrong.append(file.name)
        if not isinstance(version, str):
            same["title and number"] += (version.title, version.number) == (
                original.title,
                original.number,
            )
            same["text"] += version.all_articles == original.all_articles
    counts = ", ".join(f"{what} {count}" for what, count in same.items())
    print(
        f"  {name}: same articles, headings and commi {len(files) - len(wrong)}, {counts}", *wrong
    )


def large_bill(data: Path, articles: int, commi: int) -> str:
    real = [read(file.read_bytes()) for file in sorted((data / "bills").glob("*.txt"))]
    texts = [c.text.partition(" ")[2] for bill in real for a in bill.articles for c in a.commi]
    choose = partial(random.Random(0).choice, [t for t in texts if "«" not in t and len(t) < 900])
    return "".join(
        f"Art. {article}.\n(Disposizioni varie)\n"
        + "".join(f"{comma}. {choose()}\n" for comma in range(1, commi + 1))
        for article in range(1, articles + 1)
    )


def check_sizes(data: Path) -> None:
    print("Processor seconds")
    for articles, commi in ((1, 1000), (1, 10_000), (500, 3), (5000, 3)):
        text = large_bill(data, articles, commi)
        print(f"  {articles} articles of {commi} commi, {len(text) / 1e6:.1f} MB:", end="")
        for name in ("txt", "html", "docx-numbered", "pdf-justified"):
            content = VERSIONS.get(name, str.encode)(text)
            start = sum(os.times()[:4])
            bill = read(content)
            seconds = sum(os.times()[:4]) - start
            found = bill if isinstance(bill, str) else [len(a.commi) for a in bill.articles]
            print(f" {name} {seconds:.1f}", "" if found == [commi] * articles else "WRONG", end="")
        print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--every", type=int, default=1, help="take one bill in this many")
    parser.add_argument("--chromium", action="store_true", help="print with a browser too")
    parser.add_argument("--only", choices=["answers", "versions", "sizes"])
    options = parser.parse_args()
    from django.conf import settings

    settings.configure(USE_I18N=False)
    if options.only in (None, "answers"):
        check_answers(options.data / "formats")
    styles = BROWSER_STYLES if options.chromium else {}
    versions = VERSIONS | {n: partial(printed_by_chromium, style=s) for n, s in styles.items()}
    for folder in ("bills", "formats/txt") if options.only in (None, "versions") else ():
        files = sorted((options.data / folder).glob("*.txt"))[:: options.every]
        print(f"{folder}: {len(files)} files")
        for name, convert in versions.items():
            check_versions(files, name, convert)
    if options.only in (None, "sizes"):
        check_sizes(options.data)


if __name__ == "__main__":
    main()
