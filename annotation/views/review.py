from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotation import review
from annotation.models import Bill
from thesaurus.errors import Refusal


@require_POST
@permission_required(review.PERMISSION, raise_exception=True)
def change_state(request: HttpRequest, bill_id: int) -> HttpResponse:
    bill = get_object_or_404(Bill, pk=bill_id)
    change = review.validate if "validate" in request.POST else review.reopen
    try:
        change(bill, cast(User, request.user))
    except Refusal as error:
        messages.error(request, str(error))
    return redirect(bill)
