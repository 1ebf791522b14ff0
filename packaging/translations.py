"""Bring the Italian catalogue up to date with the source, and compile it. Lists what is untranslated."""

import io
import sys
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "resources" / "locale" / "it" / "LC_MESSAGES" / "fato_desk.po"
MO = PO.with_suffix(".mo")
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def source_messages():
    found = extract.extract_from_dir(ROOT / "fato_desk", keywords=KEYWORDS)
    return list(dict.fromkeys(message for _file, _line, message, _comments, _context in found))


def read_catalogue():
    with PO.open("rb") as file:
        return pofile.read_po(file)


def main():
    old = read_catalogue()
    new = Catalog(locale="it", project="Fato Desk", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message in source_messages():
        known = old.get(message)
        new.add(message, known.string if known and known.id == message else None)
    text = io.BytesIO()
    pofile.write_po(text, new, width=0, no_location=True, sort_output=True)
    PO.write_bytes(text.getvalue())
    with MO.open("wb") as file:
        mofile.write_mo(file, new)
    missing = [message.id for message in new if message.id and not (message.string and all(message.string))]
    for message in missing:
        print(f"untranslated: {message}")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
