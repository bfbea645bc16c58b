import pytest
from django.contrib.auth.models import Permission

from annotation import decisions, review
from annotation.importing import mark_checked
from annotation.models import Bill, StateChange
from annotation.units import Unit
from tests.support import BILL, command, dump, import_text, step
from thesaurus.errors import Refusal


@pytest.fixture
def indexed(bill, user, code):
    unit = Unit(bill, bill.articles.first())
    decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit))
    return unit


def test_only_someone_with_the_permission_validates(signed_in, user, indexed):
    address = f"/bills/{indexed.bill.pk}/state/"
    assert signed_in.post(address, {"validate": ""}).status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="validate_bill"))
    assert "Riapri" in signed_in.post(address, {"validate": ""}, follow=True).text
    assert list(StateChange.objects.values_list("state", "user")) == [("validated", user.pk)]


def test_a_bill_without_descriptors_cannot_be_validated(bill, user):
    with pytest.raises(Refusal):
        review.validate(bill, user)


def test_a_validated_bill_is_locked_until_reopened(indexed, user, code):
    review.validate(Bill.objects.get(), user)
    with pytest.raises(Refusal, match="validato"):
        decisions.assign(indexed, code["BIBLIOTECHE"], "searched", step(user, indexed))
    review.reopen(indexed.bill, user)
    decisions.assign(indexed, code["BIBLIOTECHE"], "searched", step(user, indexed))


def test_a_new_text_reopens_it_and_its_changes_must_be_looked_at(indexed, user):
    review.validate(indexed.bill, user)
    assert import_text(BILL).bill.state == "validated"

    bill = import_text(BILL.replace("I comuni", "Le regioni") + "Art. 4.\n1. Nuovo.").bill

    flagged = list(bill.articles.filter(needs_check=True))
    assert (bill.state, [each.number for each in flagged]) == ("in_progress", ["2", "4"])
    for article in flagged:
        with pytest.raises(Refusal):
            review.validate(bill, user)
        mark_checked(Unit(bill, article))
    review.validate(bill, user)


def test_topic_search_covers_the_archive_and_validated_work(
    signed_in, indexed, user, code, concepts, tmp_path
):
    narrow = code["TELEMATICA"]
    broad = next(concept.broader for concept in concepts if concept.code == narrow)
    bills = {5: ("2022-11-01", [(narrow, "4c2")]), 6: ("2023-05-01", [(broad, None)])}
    command("import_archive", dump(tmp_path / "d.zip", bills))

    def found(**asked):
        return [hit.bill.number for hit in signed_in.get("/topics/", asked).context["hits"]]

    assert (found(code=broad), found(code=narrow)) == (["6", "5"], ["5"])
    assert (found(code=broad, since="2023-01-01"), found(code=broad, legislature=18)) == (["6"], [])
    review.validate(indexed.bill, user)
    assert found(code=narrow) == ["5", "9100"]
    assert f"?code={narrow}" in signed_in.get("/topics/", {"q": "telematica"}).text
