"""The product's settings, cut off from any installation on this machine."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("SENATO_")]:
    del os.environ[name]
os.environ["SENATO_HOME"] = tempfile.mkdtemp(prefix="senato-tests-")
atexit.register(shutil.rmtree, os.environ["SENATO_HOME"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
# A closed port on this machine: no test reaches out to the Senate's repository.
os.environ["SENATO_DATA_MIRROR"] = "http://127.0.0.1:1"
os.environ["SENATO_ENCODER"] = ""  # nor to a model hub: tests that need an encoder make one

from senato_classifier.settings import *  # noqa: E402, F403
from senato_classifier.settings import DATABASE_URL, DATABASES, HOME  # noqa: E402

if not DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # a file, as threads need
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
