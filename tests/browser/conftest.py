import itertools
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.installation import Installation, wait_for
from tests.support import BILL

expect.set_options(timeout=30_000)
BILL_NUMBERS = itertools.count(9100)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory, data_folder):
    with Installation(tmp_path_factory.mktemp("browser")) as installation:
        demo = installation.demo("--data", data_folder)
        wait_for(lambda: "is ready" in demo.log.read_text(), "the full model")
        yield demo


@pytest.fixture
def sign_in(demo):
    def sign_in(page):
        page.get_by_label("Nome utente").fill("admin")
        page.get_by_label("Password").fill(demo.password)
        page.get_by_role("button", name="Accedi").click()

    return sign_in


@pytest.fixture
def page(browser, demo, sign_in):
    """The first article of a bill that has just been uploaded."""
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(base_url=demo.address, permissions=permissions) as context:
        page = context.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto("/bills/import/")
        sign_in(page)
        content = BILL.replace("9100", str(next(BILL_NUMBERS))).encode()
        file = {"name": "bill.txt", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Scegli i file").set_input_files(file)
        page.get_by_role("button", name="Leggi e mostra").click()
        page.get_by_role("button", name="Importa").click()
        expect(page.locator("[name=confirm]")).to_have_count(15)
        page.get_by_role("link", name="Articolato DDL").click()
        expect(page.get_by_role("heading", name="Art. 1.")).to_be_visible()
        expect(page.locator("[name=confirm]")).to_have_count(15)
        yield page
        assert errors == []
