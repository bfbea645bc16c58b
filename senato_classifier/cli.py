"""The `senato` command, which is Django's `manage.py`."""

import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "senato_classifier.settings"
    try:
        # Django would hide a wrong setting behind "Unknown command".
        import senato_classifier.settings  # noqa: F401
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Wrong settings: {error}")
    for stop in (signal.SIGTERM, signal.SIGHUP):
        # Unwinding ends child processes and removes unfinished files.
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        execute_from_command_line(["senato", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)
    except (OperationalError, ProgrammingError) as error:
        sys.exit(f"The database cannot be used: {error}. Is it up, and has `senato setup` run?")
