from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.models import ArchivedBill, Bill
from annotation.selection import ExportForm
from thesaurus.errors import Refusal


@require_safe
def export(request: HttpRequest) -> HttpResponseBase:
    """The page of choices, and the file once a format is chosen."""
    if "format" not in request.GET:
        return _choices(request, "")
    try:
        return download(request.GET)
    except Refusal as error:
        return _choices(request, str(error))


def download(asked: QueryDict) -> FileResponse:
    """Written whole before it is sent, so that a failure cannot pass for a short file."""
    chosen, records = ExportForm(asked).export()
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    chosen.write(records, file)
    file.seek(0)
    name = f"teseo.{chosen.extension}"
    return FileResponse(file, as_attachment=True, filename=name, content_type=chosen.media_type)


def _choices(request: HttpRequest, problem: str) -> HttpResponse:
    form = ExportForm({"format": "xlsx", **request.GET.dict()})
    one = form.is_valid() and form.cleaned_data["bill"]
    context = {
        "form": form,
        "problem": problem,
        "bill": Bill.objects.filter(pk=one).first() if one else None,
        "unfit_format": "akn-zip" if one else "akn",
        "has_archive": ArchivedBill.objects.exists(),
    }
    return render(request, "export.html", context, status=422 if problem else 200)
