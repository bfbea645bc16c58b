"""Accuracy and speed of our rankers and of Annif on the three benchmarks, in one run."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from trained import trained_model

from inference.evaluation import shares_found
from inference.model import Model
from inference.progress import silent
from inference.rankers import DEFAULT_RANKER, FAST_RANKER, RANKERS
from inference.report import Report
from inference.shortlist import ShortlistSettings
from inference.texts import Text, count_uses, within
from inference.threshold_curve import plot_curves
from inference.trials import Trial
from senato_classifier.benchmarks import BENCHMARKS, benchmark_trial

SETTINGS = ShortlistSettings()
TARGETS = "Targets: 0.89, 0.865, 0.81, pooled zero group 0.50; Fast at twice Annif's speed."


def uri(code: str) -> str:
    return f"<http://dati.senato.it/teseo/tes/{code}>"


def run_annif(python: Path, trial: Trial, tests: dict[str, list[str]], folder: Path) -> dict:
    folder.mkdir(parents=True, exist_ok=True)
    concepts = trial.training.concepts
    skos = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    for concept in concepts:
        facts = ["a skos:Concept", f"skos:prefLabel {json.dumps(concept.label)}@it"]
        facts += [f"skos:altLabel {json.dumps(name)}@it" for name in concept.synonyms]
        facts += [f"skos:related {uri(code)}" for code in concept.related]
        facts += [f"skos:broader {uri(concept.broader)}"] if concept.broader else []
        skos.append(f"{uri(concept.code)} {' ; '.join(facts)} .")
    rows = [
        " ".join(example.text.text.split()) + "\t" + " ".join(map(uri, example.codes))
        for example in within(concepts, trial.training.examples)
    ]
    (folder / "teseo.ttl").write_text("\n".join(skos), "utf-8")
    (folder / "train.tsv").write_text("\n".join(rows), "utf-8")
    (folder / "tests.json").write_text(json.dumps(tests))
    with (folder / "log.txt").open("w") as log:
        peer = Path(__file__).with_name("annif_peer.py")
        subprocess.run([python, peer, folder], check=True, stdout=log, stderr=log)
    return json.loads((folder / "answers.json").read_text())


def texts_per_second(model: Model, texts: list[Text]) -> str:
    list(model.suggest(texts[:32], SETTINGS))
    start = time.perf_counter()
    for analysis in model.analyse(texts):
        model.shortlist(analysis.scores, SETTINGS)
    middle = time.perf_counter()
    list(model.suggest(texts, SETTINGS))
    bare, explained = len(texts) / (middle - start), len(texts) / (time.perf_counter() - middle)
    return f"{bare:.0f}, and {explained:.0f} with evidence and precedents"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--annif-python", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="keeps the trained models")
    parser.add_argument("--ranker", action="append", choices=RANKERS)
    options = parser.parse_args()

    report, speeds = Report(SETTINGS), []
    for name in BENCHMARKS:
        trial = benchmark_trial(options.data, name)
        concepts = trial.training.concepts
        tests = {test: within(concepts, examples) for test, examples in trial.tests.items()}
        strings = {test: [each.text.text for each in examples] for test, examples in tests.items()}
        answers = run_annif(options.annif_python, trial, strings, options.work / f"annif-{name}")
        uses = count_uses(trial.training.examples)
        for test, examples in tests.items():
            found = shares_found(examples, answers[test]["shortlists"], uses, SETTINGS.size)
            report.shares[test]["Annif"] = found
            speeds.append(f"{test}, Annif: {len(examples) / answers[test]['seconds']:.0f}")
        for ranker in options.ranker or (FAST_RANKER, DEFAULT_RANKER):
            model = trained_model(ranker, name, trial, options.work)
            for test, examples in tests.items():
                print(f"Scoring {ranker} on {test}", file=sys.stderr)
                speed = texts_per_second(model, [example.text for example in examples])
                speeds.append(f"{test}, {model.ranker.title}: {speed}")
                report.with_deletions = test == "future articles"
                report.add(model, test, examples, silent)

    print(*report.lines(), "Texts a second", *sorted(speeds), TARGETS, sep="\n")
    curves = {
        title: curve
        for title, curve in report.curves.items()
        if title.startswith(model.ranker.title)
    }
    plot_curves(curves, SETTINGS.size, options.work / "threshold.png")


if __name__ == "__main__":
    main()
