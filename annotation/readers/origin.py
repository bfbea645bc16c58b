"""The legislature and phase id that the Senate's archives put in the path of a file."""

import re
from typing import NamedTuple

FOLDERS = re.compile(r"(?:^|/)Leg([0-9]{1,2})/Atto([0-9]{1,10})/", re.IGNORECASE)
# Phase ids have five digits or more, which tells them from a year or a bill's number.
FILE_NAME = re.compile(r"(?:^|/)([0-9]{1,2})-([0-9]{5,10})(?:[-_. ][^/]*)?$")
MAX_PHASE_ID = 2**31 - 1


class Origin(NamedTuple):
    legislature: int
    phase_id: int


def read_origin(name: str) -> Origin | None:
    path = name.replace("\\", "/")
    match = FOLDERS.search(path) or FILE_NAME.search(path)
    if match is None:
        return None
    origin = Origin(int(match[1]), int(match[2]))
    return origin if origin.legislature > 0 and 0 < origin.phase_id <= MAX_PHASE_ID else None
