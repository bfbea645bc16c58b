import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from annotation import decisions, review
from annotation.urls import unit_patterns
from tests.support import command, dump, step

WRITES = {"assign", "remove", "undo", "retry", "checked"}
ROUTES = [pattern.name for pattern in unit_patterns]


@pytest.mark.parametrize("name", ROUTES)
def test_the_workspace_needs_sign_in_and_the_right_method(client, user, bill, name):
    address = reverse(name, args=[bill.pk, 0])
    right, wrong = (client.post, client.get) if name in WRITES else (client.get, client.post)

    assert right(address).url.startswith("/login/")
    client.force_login(user)
    assert wrong(address).status_code == 405


@pytest.mark.parametrize(
    "address", ["/", "/bills/import/", "/bills/export/", "/topics/", "/bills/1/", "/admin/"]
)
def test_pages_need_sign_in(client, db, address):
    assert "login/" in client.get(address).url


def test_a_write_needs_the_csrf_token(user, bill):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    assert client.post(reverse("assign", args=[bill.pk, 0])).status_code == 403


def test_an_expired_session_never_puts_the_sign_in_page_in_a_fragment(client, bill):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/bills/1/0/"}
    read = client.get(reverse("search", args=[bill.pk, 0]), headers=headers)
    write = client.post(reverse("assign", args=[bill.pk, 0]), headers=headers)

    assert read["HX-Redirect"] == "/login/?next=/bills/1/0/"
    assert (write.status_code, "HX-Redirect" in write) == (401, False)


def test_bills_stay_out_of_caches(signed_in, bill):
    assert "no-store" in signed_in.get(bill.get_absolute_url())["Cache-Control"]


def test_health_is_public(client, db):
    assert client.get("/health/").json() == {"database": True}


def test_every_admin_page_opens_and_no_indexed_record_can_be_deleted(
    admin_client, unit, user, code, tmp_path
):
    decisions.assign(unit, code["TELEMATICA"], "confirmed", step(user, unit))
    review.validate(unit.bill, user)
    command("import_archive", dump(tmp_path / "d.zip", {7: ("2023-01-01", [("1", "2")])}))
    for model in admin.site._registry:
        if model._meta.app_label not in ("auth", "authtoken"):
            listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
            record = f"{listing}{model.objects.first().pk}/"
            assert admin_client.get(listing, {"q": "a"}).status_code == 200
            assert admin_client.get(record + "change/").status_code == 200
            before = model.objects.count()
            admin_client.post(record + "delete/", {"post": "yes"})
            assert model.objects.count() == before


def test_a_wrong_import_that_nobody_has_indexed_can_be_deleted(admin_client, unit):
    admin_client.post(f"/admin/annotation/bill/{unit.bill.pk}/delete/", {"post": "yes"})
    assert admin_client.get(unit.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("address", ["/", "/bills/import/", "/admin/", "/login/", "/nowhere/"])
def test_the_sample_has_a_banner_on_every_page(admin_client, settings, address):
    assert "Dati di esempio" not in admin_client.get(address).text
    settings.SAMPLE = True
    assert "Dati di esempio" in admin_client.get(address).text
