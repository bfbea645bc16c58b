from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "senato_classifier"

    def ready(self) -> None:
        # Shared tasks publish through whichever Celery app was created first.
        import senato_classifier.celery  # noqa: F401
