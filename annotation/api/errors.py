from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation.intake import excess
from thesaurus.errors import Refusal


class AlwaysJson(DefaultContentNegotiation):
    """`format` and `Accept` are about the exported file. Errors are JSON whatever they say."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error is {"detail": a sentence}."""
    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, status=422)
    if isinstance(error, RequestDataTooBig | TooManyFilesSent):
        return Response({"detail": excess()}, status=413)
    if isinstance(error, RecursionError):
        return Response({"detail": "The JSON is nested too deeply."}, status=400)
    return exception_handler(error, context)
