"""All members together: from texts to candidates, each with every signal about it."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from inference.rankers.ensemble.catalogue import Catalogue
from inference.rankers.ensemble.habits import Habits
from inference.rankers.ensemble.neighbours import Memory, Recollection
from inference.rankers.ensemble.terms import Dense, Rows, product
from inference.rankers.ensemble.topics import AS_ARTICLE, AS_TITLE, FOR_ARTICLES, SHARPNESS, Topics
from inference.rankers.ensemble.views import Views

LIKELY, LITERAL, CUED, UNSEEN, IN_COMPANY, FROM_TITLE, NAMED = 70, 20, 40, 15, 60, 15, 10
RAISED_BY = 4  # times its usual share, for a title to count as a reason


@dataclass
class Candidates:
    rows: Rows  # of the texts
    columns: Rows  # of the descriptors
    signals: Dense
    first_guess: Dense  # for every text and descriptor
    title_topics: Dense  # log-probabilities from the bill's title, where it raises them
    recollections: dict[str, Recollection]


@dataclass
class Members:
    catalogue: Catalogue
    habits: Habits
    memories: dict[str, Memory]
    topics: Topics

    def candidates(self, views: Views) -> Candidates:
        whole, titles = views.readings[views.whole], views.readings[views.title]
        recollections = {
            name: memory.recall(titles if name == "bills" else whole, self.catalogue.size)
            for name, memory in self.memories.items()
        }
        signals = self._learned(views) | self._lexical(views)
        for name, recollection in recollections.items():
            signals |= {f"{name}_{kind}": value for kind, value in recollection.signals.items()}

        guess = self._first_guess(views, signals)
        signals["guess"] = np.log(guess + 1e-6)
        signals |= self.habits.company(guess) | self._relatives(guess, signals["cover"] ** 3)
        signals |= self._about_the_text(views, signals) | self.habits.priors
        signals["name_mass"] = self.catalogue.matcher.name_masses[
            self.catalogue.matcher.first_names
        ]
        signals["narrower_count"] = np.log1p(self.catalogue.narrower_counts)

        rows, columns = np.nonzero(self._worth_a_look(signals))
        table = [np.broadcast_to(value, guess.shape)[rows, columns] for value in signals.values()]
        table.append(_log_ranks(rows, guess[rows, columns]))
        is_raised = signals["topic_of_title"] > self.habits.usual_on_articles + np.log(RAISED_BY)
        return Candidates(
            rows,
            columns,
            np.stack(table, axis=1, dtype=np.float32),
            guess,
            np.where(is_raised, signals["topic_of_title"], -np.inf),
            recollections,
        )

    def _first_guess(self, views: Views, signals: dict[str, Dense]) -> Dense:
        """Rough probabilities, for the signals that depend on the other descriptors."""
        guess = np.exp(signals["topic"])
        copied = 0.3 * signals["titles_votes"] * signals["titles_nearest"] ** 2
        guess += copied * ~views.is_article[:, None]
        return guess

    def _learned(self, views: Views) -> dict[str, Dense]:
        readings = views.readings
        tasks = np.where(views.is_article, AS_ARTICLE, AS_TITLE)
        signals = {}
        signals["topic"], signals["topic_affinity"] = self.topics.judge(
            readings[views.whole], tasks
        )
        signals["topic_of_heading"], _ = self.topics.judge(readings[views.heading], tasks)
        for_articles = np.full_like(tasks, FOR_ARTICLES)
        signals["topic_of_title"], _ = self.topics.judge(readings[views.title], for_articles)
        return signals

    def _lexical(self, views: Views) -> dict[str, Dense]:
        matches = self.catalogue.matcher.signals(views.strings)
        signals = {name: value[views.whole] for name, value in matches.items()}
        for name in ("cover", "phrase", "akin"):
            signals[f"{name}_in_heading"] = matches[name][views.heading]
            signals[f"{name}_in_title"] = matches[name][views.title] * views.is_article[:, None]
        whole, names = views.readings[views.whole], self.catalogue.names
        signals["name_stems"] = (whole.stems @ names.stems.T).toarray()
        signals["name_terms"] = (whole.terms @ names.terms.T).toarray()
        signals["name_gist"] = product(whole.gist, names.gist.T)
        signals["name_meaning"] = product(whole.meaning, names.meaning.T)
        cues = self.catalogue.cues
        found = cues.matches([views.strings[row] for row in views.whole])
        return signals | cues.signals(found, whole, self.habits.cue_reliability)

    def _relatives(self, guess: Dense, named: Dense) -> dict[str, Dense]:
        signals = {}
        for name, relatives in self.catalogue.relatives.items():
            signals[f"{name}_guess"] = np.log(guess @ relatives + 1e-4)
            signals[f"{name}_named"] = np.minimum(named @ relatives, 2)
        return signals

    def _about_the_text(self, views: Views, signals: dict[str, Dense]) -> dict[str, Dense]:
        """A signal means more or less depending on the best that any descriptor reaches."""
        compared = (
            "topic_affinity",
            "akin",
            "name_terms",
            "name_meaning",
            "cue_stems",
            "titles_nearest",
            "bills_nearest",
        )
        about = {f"best_{name}": signals[name].max(axis=1) for name in compared}
        about["length"] = np.log1p(np.diff(views.readings.stems.indptr))[views.whole]
        about["is_article"] = views.is_article.astype(np.float32)
        return {name: value[:, None] for name, value in about.items()}

    def _worth_a_look(self, signals: dict[str, Dense]) -> NDArray[np.bool_]:
        literal = signals["akin"] + signals["name_terms"] + signals["topic_affinity"] / SHARPNESS
        cued = 0.3 * signals["cue_total"] + 2 * signals["cue_stems"] + signals["cue_gist"]
        company = signals["guess"] + signals["company_titles"] + signals["company_articles"]
        chosen = torch.zeros(literal.shape, dtype=torch.bool)
        allowed = torch.from_numpy(self.catalogue.suggestible)
        for merit, count in (
            (signals["guess"], LIKELY),
            (literal, LITERAL),
            (cued + signals["topic_affinity"] / SHARPNESS, CUED),
            (literal + cued + 10 * self.habits.unseen, UNSEEN),
            (company, IN_COMPANY),
            (signals["topic_of_title"], FROM_TITLE),
            (signals["covered_mass"] + 1e-3 * literal, NAMED),
        ):
            merits = torch.from_numpy(merit).masked_fill(~allowed, -torch.inf)
            chosen.scatter_(1, merits.topk(min(count, len(allowed)), sorted=False).indices, True)
        return (chosen & allowed).numpy()


def _log_ranks(rows: Rows, values: Dense) -> Dense:
    """Of each value among those of its row. The rows are in order."""
    ranks = np.empty(len(rows), np.float32)
    ranks[np.lexsort((-values, rows))] = np.arange(len(rows)) - np.searchsorted(rows, rows)
    return np.log1p(ranks)
