"""Which bills a list or an export is about. Pages, the API and the command ask in one way."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.exports import FORMATS, Format
from annotation.exports.records import Record, archived_records, records_of
from annotation.models import ArchivedBill, Assignment, Bill
from annotation.readers.origin import MAX_PHASE_ID
from thesaurus.errors import Refusal

MAX_QUERY_LENGTH = 200
DATE_PICKER = forms.DateInput({"type": "date"})


def matching[AnyBill: (Bill, ArchivedBill)](
    bills: QuerySet[AnyBill], query: str
) -> QuerySet[AnyBill]:
    """Each word is the number, or part of the title."""
    for word in query.split():
        if word.upper() not in ("S.", "C.", "N."):
            bills = bills.filter(Q(number__iexact=word) | Q(title__icontains=word))
    return bills


class Switch(forms.BooleanField):
    """Django's own takes "0" and "no" for yes, which here would let drafts out."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=Tick(check_test=self.to_python))

    def to_python(self, value: object) -> bool:
        return str(value).lower() in ("1", "true", "on", "yes")


class Tick(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.get(name)


class PeriodForm(forms.Form):
    legislature = forms.IntegerField(
        label=_("Legislature"), required=False, min_value=1, max_value=99
    )
    since = forms.DateField(label=_("Presented from"), required=False, widget=DATE_PICKER)
    until = forms.DateField(label=_("Presented until"), required=False, widget=DATE_PICKER)

    def period(self) -> dict[str, object]:
        lookups = {"legislature": "legislature", "since": "date__gte", "until": "date__lte"}
        return {key: value for name, key in lookups.items() if (value := self.cleaned_data[name])}


class ExportForm(PeriodForm):
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[(name, each.title) for name, each in FORMATS.items()],
        widget=forms.RadioSelect,
    )
    archive = Switch()
    drafts = Switch()
    bill = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    q = forms.CharField(
        label=_("Number or words of the title"), required=False, max_length=MAX_QUERY_LENGTH
    )
    number = forms.CharField(required=False, max_length=MAX_QUERY_LENGTH)
    phase_id = forms.IntegerField(required=False, min_value=1, max_value=MAX_PHASE_ID)

    def export(self) -> tuple[Format, Iterator[Record]]:
        """Refuses an empty selection, where an empty file would leave people guessing."""
        asked = self._asked()
        records = (
            archived_records(self._filtered(ArchivedBill.objects.all()))
            if asked["archive"]
            else records_of(self.indexed() if asked["drafts"] else self.validated())
        )
        if first := next(records, None):
            return FORMATS[asked["format"]], chain([first], records)
        if not asked["archive"] and self.indexed().exists():
            raise Refusal(gettext("No matching bill is validated yet. Ask for drafts as well."))
        raise Refusal(gettext("No bill with descriptors matches."))

    def indexed(self) -> QuerySet[Bill]:
        return self._filtered(Bill.objects.filter(pk__in=Assignment.objects.values("bill")))

    def validated(self) -> QuerySet[Bill]:
        return self.indexed().filter(state=Bill.State.VALIDATED)

    def _asked(self) -> dict[str, Any]:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise Refusal(f"{name}: {errors[0]}")
        return self.cleaned_data

    def _filtered[AnyBill: (Bill, ArchivedBill)](
        self, bills: QuerySet[AnyBill]
    ) -> QuerySet[AnyBill]:
        asked = self._asked()
        lookups = {
            "pk": asked["bill"],
            "number__iexact": asked["number"],
            "phase_id": asked["phase_id"],
        }
        chosen = bills.filter(**{name: value for name, value in lookups.items() if value})
        return matching(chosen.filter(**self.period()), asked["q"])
