"""The `senato` command, which is Django's `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "senato_classifier.settings"
    try:
        # Django would hide a wrong setting behind "Unknown command".
        import senato_classifier.settings  # noqa: F401
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Wrong settings: {error}")
    try:
        execute_from_command_line(["senato", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)
