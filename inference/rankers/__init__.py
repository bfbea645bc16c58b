"""The registry of rankers. Imports are lazy, so that naming a ranker does not load torch."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from thesaurus.errors import Refusal

if TYPE_CHECKING:
    from inference.rankers.base import Ranker

RANKERS = {
    "tfidf": "inference.rankers.tfidf:TfidfRanker",
    "lwan": "inference.rankers.lwan.ranker:LwanRanker",
}
DEFAULT_RANKER = "lwan"
QUICK_RANKER = "tfidf"  # serves while the default one trains


def ranker_class(name: str) -> "type[Ranker]":
    if name not in RANKERS:
        raise Refusal(f"there is no ranker {name!r}; the choices are {', '.join(RANKERS)}")
    ranker: type[Ranker] = resolve_name(RANKERS[name])
    return ranker
