from dataclasses import replace
from io import StringIO

from django.core.management import call_command

from annotation import decisions, jobs
from annotation.importing import import_bill
from annotation.models import Assignment, SuggestionJob
from annotation.readers import read_bill
from annotation.shortlists import current_shortlist
from thesaurus import versions

BILL = """XIX LEGISLATURA
N. 9100

DISEGNO DI LEGGE

Disposizioni in materia di biblioteche e di piste ciclabili

Art. 1.
(Catalogo delle biblioteche)
1. Il catalogo delle biblioteche è consultabile per via telematica.
2. I telegrafi restano in servizio per la pubblicità degli atti.

Art. 2.
(Percorsi)
1. I comuni realizzano piste ciclabili.

Art. 3.
(Sanzioni)
1. Si applicano sanzioni amministrative.
"""


def run_jobs():
    for job in SuggestionJob.objects.filter(state="queued"):
        jobs.make_shortlists(job.pk)


def import_text(text, **options):
    return import_bill(read_bill("bill.txt", text.encode()), "bill.txt", **options)


def step(user, unit):
    return decisions.Step(user, versions.current_version(), current_shortlist(unit))


def assigned():
    rows = Assignment.objects.values_list("descriptor__label", "article__number", "comma__number")
    return set(rows)


def revise(code, **changes):
    """Publish a version in which one descriptor is different."""
    concepts = dict(versions.current_concepts())
    concepts[code] = replace(concepts[code], **changes)
    return versions.publish(list(concepts.values()), "revision").version


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()
