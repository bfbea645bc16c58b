"""A bill's descriptors as the Senate lists them: "Descrittore | Articoli, Commi"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models.functions import Left
from django.utils.translation import gettext as _

from annotation.models import Article, Assignment, Bill
from annotation.notation import Place, converts_decree
from thesaurus.models import Descriptor


@dataclass(frozen=True)
class Reference:
    article_id: int
    notation: str  # "4" for an article, "4c2" for its comma 2


@dataclass(frozen=True)
class Row:
    descriptor: Descriptor
    whole_bill: bool
    references: list[Reference]

    @property
    def notation(self) -> str:
        return ", ".join(reference.notation for reference in self.references)

    @property
    def places(self) -> str:
        return ", ".join(filter(None, (_("Whole bill") * self.whole_bill, self.notation)))


def classification_of(bill: Bill) -> list[Row]:
    return classifications_of([bill])[bill.pk]


def classifications_of(bills: Sequence[Bill]) -> dict[int, list[Row]]:
    assignments = (
        Assignment.objects.filter(bill__in=bills)
        .select_related("descriptor", "article", "comma")
        .defer("article__text")
    )
    articles = Article.objects.filter(bill__in=bills, withdrawn=False).order_by()
    with_decree = set(articles.filter(in_decree=True).values_list("bill", flat=True))
    openings = dict(articles.filter(position=0).values_list("bill", Left("text", 2000)))
    converts = {
        bill.pk: converts_decree(bill.title, openings.get(bill.pk, ""), bill.pk in with_decree)
        for bill in bills
    }
    rows = defaultdict(list)
    ordered = sorted(assignments, key=_order)
    for (bill, descriptor), group in groupby(ordered, lambda a: (a.bill_id, a.descriptor)):
        references = [_reference(assignment, converts[bill]) for assignment in group]
        rows[bill].append(Row(descriptor, None in references, list(filter(None, references))))
    return rows


def _order(assignment: Assignment) -> tuple[int, str, str, int, int]:
    return (
        assignment.bill_id,
        assignment.descriptor.label,
        assignment.descriptor.code,
        assignment.article.position if assignment.article else -1,
        assignment.comma.position if assignment.comma else -1,
    )


def _reference(assignment: Assignment, converts: bool) -> Reference | None:
    article, comma = assignment.article, assignment.comma
    if article is None:
        return None
    of_the_bill = converts and not article.in_decree
    notation = str(Place(article.number, comma.number if comma else "", "", of_the_bill))
    if article.withdrawn or (comma and comma.withdrawn):
        notation += f" ({_('withdrawn')})"
    return Reference(article.pk, notation)
