from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotation.importing import Import, import_bill
from annotation.readers import MAX_FILE_BYTES, read_bill
from thesaurus.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    imports, refusals = [], []
    for file in request.FILES.getlist("files"):
        name = file.name or ""
        try:
            parsed = read_bill(name, file.read(MAX_FILE_BYTES + 1))
            imports.append(import_bill(parsed, name, cast(User, request.user)))
        except Refusal as error:
            refusals.append((name, str(error)))
    if request.method == "POST" and not request.FILES:
        refusals.append(("", _("Choose at least one file.")))

    for result in imports:
        if result.outcome != "new" or len(imports) > 1 or refusals:
            messages.info(request, _outcome(result))
    if imports and not refusals:
        return redirect(imports[0].bill if len(imports) == 1 else "bills")
    context = {"refusals": refusals, "max_megabytes": MAX_FILE_BYTES // 10**6}
    return render(request, "upload.html", context, status=422 if refusals else 200)


def _outcome(result: Import) -> str:
    return {
        "new": _("%(bill)s was imported."),
        "updated": _(
            "%(bill)s has a new text. Articles: %(now)s, previously %(before)s. "
            "Its descriptors were kept."
        ),
        "unchanged": _("%(bill)s was already here with the same text."),
    }[result.outcome] % {
        "bill": result.bill,
        "now": result.bill.articles.filter(withdrawn=False).count(),
        "before": result.articles_before,
    }
