"""What pages and the API accept for import: files or pasted text, and a bill's particulars."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.readers import MAX_FILE_BYTES
from annotation.readers.batches import (
    MAX_BATCH_BYTES,
    MAX_BATCH_FILES,
    Arrival,
    read_file,
    read_one,
    too_many_files,
)
from annotation.readers.numbering import MAX_BILL_NUMBER_LENGTH
from annotation.readers.parsed import ParsedBill
from annotation.recognition import recalled
from thesaurus.errors import Refusal
from thesaurus.text import repair

MAX_TITLE_LENGTH = 5000
LIMITS = {
    "file": MAX_FILE_BYTES // 10**6,
    "batch": MAX_BATCH_BYTES // 10**6,
    "count": MAX_BATCH_FILES,
}


def excess() -> str:
    return (
        gettext(
            "Too much was sent at once. The limits are %(count)s files and %(batch)s MB in all, "
            "and %(file)s MB for one bill."
        )
        % LIMITS
    )


def read_submission(files: Sequence[UploadedFile[bytes]], pasted: str) -> list[Arrival]:
    read = (each for file in files for each in read_file(file.name or "", file.read()))
    arrivals = list(islice(read, MAX_BATCH_FILES + 1))
    if pasted.strip():
        arrivals.append(read_one(gettext("Pasted text"), pasted.encode(errors="replace")))
    if not arrivals:
        raise Refusal(gettext("Choose at least one file, or paste a text."))
    if len(arrivals) > MAX_BATCH_FILES:
        raise too_many_files()
    return list(map(recalled, arrivals))


class ParticularsForm(forms.Form):
    chamber = forms.ChoiceField(
        label=_("Chamber"), choices=[("S", "Senato"), ("C", "Camera")], required=False
    )
    number = forms.RegexField(
        r"^[0-9][\w ,/-]*$",
        label=_("Number"),
        max_length=MAX_BILL_NUMBER_LENGTH,
        strip=True,
        required=False,
        error_messages={"invalid": _("Write the bill's number as 918 or 13-B.")},
    )
    legislature = forms.IntegerField(
        label=_("Legislature"), min_value=1, max_value=99, required=False
    )
    title = forms.CharField(
        label=_("Title"),
        max_length=MAX_TITLE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2, "lang": "it"}),
    )

    def applied_to(self, bill: ParsedBill) -> ParsedBill:
        """Fields that were not sent stay as they were read."""
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise Refusal(f"{self[name].label}: {errors[0]}")
        sent: dict[str, Any] = {
            name: " ".join(repair(value).split()) if isinstance(value, str) else value
            for name, value in self.cleaned_data.items()
            if name in self.data
        }
        return replace(bill, **sent)
