"""Every setting comes from the environment: see docs/operations.md."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs

from inference.rankers import DEFAULT_ENCODER
from inference.shortlist import ShortlistSettings
from senato_classifier.home import stored_secret

django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments at run time
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and translations inside the package.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# The sample is a separate installation: its own folder, database and queue.
SAMPLE = env.bool("SENATO_SAMPLE", False)
HOME = Path(env.str("SENATO_HOME", "") or platformdirs.user_data_dir("senato-classifier"))
HOME = HOME.expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
if SAMPLE:
    HOME /= "sample"
    HOME.mkdir(mode=0o700, exist_ok=True)
DATABASE_URL = "" if SAMPLE else env.str("DATABASE_URL", "")
REDIS_URL = "" if SAMPLE else env.str("REDIS_URL", "")

MODEL_STORE = HOME / "models"
DATA_FOLDER = env.str("SENATO_DATA", "")
DATA_MIRROR = env.str("SENATO_DATA_MIRROR", "https://raw.githubusercontent.com")
ENCODER = "" if SAMPLE else env.str("SENATO_ENCODER", DEFAULT_ENCODER)
VECTORS_FILE = env.str("SENATO_VECTORS", "")
SHORTLIST = ShortlistSettings(
    strategy=env.str("SENATO_SHORTLIST_STRATEGY", ShortlistSettings.strategy),
    size=env.int("SENATO_SHORTLIST_K", ShortlistSettings.size),
    zero_places=env.int("SENATO_SHORTLIST_M", ShortlistSettings.zero_places),
    ratio_threshold=env.float("SENATO_SHORTLIST_T", None),
)

SECRET_KEY = env.str("SENATO_SECRET_KEY", "") or stored_secret(HOME / "secret-key", 50)
DEBUG = env.bool("SENATO_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("SENATO_HOSTS", default=[])]
if env.bool("SENATO_HTTPS", False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
if SAMPLE:
    SESSION_COOKIE_NAME = "sample_sessionid"

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "senato.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{HOME / 'queue.sqlite3'}"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    # A page that queues a job must not hang on a broker that is down.
    {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
    if REDIS_URL
    else {"connect_args": {"timeout": 30}}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_IMPORTS = ["annotation.jobs"]

INSTALLED_APPS = [
    "senato_classifier",
    "annotation",
    "inference",
    "thesaurus",
    "django_htmx",
    "rest_framework",
    "rest_framework.authtoken",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "senato_classifier.middleware.chosen_language",
    "senato_classifier.middleware.private_pages",
    "django.middleware.common.CommonMiddleware",
    "senato_classifier.middleware.bounded_requests",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "senato_classifier.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "senato_classifier.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "senato_classifier.views.installation",
            ],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# A step may name every comma of a budget article.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# Files and whole requests are bounded in annotation.readers, which can say why it refuses them.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_MEMORY_SIZE = 25_000_000  # a pasted text

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "annotation.api.errors.AlwaysJson",
    "EXCEPTION_HANDLER": "annotation.api.errors.handle",
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # served from the package, with no collectstatic step

LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "bills"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "it"
LANGUAGES = [("it", "Italiano"), ("en", "English")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "Europe/Rome"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
