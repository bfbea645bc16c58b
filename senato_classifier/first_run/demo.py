"""Serving an installation on loopback, with a worker of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection

from django.conf import settings
from django.contrib.auth.models import User

from senato_classifier.home import stored_secret
from thesaurus.errors import Refusal

HOST = "127.0.0.1"
ADMINISTRATOR = "admin"
STARTUP_SECONDS = 60
SHUTDOWN_SECONDS = 3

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


@contextmanager
def python_process(*arguments: str, pass_fds: tuple[int, ...] = ()) -> Iterator[Process]:
    """Run a module of this environment until the block ends."""
    # -P: a checkout in the working directory must not shadow the installed package.
    process = subprocess.Popen([sys.executable, "-P", "-m", *arguments], pass_fds=pass_fds)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(SHUTDOWN_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def web_and_worker(listener: socket.socket) -> Iterator[Process]:
    """Yields the web server once it answers."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))  # unwinds the blocks that end the children
    # Celery's advice on root is for servers, and would push the password off the screen.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:You're running the worker with superuser")
    descriptor = listener.fileno()
    web = f"gunicorn senato_classifier.wsgi --bind fd://{descriptor} --threads 8 --log-level error"
    web += " --graceful-timeout 1 --no-control-socket"
    worker = "celery --quiet --app senato_classifier worker --pool solo --loglevel error"
    worker += " --without-mingle --without-gossip --without-heartbeat"
    with (
        python_process(*web.split(), pass_fds=(descriptor,)) as server,
        python_process(*worker.split()),
    ):
        _wait_for_answer(listener.getsockname()[1], server)
        yield server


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
