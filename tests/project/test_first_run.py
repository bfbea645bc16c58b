"""The commands as real processes."""

import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import yaml

from tests.installation import DATABASE_URL, REDIS_URL, Visitor, free_port, wait_for
from tests.support import BILL

CHECKOUT = Path(__file__).parents[2]


def test_without_data_or_network_the_demo_runs_on_the_sample_and_keeps_it_apart(installation):
    demo = installation.demo()
    page = Visitor(demo.address).sign_in(demo.password).wait_for_suggestions()

    assert "cannot be downloaded" in demo.log.read_text()
    assert "Dati di esempio" in page
    count = "print(Descriptor.objects.count(), Bill.objects.count(), User.objects.count())"
    assert installation.run("senato", "shell", "-v0", "-c", count).stdout.split() == ["0"] * 3


def test_the_full_model_takes_over_and_a_second_start_repeats_nothing(installation, data_folder):
    first = installation.demo("--data", data_folder)
    visitor = Visitor(first.address).sign_in(first.password)
    wait_for(lambda: "provvisorio" not in visitor.wait_for_suggestions(), "the full model")
    first.terminate()
    first.wait()
    with pytest.raises(OSError):
        visitor.get("/health/")

    second = installation.demo("--data", data_folder)

    assert second.password == first.password
    assert "Training" not in second.log.read_text()
    assert (
        "Dati di esempio"
        not in Visitor(second.address).sign_in(first.password).wait_for_suggestions()
    )


def test_a_worker_that_is_killed_is_replaced(installation, data_folder):
    demo = installation.demo("--data", data_folder)
    wait_for(lambda: "is ready" in demo.log.read_text(), "the full model")
    subprocess.run(["pkill", "-KILL", "-P", str(demo.pid), "-f", "celery"], check=True)

    installation.run("senato", "import_bills", installation.write("bill.txt", BILL))

    assert "S. 9100" in Visitor(demo.address).sign_in(demo.password).wait_for_suggestions()
    assert "Starting another" in demo.log.read_text()


def test_a_command_before_setup_says_so(installation):
    for name in ("export", "changepassword"):
        assert "`senato setup`" in installation.run("senato", name, check=False).stderr


def test_a_busy_port_is_named(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = installation.run("senato", "demo", "--port", port, check=False)
    assert (result.returncode, f"Port {port} cannot be used" in result.stderr) == (1, True)


def test_a_wrong_setting_is_named(installation):
    installation.environment["SENATO_SHORTLIST_M"] = "99"
    assert "m between 0 and k" in installation.run("senato", "setup", check=False).stderr


def test_without_a_broker_a_bill_is_stored_and_its_page_says_why(installation, data_folder):
    installation.environment["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}"
    installation.run("senato", "migrate")
    installation.run("senato", "import_bills", data_folder / "bills" / "biblioteche.txt")
    script = """
import sys
from django.test import Client
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.create_user("documentalist"))
print(client.get(Bill.objects.get().get_absolute_url()).text, "torch" in sys.modules)
"""
    page = installation.run("senato", "shell", "-c", script).stdout

    assert "La coda dei lavori non è raggiungibile" in page
    assert page.split()[-1] == "False"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_styled_pages(installation, tmp_path, source):
    copy = shutil.copytree(CHECKOUT, tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "dist"))
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--no-isolation", copy], check=True
        )
        (requirement,) = (copy / "dist").iterdir()
    else:
        git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            subprocess.run([*git, *arguments], check=True)
        requirement = f"git+{copy.as_uri()}"
    # Dependencies are borrowed by path, which leaves out this environment's link to the checkout.
    venv.create(tmp_path / "venv", symlinks=True)
    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    installation.scripts = tmp_path / "venv" / "bin"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    installation.run("python", "-m", "pip", "install", *offline, requirement)
    shutil.rmtree(copy)

    demo = installation.demo("--sample")
    visitor = Visitor(demo.address).sign_in(demo.password)
    page = visitor.wait_for_suggestions()

    assets = re.findall(r'"(/static/[^"]+)"', page + visitor.get("/admin/"))
    assert "Descrittori suggeriti" in page
    assert len(assets) > 5 and all(visitor.get(asset) for asset in assets)


@pytest.mark.services
@pytest.mark.skipif(not (DATABASE_URL and REDIS_URL), reason="needs PostgreSQL and Redis")
def test_the_commands_of_the_compose_file_make_a_working_installation(installation, data_folder):
    services = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
    port = free_port()
    installation.environment |= {
        "SENATO_DATA": str(data_folder),
        "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{port}",
        "DJANGO_SUPERUSER_PASSWORD": "correct horse",
    }

    installation.run(*services["migrate"]["command"])
    web = installation.start(*services["web"]["command"])
    installation.start(*services["worker"]["command"])
    installation.run(*services["setup"]["command"])
    installation.run("senato", "createsuperuser", "--no-input", "--username=admin", "--email=")
    wait_for(lambda: "Booting worker" in web.log.read_text(), "the web server")

    visitor = Visitor(f"http://127.0.0.1:{port}").sign_in("correct horse")
    assert "APICOLTURA" in visitor.get("/admin/thesaurus/descriptor/")
    assert 'name="confirm"' in visitor.wait_for_suggestions()
    assert not list(installation.home.glob("*.sqlite3"))
