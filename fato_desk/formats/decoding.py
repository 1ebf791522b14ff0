"""Decoding tells a file that is newer from one that is broken."""

import re

import msgspec

from fato_desk import formats
from fato_desk.rules.refusal import Cause, Refusal

# msgspec has one error for all of these, so its message is all there is to go by.
_NOT_KNOWN = re.compile(
    "Object contains unknown field|Invalid enum value|Invalid value '|unknown (record|event)"
)

UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def require_known_format(version: int, file: str, broken: Cause) -> None:
    if version > formats.FORMAT:
        raise Refusal(Cause.FILE_NEWER, file=file, detail=f"format {version}")
    if version < 1:
        raise Refusal(broken, file=file, detail=f"format {version}")


def refusal_for(error: Exception, file: str, broken: Cause) -> Refusal:
    newer = isinstance(error, msgspec.ValidationError) and _NOT_KNOWN.match(str(error))
    return Refusal(Cause.FILE_NEWER if newer else broken, file=file, detail=str(error)[:200])
