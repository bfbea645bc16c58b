import os
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any, NoReturn

from django.conf import settings

from inference.progress import terminal_progress
from senato_classifier.first_run import data_folder, demo, setup
from senato_classifier.first_run.download import DownloadFailed
from senato_classifier.management.base import SenatoCommand, add_data_argument
from thesaurus.errors import Refusal


class Command(SenatoCommand):
    help = "Set up as `setup` does, and serve on this machine as soon as a first model is ready."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_data_argument(parser)
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks one")
        parser.add_argument("--sample", action="store_true", help="use the fictitious sample")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["sample"] and not settings.SAMPLE:
            self.restart_on_sample(options["port"])
        listener = demo.listen(options["port"])
        setup.migrate()
        with terminal_progress() as progress:
            try:
                data = data_folder.locate(options["data"], self.say, progress)
            except DownloadFailed as error:
                self.say(f"{error}.\nFor real data, run again with --data DIR or with a network.")
                self.restart_on_sample(options["port"])
            setup.prepare(data, self.say, progress)
        password = demo.administrator_password()

        with ExitStack() as processes:
            server = processes.enter_context(demo.web_and_worker(listener))
            self.announce(listener.getsockname()[1], password)
            if setup.default_model_is_due():
                self.say("A provisional model serves while the full one trains.")
                folder = ["--data", str(options["data"])] if options["data"] else []
                training = demo.python_process("senato_classifier", "setup", *folder)
                # People at work come first.
                os.setpriority(os.PRIO_PROCESS, processes.enter_context(training).pid, 19)
            if server.wait():
                raise Refusal("The web server has stopped.")

    def restart_on_sample(self, port: int) -> NoReturn:
        """Settings are read once, and the sample's name another database."""
        self.say("Running on a small fictitious sample, kept apart from any real installation.")
        command = [sys.executable, "-P", "-m", "senato_classifier", "demo", "--port", str(port)]
        os.execve(sys.executable, command, os.environ | {"SENATO_SAMPLE": "1", "SENATO_DATA": ""})

    def announce(self, port: int, password: str | None) -> None:
        lines = [f"Address:   http://{demo.HOST}:{port}/"]
        if password:
            lines += [f"User:      {demo.ADMINISTRATOR}", f"Password:  {password}"]
        self.say("\n  " + "\n  ".join(lines) + "\n\nPress Ctrl+C to stop.")
