"""What gets a shortlist: one article, or the whole bill by its title."""

from dataclasses import dataclass

from django.urls import reverse

from annotation.models import Article, Bill
from inference.texts import Text
from thesaurus.checksums import checksum

WHOLE_BILL = 0  # stands for the article's id in addresses


@dataclass(frozen=True)
class Unit:
    bill: Bill
    article: Article | None = None

    @property
    def id(self) -> int:
        return self.article.pk if self.article else WHOLE_BILL

    @property
    def text(self) -> Text:
        if self.article is None:
            return Text(self.bill.title, "bill")
        return Text(self.article.text, "article", self.bill.title)

    @property
    def text_checksum(self) -> str:
        return checksum(self.text.text)

    @property
    def needs_check(self) -> bool:
        return (self.article or self.bill).needs_check

    def get_absolute_url(self) -> str:
        return reverse("unit", args=[self.bill.pk, self.id])


def units_of(bill: Bill) -> list[Unit]:
    return [Unit(bill), *(Unit(bill, article) for article in bill.articles.filter(withdrawn=False))]
