"""The only functions that assign or remove a descriptor. Each needs a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from annotation.models import Assignment, Bill, Comma, Decision, Shortlist
from annotation.units import Unit
from thesaurus.errors import Refusal
from thesaurus.models import Descriptor, ThesaurusVersion

Action, Method = Decision.Action, Decision.Method


@dataclass(frozen=True)
class Step:
    """One act of a person, with what they had in front of them.

    A step whose id is already in the history is not applied again, so a retry is always safe.
    """

    user: User
    thesaurus_version: ThesaurusVersion
    shortlist: Shortlist | None = None
    id: UUID = field(default_factory=uuid4)


@transaction.atomic
def assign(unit: Unit, code: str, method: str, step: Step, commi: Sequence[Comma] = ()) -> None:
    if not _begin(unit.bill, step):
        return
    descriptor = Descriptor.objects.filter(code=code).first()
    if descriptor is None:
        raise Refusal(_("TESEO has no descriptor with the code %(code)s.") % {"code": code})
    if descriptor.deprecated:
        raise Refusal(_("%(label)s is deprecated and cannot be assigned.") % {"label": descriptor})
    if unit.article and unit.article.withdrawn:
        raise Refusal(_("This article is no longer in the bill."))
    if any(comma.article_id != unit.id for comma in commi):
        raise Refusal(_("The chosen commi are not part of this article."))
    suggested = step.shortlist is not None and step.shortlist.suggestion(code) is not None
    if method == Method.CONFIRMED and not suggested:
        raise Refusal(_("%(label)s was not among the suggestions.") % {"label": descriptor})

    targets: Sequence[Comma | None] = commi or [None]
    for comma in targets:
        wanted = Assignment(
            bill=unit.bill, article=unit.article, comma=comma, descriptor=descriptor
        )
        if not Assignment.objects.filter(**wanted.place).exists():
            _apply(Action.ASSIGNED, wanted.place, method, step)
    if unit.bill.state == Bill.State.TO_INDEX:
        to_index = Bill.objects.filter(pk=unit.bill.pk, state=Bill.State.TO_INDEX)
        to_index.update(state=Bill.State.IN_PROGRESS)


@transaction.atomic
def remove(unit: Unit, assignment_id: int, step: Step) -> None:
    """By id, so that a stale page cannot remove what someone has assigned anew since."""
    if not _begin(unit.bill, step):
        return
    here = Assignment.objects.filter(bill=unit.bill, article=unit.article)
    if assignment := here.filter(pk=assignment_id).first():
        _apply(Action.REMOVED, assignment.place, assignment.decision.method, step)


@transaction.atomic
def undo(bill: Bill, undone_step: UUID, step: Step) -> None:
    if not _begin(bill, step):
        return
    decisions = list(undoable(bill, step.user).filter(step=undone_step))
    if not decisions:
        raise Refusal(_("That step can no longer be undone: the bill has changed since."))
    for decision in decisions:
        opposite = Action.REMOVED if decision.action == Action.ASSIGNED else Action.ASSIGNED
        _apply(opposite, decision.place, decision.method, step, undoes=decision)


def undoable(bill: Bill, user: User) -> QuerySet[Decision]:
    """A person's own steps that nothing has been built on, latest first."""
    standing = Decision.objects.filter(bill=bill, undoes=None, undone_by=None).annotate(
        # NULL equals nothing in SQL, not even itself.
        article_key=Coalesce("article", 0, output_field=BigIntegerField()),
        comma_key=Coalesce("comma", 0, output_field=BigIntegerField()),
    )
    superseded = standing.filter(
        descriptor=OuterRef("descriptor"),
        article_key=OuterRef("article_key"),
        comma_key=OuterRef("comma_key"),
        pk__gt=OuterRef("pk"),
    )
    return (
        standing.filter(~Exists(superseded), user=user)
        .exclude(action=Action.REMOVED, descriptor__deprecated=True)
        .filter(Q(comma=None) | Q(comma__article=F("article")))  # not one that has moved since
        .order_by("-pk")
    )


def _begin(bill: Bill, step: Step) -> bool:
    """Make writers to one bill take turns, and tell whether this step is still to be applied."""
    state = Bill.objects.select_for_update().values_list("state", flat=True).get(pk=bill.pk)
    if Decision.objects.filter(step=step.id).exists():
        return False
    if state == Bill.State.VALIDATED:
        raise Refusal(_("This bill is validated. Its descriptors can change once it is reopened."))
    return True


def _apply(
    action: str, place: dict[str, object], method: str, step: Step, undoes: Decision | None = None
) -> None:
    decision = Decision.objects.create(
        **place,
        action=action,
        method=method,
        user=step.user,
        shortlist=step.shortlist,
        release_id=step.shortlist.release_id if step.shortlist else None,
        thesaurus_version=step.thesaurus_version,
        step=step.id,
        undoes=undoes,
    )
    if action == Action.ASSIGNED:
        Assignment.objects.create(**place, decision=decision)
    else:
        Assignment.objects.filter(**place).delete()
