import zipfile
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command

from annotation import decisions, jobs
from annotation.archive.dump import DCTERMS, OSR, RDF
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


def exported(*arguments):
    with TemporaryDirectory() as folder:
        command("export", "--output", path := Path(folder, "out"), *arguments)
        return path.read_bytes()


def zipped(files):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def dump(path, bills):
    """`bills` has, by phase id, the date and a list of (code, articoli or None for the bill)."""
    statements = []
    for bill, (date, classifications) in bills.items():
        about = (
            f"<titolo>Titolo {bill}</titolo><dataPresentazione>{date}</dataPresentazione>"
            f"<legislatura>19</legislatura><ramo>S</ramo><numeroFase>{bill}</numeroFase>"
        )
        statements.append((f"/ddl/{bill}", about))
        for at, (code, articles) in enumerate(classifications):
            statements.append((f"/ddl/{bill}", f'<classificazione r:resource="/c/{bill}-{at}"/>'))
            level = "Generale" if articles is None else "Articoli"
            subject = f'<d:subject r:resource="/teseo/{code}"/><livello>{level}</livello>'
            statements.append(
                (f"/c/{bill}-{at}", f"{subject}<articoli>{articles or ''}</articoli>")
            )
    body = "".join(
        f'<r:Description r:about="{uri}">{text}</r:Description>' for uri, text in statements
    )
    namespaces = f'xmlns:r="{RDF}" xmlns="{OSR}" xmlns:d="{DCTERMS}"'
    path.write_bytes(zipped({"dump.rdf": f"<r:RDF {namespaces}>{body}</r:RDF>"}))
    return path
