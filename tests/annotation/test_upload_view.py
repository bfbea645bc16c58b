import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Bill
from tests.support import BILL


def upload(client, **files):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post("/bills/import/", {"files": uploads})


def test_a_bill_opens_with_its_job_queued(signed_in, user):
    response = upload(signed_in, bill=BILL.encode("cp1252"))

    bill = Bill.objects.get()
    assert response.url == bill.get_absolute_url()
    assert (bill.jobs.get().state, bill.versions.get().imported_by) == ("queued", user)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "vuoto"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<?xml version='1.0'?><akomaNtoso><bill>", "troncato"),
        (b"Gentile collega,\nti scrivo.", "alcun articolo"),
    ],
)
def test_a_wrong_file_gets_its_cause_and_stores_nothing(signed_in, content, cause):
    response = upload(signed_in, wrong=content)

    assert response.status_code == 422
    assert "wrong non è stato importato" in response.text and cause in response.text
    assert not Bill.objects.exists()


def test_one_wrong_file_does_not_stop_the_others(signed_in):
    response = upload(signed_in, wrong=b"", bill=BILL.encode())
    assert "S. 9100: importato" in response.text and "wrong non è stato" in response.text
