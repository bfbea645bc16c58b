"""What the archive holds that cannot be used yet. All of it is kept."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from annotation.archive.lessons import articles_at, codes_by_place
from annotation.archive.storing import with_texts
from annotation.models import ArchivedBill
from annotation.notation import read_places
from thesaurus.versions import current_concepts


@dataclass
class Report:
    bills: int = 0
    bills_with_text: int = 0
    classifications: int = 0
    references: int = 0  # classifications that name articles
    unknown_codes: Counter[str] = field(default_factory=Counter)
    unreadable_references: list[dict[str, Any]] = field(default_factory=list)
    missing_references: list[dict[str, Any]] = field(default_factory=list)
    articles_not_in_text: list[dict[str, Any]] = field(default_factory=list)

    def summary(self) -> str:
        return (
            f"{self.bills:,} bills and {self.classifications:,} classifications. Kept as they are: "
            f"{self.unknown_codes.total():,} with one of {len(self.unknown_codes):,} codes that "
            f"the thesaurus lacks, {len(self.unreadable_references):,} of {self.references:,} "
            f"references that cannot be read, and {len(self.missing_references):,} missing."
        )


def report_on(bills: QuerySet[ArchivedBill]) -> Report:
    report, known = Report(), current_concepts()
    for bill, text in with_texts(bills):
        report.bills += 1
        report.classifications += len(bill.classifications)
        for each in bill.classifications:
            about = {"phase_id": bill.phase_id, "code": each.code}
            report.references += bool(each.notation.strip())
            if each.code not in known:
                report.unknown_codes[each.code] += 1
            if unread := read_places(each.notation).unread:
                report.unreadable_references.append(
                    about | {"articles": each.notation, "unread": unread}
                )
            elif not (each.whole_bill or each.notation.strip()):
                report.missing_references.append(about)
        if text:
            report.bills_with_text += 1
            found = articles_at(bill, text)
            if absent := [str(place) for place in codes_by_place(bill) if place not in found]:
                report.articles_not_in_text.append({"phase_id": bill.phase_id, "articles": absent})
    return report
