from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_vary_headers

from annotation.readers.batches import MAX_BATCH_BYTES
from senato_classifier.views import bad_request

Handler = Callable[[HttpRequest], HttpResponse]


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if "HX-Request" not in request.headers:
            return super().handle_no_permission(request, view_func)
        # A plain redirect would put the sign-in page inside a fragment.
        response = HttpResponse(status=401)
        if request.method == "GET":  # a write stays on its page, which says it was not saved
            page = urlsplit(request.headers.get("HX-Current-URL", "/")).path
            response["HX-Redirect"] = redirect_to_login(page).url
        return response


def chosen_language(get_response: Handler) -> Handler:
    """Italian until a person picks another language, whatever their browser was installed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        language = chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        if request.path.startswith("/api/"):
            language = "en"  # as the commands
        with translation.override(language):
            return get_response(request)

    return middleware


def bounded_requests(get_response: Handler) -> Handler:
    """Django would spool an upload of any size to disk before a view could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:20]) > MAX_BATCH_BYTES:
            return bad_request(request, RequestDataTooBig())
        return get_response(request)

    return middleware


def private_pages(get_response: Handler) -> Handler:
    """Bills can be confidential, and a cached page would show decisions that have changed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware
