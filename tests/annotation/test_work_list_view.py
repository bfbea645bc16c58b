from annotation import decisions
from tests.support import BILL, import_text, step


def test_a_bill_shows_how_far_it_is(signed_in, unit, user, code):
    assert "0/3" in signed_in.get("/").text
    decisions.assign(unit, code["TELEMATICA"], "searched", step(user, unit))
    page = signed_in.get("/").text
    assert "1/3" in page and "In lavorazione" in page


def test_bills_are_found_by_number_or_title(signed_in, bill):
    for query in ("S. 9100", "PISTE biblioteche"):
        assert bill.title in signed_in.get("/", {"q": query}).text
    assert "Nessun disegno di legge" in signed_in.get("/", {"q": "910\x00"}).text


def test_a_long_list_is_paged_at_a_fixed_cost(signed_in, django_assert_max_num_queries):
    for number in range(1, 31):
        import_text(BILL.replace("9100", str(number)))
    with django_assert_max_num_queries(7):
        assert "1–25 di 30" in signed_in.get("/").text
    assert "26–30 di 30" in signed_in.get("/?page=2").text
