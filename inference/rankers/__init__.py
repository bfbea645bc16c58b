"""The registry of rankers. Imports are lazy, so that naming a ranker does not load torch."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from thesaurus.errors import Refusal

if TYPE_CHECKING:
    from inference.rankers.base import Ranker

RANKERS = {
    "tfidf": "inference.rankers.tfidf:TfidfRanker",
    "lwan": "inference.rankers.lwan.ranker:LwanRanker",
    "fast": "inference.rankers.ensemble.ranker:FastRanker",
    "ensemble": "inference.rankers.ensemble.ranker:EnsembleRanker",
}
DEFAULT_RANKER = "ensemble"
FAST_RANKER = "fast"  # the best that needs no download
DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INSTANT_RANKER = "tfidf"  # serves until a learned model is ready


def ranker_class(name: str) -> type[Ranker]:
    if name not in RANKERS:
        raise Refusal(f"there is no ranker {name!r}; the choices are {', '.join(RANKERS)}")
    ranker: type[Ranker] = resolve_name(RANKERS[name])
    return ranker


def encoder_is_usable(source: str, say: Callable[[str], object]) -> bool:
    """Whether the default ranker can be trained. Downloads the encoder if it is not cached."""
    if not source:
        return False
    try:
        resolve_name("inference.encoder:Encoder")(source)
    except Refusal as error:
        say(f"{error}\nGoing on without the {DEFAULT_RANKER} ranker, which needs it.")
        return False
    return True
