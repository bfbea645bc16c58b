"""The Celery app: `celery --app senato_classifier worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "senato_classifier.settings")

app = Celery("senato_classifier")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
