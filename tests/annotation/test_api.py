import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from rest_framework.authtoken.models import Token

from annotation import decisions
from annotation.models import Bill
from annotation.units import Unit
from tests.support import BILL, step, zipped


@pytest.fixture
def api(user):
    token = Token.objects.create(user=user).key
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Token {token}"})


def send(api, **fields):
    return api.post("/api/import/", fields, content_type="application/json")


@pytest.mark.parametrize("address", ["/api/", "/api/import/", "/api/export/"])
def test_it_needs_a_token(client, db, address):
    assert client.get(address).status_code == 401
    assert client.get(address, headers={"Authorization": "Token wrong"}).status_code == 401


def test_a_dry_run_previews_and_corrections_apply(api, user):
    (preview,) = send(api, text=BILL, dry_run=True).json()["results"]
    assert (preview["outcome"], preview["id"], len(preview["articles"])) == ("new", None, 3)
    assert not Bill.objects.exists()

    (stored,) = send(api, text=BILL, number="12", legislature=18).json()["results"]

    bill = Bill.objects.get(pk=stored["id"], number="12", legislature=18, title=preview["title"])
    assert bill.versions.get().imported_by == user


def test_each_file_gets_its_outcome(api):
    upload = SimpleUploadedFile("a.zip", zipped({"bad": "x", "good": BILL}))
    results = api.post("/api/import/", {"files": [upload]}).json()["results"]
    assert [(r["file"], r["outcome"]) for r in results] == [
        ("a.zip/bad", "refused"),
        ("a.zip/good", "new"),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "[" * 100_000,
        "{}",
        '{"text": 1}',
        json.dumps({"text": BILL, "dryrun": True}),
        '{"text": "Caro collega"}',
        json.dumps({"text": BILL, "legislature": "molte"}),
        json.dumps({"text": BILL, "title": "\x00"}),
        json.dumps({"text": BILL, "title": ["a"]}),
    ],
    ids=lambda body: body[-20:],
)
def test_bad_input_gets_a_sentence_and_stores_nothing(api, body):
    response = api.post("/api/import/", body, content_type="application/json")
    assert response.status_code in (400, 422) and response.json()["detail"]
    assert not Bill.objects.exists()


def test_exports_are_those_of_the_page(api, bill, user, code):
    decisions.assign(Unit(bill), code["TELEMATICA"], "searched", step(user, Unit(bill)))
    refused = api.get("/api/export/?format=csv", headers={"Accept": "text/csv"})
    assert refused.status_code == 422 and "validated" in refused.json()["detail"]
    assert b"TELEMATICA" in api.get("/api/export/?format=csv&drafts=true").getvalue()


@pytest.mark.parametrize("no", ["0", "false", "False", "no", "off"])
def test_no_spelling_of_no_lets_drafts_out(api, bill, user, code, no):
    decisions.assign(Unit(bill), code["TELEMATICA"], "searched", step(user, Unit(bill)))
    assert api.get("/api/export/", {"format": "json", "drafts": no}).status_code == 422
