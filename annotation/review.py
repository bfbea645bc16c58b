"""Validating a bill, which locks its descriptors and lets them be exported."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.models import Article, Assignment, Bill, StateChange
from thesaurus.errors import Refusal

PERMISSION = "annotation.validate_bill"


def to_check(bills: QuerySet[Bill]) -> QuerySet[Bill]:
    """Those whose text changed under their descriptors."""
    changed = Article.objects.filter(bill=OuterRef("pk"), needs_check=True, withdrawn=False)
    stranded = Assignment.objects.filter(
        Q(article__withdrawn=True) | Q(comma__withdrawn=True), bill=OuterRef("pk")
    )
    return bills.filter(Q(needs_check=True) | Exists(changed) | Exists(stranded))


@transaction.atomic
def validate(bill: Bill, user: User) -> None:
    if _locked_state(bill) == Bill.State.VALIDATED:
        return
    if not Assignment.objects.filter(bill=bill).exists():
        raise Refusal(_("A bill needs at least one descriptor to be validated."))
    if to_check(Bill.objects.filter(pk=bill.pk)).exists():
        raise Refusal(
            _("Check the texts that changed, and remove descriptors from withdrawn ones, first.")
        )
    _change(bill, Bill.State.VALIDATED, user)


@transaction.atomic
def reopen(bill: Bill, user: User | None) -> None:
    if _locked_state(bill) == Bill.State.VALIDATED:
        _change(bill, Bill.State.IN_PROGRESS, user)


def _locked_state(bill: Bill) -> str:
    return Bill.objects.select_for_update().values_list("state", flat=True).get(pk=bill.pk)


def _change(bill: Bill, state: str, user: User | None) -> None:
    bill.state = state
    bill.save(update_fields=["state"])
    StateChange.objects.create(bill=bill, state=state, user=user)
