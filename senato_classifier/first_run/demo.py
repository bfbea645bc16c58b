"""Serving an installation on loopback, with a worker of its own."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.auth.models import User

from senato_classifier.home import stored_secret
from thesaurus.errors import Refusal

HOST = "127.0.0.1"
ADMINISTRATOR = "admin"
STARTUP_SECONDS = 60
SHUTDOWN_SECONDS = 3
WATCH_SECONDS = 2
WEB = (
    "gunicorn senato_classifier.wsgi --threads 8 --log-level error --graceful-timeout 1 "
    "--no-control-socket"
)
WORKER = (
    "celery --quiet --app senato_classifier worker --pool solo --loglevel error "
    "--without-mingle --without-gossip --without-heartbeat"
)

Process = subprocess.Popen[bytes]


def listen(port: int) -> socket.socket:
    """Taken before anything slow, so that a busy port is reported at once."""
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise Refusal(f"Port {port} cannot be used ({error}). Choose one with --port.") from error


def administrator_password() -> str | None:
    """Create the first administrator. None if their generated password is no longer in use."""
    password = stored_secret(settings.HOME / "demo-password", 12)
    if not User.objects.exists():
        User.objects.create_superuser(ADMINISTRATOR, password=password)
    user = User.objects.filter(username=ADMINISTRATOR).first()
    return password if user and user.check_password(password) else None


class Children(ExitStack):
    """The demo's processes, which end when it does."""

    def __init__(self, listener: socket.socket, say: Callable[[str], None]) -> None:
        super().__init__()
        self.listener = listener
        self.say = say
        self.training: Process | None = None

    def start_serving(self) -> None:
        """Returns once the web server answers."""
        descriptor = self.listener.fileno()
        self.web = self._start(*WEB.split(), f"--bind=fd://{descriptor}", pass_fds=[descriptor])
        self._start_worker()
        _wait_for_answer(self.listener.getsockname()[1], self.web)

    def start_training(self, data: Path | None) -> None:
        self.training = self._start(
            "senato_classifier", "setup", "--fast-first", *([f"--data={data}"] if data else [])
        )
        os.setpriority(os.PRIO_PROCESS, self.training.pid, 19)  # people at work come first

    def watch(self) -> NoReturn:
        while True:
            time.sleep(WATCH_SECONDS)
            if self.web.poll() is not None:
                raise Refusal("The web server has stopped.")
            if self.worker.poll() is not None:
                self.say("The worker has stopped. Starting another.")
                self._start_worker()
            if self.training and self.training.poll():
                self.say("Training has stopped. The active model serves until the next start.")
                self.training = None

    def _start_worker(self) -> None:
        # Celery's advice on root is for servers, and would push the password off the screen.
        quiet = os.environ | {"PYTHONWARNINGS": "ignore:You're running the worker with superuser"}
        self.worker = self._start(*WORKER.split(), env=quiet, stdout=subprocess.DEVNULL)

    def _start(self, *module_and_arguments: str, **options: Any) -> Process:
        # -P: a checkout in the working directory must not shadow the installed package.
        process = subprocess.Popen([sys.executable, "-P", "-m", *module_and_arguments], **options)
        self.callback(_stop, process)
        return process


def _stop(process: Process) -> None:
    process.terminate()
    try:
        process.wait(SHUTDOWN_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _wait_for_answer(port: int, server: Process) -> None:
    deadline = time.monotonic() + STARTUP_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        connection = HTTPConnection(HOST, port, timeout=2)
        try:
            connection.request("GET", "/health/")
            if connection.getresponse().status == 200:
                return
        except OSError:
            time.sleep(0.1)
        finally:
            connection.close()
    raise Refusal("The web server did not start.")
