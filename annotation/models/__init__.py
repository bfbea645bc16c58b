from annotation.models.bills import Article, Bill, BillVersion, Comma
from annotation.models.decisions import Assignment, Decision
from annotation.models.shortlists import Shortlist, SuggestionJob

__all__ = [
    "Article",
    "Assignment",
    "Bill",
    "BillVersion",
    "Comma",
    "Decision",
    "Shortlist",
    "SuggestionJob",
]
