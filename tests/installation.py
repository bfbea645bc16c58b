"""An installation made of real processes, on PostgreSQL and Redis when they are configured."""

import os
import re
import socket
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg2
import redis

DATABASE_URL = os.environ.get("TEST_DATABASE_URL", "")
REDIS_URL = os.environ.get("TEST_REDIS_URL", "")


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Installation(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.home = folder / "home"
        self.scripts = Path(sys.executable).parent
        self.environment = os.environ | {"SENATO_HOME": str(self.home)}
        del self.environment["DJANGO_SETTINGS_MODULE"]
        self.environment["OMP_NUM_THREADS"] = "1"  # several processes share the cores
        if DATABASE_URL:
            name = f"senato_{uuid.uuid4().hex}"
            self._sql(f"CREATE DATABASE {name}")
            self.callback(self._sql, f"DROP DATABASE {name} WITH (FORCE)")
            self.environment["DATABASE_URL"] = urlsplit(DATABASE_URL)._replace(path=name).geturl()
        if REDIS_URL:
            self.environment["REDIS_URL"] = REDIS_URL
            self.callback(redis.from_url(REDIS_URL).delete, "celery", "unacked", "unacked_index")

    def _sql(self, statement):
        with closing(psycopg2.connect(DATABASE_URL)) as connection:
            connection.autocommit = True
            connection.cursor().execute(statement)

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def run(self, program, *arguments, check=True):
        command = [self.scripts / program, *map(str, arguments)]
        result = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def start(self, program, *arguments):
        log = self.folder / f"{uuid.uuid4().hex}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [self.scripts / program, *map(str, arguments)],
                env=self.environment,
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )
        process.log = log
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def demo(self, *arguments):
        process = self.start("senato", "demo", "--port", 0, *arguments)

        def announced():
            assert process.poll() is None, process.log.read_text()
            return re.search(r"Address: +(\S+)/\n.*\n *Password: +(\S+)", process.log.read_text())

        process.address, process.password = wait_for(announced, "the demo's address").groups()
        return process


class Visitor:
    """A browser without scripts."""

    def __init__(self, address):
        self.address = address
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        with self.opener.open(self.address + path) as response:
            return response.read().decode()

    def sign_in(self, password):
        self.get("/login/")
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        fields = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
        self.opener.open(self.address + "/login/", urlencode(fields).encode()).close()
        return self

    def wait_for_suggestions(self):
        first_bill = re.search(r'href="(/bills/\d+/)"', self.get("/"))[1]
        wait_for(lambda: 'name="confirm"' in self.get(first_bill), "suggestions")
        return self.get(first_bill)
