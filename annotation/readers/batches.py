"""Many files at once: uploads, zips and folders. One that is refused does not stop the others."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import gettext as _

from annotation.readers import MAX_FILE_BYTES, read_bill, too_large
from annotation.readers.formats import is_plain_zip
from annotation.readers.parsed import ParsedBill, Unsplit
from thesaurus.errors import Refusal

MAX_BATCH_BYTES = 200_000_000  # of an upload, and of what a zip unpacks to
MAX_BATCH_FILES = 1000
MAX_EXPANSION = 200
MAX_NAME_LENGTH = 500

HIDDEN = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX/|(?:thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
IN_BULK_LAYOUT = re.compile(r"(?:^|/)Leg[0-9]+/|(?:^|/)Atto[0-9]+/", re.IGNORECASE)
# In the order in which a bill passes through them. Its other folders hold amendments and debates.
STAGES = ("ddlpres", "ddlcomm", "ddlmess")
STAGE = re.compile(rf"(?i:Atto[0-9]+)/({'|'.join(STAGES)})/")
NOT_A_BILL = re.compile(r"Atto[0-9]+/[^/]+/|(?:^|/)(?:README|LICEN[CS]E)[^/]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Arrival:
    """A file, and the bill in it or why there is none."""

    name: str
    bill: ParsedBill | None = None
    refusal: str = ""
    source_text: str = ""  # of a refused file, if correcting it could help
    as_read: ParsedBill | None = None  # if a person has corrected `bill`


def read_one(name: str, content: bytes, path: str = "") -> Arrival:
    """`path` is where the file lies, if `name` does not say."""
    shown = _printable(name)
    try:
        return Arrival(shown, read_bill(path or name, content))
    except Unsplit as error:
        return Arrival(shown, refusal=str(error), source_text=error.text)
    except Refusal as error:
        return Arrival(shown, refusal=str(error))


def read_file(name: str, content: bytes, path: str = "") -> Iterator[Arrival]:
    """A bill, or a zip of them."""
    if not is_plain_zip(content):
        yield read_one(name, content, path)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in _members(archive, len(content)):
                yield _read_member(archive, member, name)
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        yield Arrival(_printable(name), refusal=_("The zip is damaged or cut short."))
    except Refusal as error:
        yield Arrival(_printable(name), refusal=str(error))


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    root = path.resolve()
    found = {
        f"{root.parent.name}/{root.name}/{file.relative_to(path).as_posix()}": file
        for file in path.rglob("*")
        if file.is_file() and not HIDDEN.search(file.relative_to(path).as_posix())
    }
    return [found[name] for name in sorted(filter(_may_be_a_bill, found), key=_order)] or [path]


def read_path(path: Path) -> Iterator[Arrival]:
    name = _printable(str(path))
    try:
        with path.open("rb") as file:
            limit = MAX_BATCH_BYTES if file.peek(2).startswith(b"PK") else MAX_FILE_BYTES
            content = file.read(limit + 1)
    except IsADirectoryError:
        yield Arrival(name, refusal=_("The folder holds no files of bills."))
    except OSError as error:
        yield Arrival(name, refusal=error.strerror or str(error))
    else:
        if len(content) > limit:
            yield Arrival(name, refusal=str(too_large(limit)))
        else:
            yield from read_file(str(path), content, str(path.resolve()))


def _members(archive: zipfile.ZipFile, packed: int) -> list[zipfile.ZipInfo]:
    """Judged by their declared sizes, which the library does not read beyond."""
    members = [
        member
        for member in archive.infolist()
        if not (member.is_dir() or HIDDEN.search(_path(member))) and _may_be_a_bill(_path(member))
    ]
    if not members:
        raise Refusal(_("The zip holds no files of bills."))
    if len(members) > MAX_BATCH_FILES:
        raise too_many_files()
    unpacked = sum(member.file_size for member in members if member.file_size <= MAX_FILE_BYTES)
    if unpacked > min(MAX_BATCH_BYTES, MAX_EXPANSION * packed):
        raise Refusal(
            _("The zip unpacks to more than %(megabytes)s MB, or %(times)s times its size.")
            % {"megabytes": MAX_BATCH_BYTES // 10**6, "times": MAX_EXPANSION}
        )
    return sorted(members, key=lambda member: _order(_path(member)))


def too_many_files() -> Refusal:
    return Refusal(_("At most %(count)s files can be sent at once.") % {"count": MAX_BATCH_FILES})


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, zip_name: str) -> Arrival:
    name = _printable(f"{zip_name}/{_path(member)}")
    if member.file_size > MAX_FILE_BYTES:
        return Arrival(name, refusal=str(too_large(MAX_FILE_BYTES)))
    # Other methods unpack without a bound, whatever size is declared.
    if member.flag_bits & 1 or member.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):
        return Arrival(name, refusal=_("The file is encrypted, or packed in an unusual way."))
    try:
        with archive.open(member) as file:
            return read_one(name, file.read(MAX_FILE_BYTES), _path(member))
    except zipfile.BadZipFile, zlib.error, EOFError:
        return Arrival(name, refusal=_("The zip is damaged or cut short."))


def _path(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/").removeprefix("./")


def _may_be_a_bill(name: str) -> bool:
    return bool(STAGE.search(name)) or not (IN_BULK_LAYOUT.search(name) and NOT_A_BILL.search(name))


def _order(name: str) -> str:
    return STAGE.sub(lambda stage: stage[0].replace(stage[1], str(STAGES.index(stage[1]))), name)


def _printable(name: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in name[-MAX_NAME_LENGTH:])
