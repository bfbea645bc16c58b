"""A bill's descriptors as the Senate lists them: "Descrittore | Articoli, Commi"."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from annotation.models import Assignment, Bill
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
    def places(self) -> str:
        whole = [_("Whole bill")] if self.whole_bill else []
        return ", ".join(whole + [reference.notation for reference in self.references])


def classification_of(bill: Bill) -> list[Row]:
    assignments = (
        Assignment.objects.filter(bill=bill)
        .select_related("descriptor", "article", "comma")
        .defer("article__text")
    )
    converts_decree = bill.articles.filter(in_decree=True, withdrawn=False).exists()
    rows = []
    for descriptor, group in groupby(sorted(assignments, key=_order), lambda a: a.descriptor):
        references = [_reference(assignment, converts_decree) for assignment in group]
        rows.append(Row(descriptor, None in references, list(filter(None, references))))
    return rows


def _order(assignment: Assignment) -> tuple[str, str, int, int]:
    return (
        assignment.descriptor.label,
        assignment.descriptor.code,
        assignment.article.position if assignment.article else -1,
        assignment.comma.position if assignment.comma else -1,
    )


def _reference(assignment: Assignment, converts_decree: bool) -> Reference | None:
    article, comma = assignment.article, assignment.comma
    if article is None:
        return None
    notation = f"{article.number}c{comma.number}" if comma else article.number
    # For a conversion bill, a bare number means the decree's article.
    if converts_decree and not article.in_decree:
        notation += " (ddl)"
    if article.withdrawn or (comma and comma.withdrawn):
        notation += f" ({_('withdrawn')})"
    return Reference(article.pk, notation)
