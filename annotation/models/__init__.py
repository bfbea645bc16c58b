from annotation.models.archive import ArchivedBill, ArchivedClassification, ArchiveFile
from annotation.models.bills import Article, Bill, BillVersion, Comma, StateChange
from annotation.models.decisions import Assignment, Decision
from annotation.models.previews import Preview
from annotation.models.shortlists import Shortlist, SuggestionJob

__all__ = [
    "ArchiveFile",
    "ArchivedBill",
    "ArchivedClassification",
    "Article",
    "Assignment",
    "Bill",
    "BillVersion",
    "Comma",
    "Decision",
    "Preview",
    "Shortlist",
    "StateChange",
    "SuggestionJob",
]
