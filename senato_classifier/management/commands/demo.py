import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, NoReturn

from django.conf import settings

from inference.progress import terminal_progress
from senato_classifier.first_run import data_folder, demo, setup
from senato_classifier.first_run.download import DownloadFailed
from senato_classifier.management.base import SenatoCommand, add_data_argument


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

        with suppress(KeyboardInterrupt), demo.Children(listener, self.say) as children:
            children.start_serving()
            self.announce(listener.getsockname()[1], password)
            if setup.default_model_is_due():
                self.say("The active model serves while a better one trains.")
                children.start_training(options["data"])
            children.watch()

    def restart_on_sample(self, port: int) -> NoReturn:
        """Settings are read once, and the sample's name another database."""
        self.say("Running on a small fictitious sample, kept apart from any real installation.")
        self.say("Other commands reach it when SENATO_SAMPLE=1 is set.")
        command = [sys.executable, "-P", "-m", "senato_classifier", "demo", "--port", str(port)]
        os.execve(sys.executable, command, os.environ | {"SENATO_SAMPLE": "1", "SENATO_DATA": ""})

    def announce(self, port: int, password: str | None) -> None:
        lines = [f"Address:   http://{demo.HOST}:{port}/"]
        if password:
            lines += [f"User:      {demo.ADMINISTRATOR}", f"Password:  {password}"]
        self.say("\n  " + "\n  ".join(lines) + "\n\nPress Ctrl+C to stop.")
