from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from annotation.models import Bill, BillVersion, Preview
from tests.support import BILL, import_text, zipped


def upload(client, text="", **files):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post("/bills/import/", {"files": uploads, "text": text}, follow=True)


def press(page, action, **typed):
    """Send the preview's form as a browser would."""
    form = BeautifulSoup(page.text, "lxml").select_one("form.preview")
    fields = {each["name"]: each.get("value", "") for each in form.select("input")}
    fields |= {each["name"]: each.text.removeprefix("\n") for each in form.select("textarea")}
    fields |= {each.parent["name"]: each["value"] for each in form.select("option[selected]")}
    return page.client.post(form["action"], fields | typed | {"do": action}, follow=True)


def test_nothing_is_imported_until_the_preview_is_confirmed(signed_in, user):
    preview = upload(signed_in, bill=BILL.encode("cp1252"))
    assert "è consultabile" in preview.text and not Bill.objects.exists()

    opened = press(preview, "confirm")

    bill = Bill.objects.get()
    assert opened.redirect_chain[-1][0] == bill.get_absolute_url()
    assert (bill.jobs.get().state, bill.versions.get().imported_by) == ("queued", user)
    assert not Preview.objects.exists()
    assert "anteprima" in press(preview, "confirm").text and BillVersion.objects.count() == 1


def test_corrections_are_imported_and_the_same_file_does_not_undo_them(signed_in):
    page = press(upload(signed_in, BILL), "show:2", number="12-B", legislature="18", title="Altro")
    press(press(page, "join_previous"), "confirm", heading="Piste")

    bill = Bill.objects.get(number="12-B", legislature=18, title="Altro")
    assert [(a.number, a.heading) for a in bill.articles.all()][1:] == [("2", "Piste")]
    again = upload(signed_in, BILL)
    assert "non cambia nulla" in again.text
    press(again, "confirm")
    assert BillVersion.objects.count() == 1


def test_a_bill_that_came_with_no_number_can_be_given_one_later(signed_in):
    bare = BILL[BILL.index("Art. 1.") :]
    press(upload(signed_in, bare), "confirm")
    press(press(upload(signed_in, bare), "show:0", number="5", legislature="19"), "confirm")
    assert str(Bill.objects.get()) == "S. 5"

    press(upload(signed_in, bare), "confirm", number="6", legislature="19")
    assert Bill.objects.count() == 2


def test_a_new_text_says_what_it_replaces(signed_in, bill):
    page = upload(signed_in, BILL.replace("I comuni", "Le regioni"))
    assert "Sostituisce il testo di S. 9100" in page.text and page.text.count("<em>") == 1


@pytest.mark.parametrize(
    "typed", [{"legislature": "0"}, {"number": "<b>"}, {"article_number": "2"}, {"at": "99"}]
)
def test_a_wrong_correction_is_explained_and_imports_nothing(signed_in, typed):
    page = press(upload(signed_in, BILL), "confirm", **typed)
    assert page.status_code == 422 and 'class="error"' in page.text
    assert not Bill.objects.exists()


def test_a_correction_from_a_stale_page_is_not_applied(signed_in):
    page = press(upload(signed_in, BILL), "show:1")
    press(page, "leave_out")
    assert press(page, "leave_out").status_code == 422
    assert len(Preview.objects.get().corrected["articles"]) == 2


def test_corrections_can_be_taken_back(signed_in):
    press(press(press(upload(signed_in, BILL), "leave_out"), "restore"), "confirm")
    assert Bill.objects.get().articles.count() == 3


def test_a_text_that_could_not_be_split_can_be_edited(signed_in):
    page = upload(signed_in, BILL.replace("Art. 3.", "Art. 2."))
    assert 'data-line="17"' in page.text

    press(press(page, "read_again", text=BILL), "confirm")
    assert Bill.objects.get().articles.count() == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "vuoto"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<?xml version='1.0'?><akomaNtoso><bill>", "troncato"),
        (b"Gentile collega,\nti scrivo.", "alcun articolo"),
    ],
)
def test_a_wrong_file_gets_its_cause(signed_in, content, cause):
    page = upload(signed_in, wrong=content)
    assert "wrong non si può importare" in page.text and cause in page.text


def test_one_wrong_file_does_not_stop_the_others(signed_in):
    other = BILL.replace("9100", "9101")
    page = upload(signed_in, two=zipped({"a": other, "wrong": "x"}), bill=BILL.encode())
    assert "Importa 2 " in page.text

    after = signed_in.post(page.redirect_chain[-1][0] + "confirm/", follow=True)

    assert Bill.objects.count() == 2 and "two/wrong" in after.text


def test_a_preview_is_private_and_expires(signed_in, user, colleague):
    page = upload(signed_in, BILL)
    batch = f"/bills/import/{Preview.objects.get().batch}/"
    signed_in.force_login(colleague)
    assert "Catalogo" not in signed_in.get(page.redirect_chain[-1][0], follow=True).text
    assert "9100" not in signed_in.get(batch, follow=True).text
    for action in ("confirm/", "discard/"):
        signed_in.post(batch + action)
    assert Preview.objects.exists() and not Bill.objects.exists()

    Preview.objects.update(created_at=timezone.now() - timedelta(days=2))
    upload(signed_in, "Altro")
    assert not Preview.objects.filter(user=user).exists()


def test_an_oversized_request_is_refused_unread(signed_in, settings):
    huge = signed_in.post("/bills/import/", {}, CONTENT_LENGTH=str(10**9))
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    many = upload(signed_in, a=b"a", b=b"b")
    assert [(each.status_code, "200 MB" in each.text) for each in (huge, many)] == [(413, True)] * 2


def test_a_typed_number_replaces_no_bill_until_the_page_has_said_so(signed_in, bill):
    other = BILL.replace("9100", "9101").replace("I comuni", "Le regioni")
    warned = press(upload(signed_in, other), "confirm", number="9100")
    assert "Sostituisce il testo di S. 9100" in warned.text and bill.versions.count() == 1
    press(warned, "confirm")
    assert bill.versions.count() == 2


def test_a_bill_imported_since_the_preview_is_not_replaced_unseen(signed_in):
    page = upload(signed_in, a=BILL.encode(), b=BILL.replace("9100", "9101").encode())
    theirs = import_text(BILL.replace("I comuni", "Le regioni")).bill
    signed_in.post(page.redirect_chain[-1][0] + "confirm/")
    assert (theirs.versions.count(), Bill.objects.count(), Preview.objects.count()) == (1, 2, 1)


def test_the_same_file_again_starts_from_its_corrections(signed_in):
    press(press(press(upload(signed_in, BILL), "show:2"), "join_previous"), "confirm")
    press(press(upload(signed_in, BILL), "show:0", title="Altro"), "confirm")
    assert Bill.objects.get(title="Altro").articles.filter(withdrawn=False).count() == 2


def test_reading_again_keeps_what_was_typed_and_takes_what_was_edited(signed_in):
    editor = press(upload(signed_in, BILL), "edit_text", number="77")
    press(press(editor, "read_again", text=BILL.replace("XIX", "XVIII")), "confirm")
    assert Bill.objects.filter(number="77", legislature=18).exists()
