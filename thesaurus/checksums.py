import hashlib
import json


def checksum(value: object) -> str:
    """A fingerprint of JSON-like data, to tell whether it was stored before."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()
