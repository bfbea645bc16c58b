"""Asking for a bill's shortlists, making them in a worker, and telling how that is going."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation.models import Bill, SuggestionJob
from annotation.shortlists import store_shortlists, units_due
from inference import releases
from inference.model_files import UnreadableModel
from thesaurus.versions import current_version

logger = logging.getLogger(__name__)
State = SuggestionJob.State
Problem = SuggestionJob.Problem

UNANSWERED_AFTER = timedelta(seconds=15)
# A worker is silent while it loads a model or reads a very long article.
STALLED_AFTER = timedelta(seconds=90)


def request_shortlists(*bills: Bill) -> None:
    jobs = SuggestionJob.objects.bulk_create(SuggestionJob(bill=bill) for bill in bills)
    transaction.on_commit(lambda: _enqueue([job.pk for job in jobs]))


def refresh_shortlists() -> None:
    """After a new model or thesaurus version: queue every open bill that has a shortlist due."""
    release, version = releases.active_release(), current_version()
    if release and version:
        bills = Bill.objects.exclude(state=Bill.State.VALIDATED).order_by("-pk")
        request_shortlists(*(bill for bill in bills if units_due(bill, release, version)))


def _enqueue(job_ids: Sequence[int]) -> None:
    for position, job_id in enumerate(job_ids):
        try:
            make_shortlists.delay(job_id)
        except Exception as error:  # each broker has errors of its own; the bill is safe anyway
            _fail(job_ids[position:], Problem.NO_BROKER, error)
            return


@shared_task(acks_late=True)
def make_shortlists(job_id: int) -> None:
    job = SuggestionJob.objects.filter(pk=job_id)
    # A message delivered twice finds the job taken, unless its worker has died.
    now = timezone.now()
    free = Q(state=State.QUEUED) | Q(state=State.RUNNING, heartbeat__lt=now - STALLED_AFTER)
    if not job.filter(free).update(state=State.RUNNING, heartbeat=now):
        return
    try:
        model, release, version = releases.active_model()
        units = units_due(job.get().bill, release, version)
        job.update(total=len(units), heartbeat=timezone.now())
        for done, _ in enumerate(store_shortlists(units, model, release, version), 1):
            job.update(done=done, heartbeat=timezone.now())
    except SuggestionJob.DoesNotExist:
        return  # its bill was deleted
    except releases.NoModel as error:
        _fail([job_id], Problem.NO_MODEL, error)
    except UnreadableModel as error:
        _fail([job_id], Problem.UNREADABLE_MODEL, error)
    except Exception as error:
        _fail([job_id], Problem.ERROR, error)
        raise
    else:
        job.update(state=State.DONE)


def _fail(job_ids: Sequence[int], problem: str, error: Exception) -> None:
    logger.warning("No shortlists for %d job(s): %s", len(job_ids), error)
    SuggestionJob.objects.filter(pk__in=job_ids).update(
        state=State.FAILED, problem=problem, detail=str(error)
    )


def problem_of(job: SuggestionJob | None) -> Problem | None:
    """Why a missing shortlist is not on its way, or None while it is."""
    if job is None or job.state == State.DONE:
        return Problem.ERROR
    if job.state == State.FAILED:
        return Problem(job.problem)
    now = timezone.now()
    if job.heartbeat:
        return Problem.NO_WORKER if now - job.heartbeat > STALLED_AFTER else None
    busy = SuggestionJob.objects.filter(
        Q(heartbeat__gt=now - UNANSWERED_AFTER)
        | Q(heartbeat__gt=now - STALLED_AFTER, state=State.RUNNING)
    )
    if now - job.created_at > UNANSWERED_AFTER and not busy.exists():
        return Problem.NO_WORKER
    return None
