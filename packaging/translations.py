"""Bring the Italian catalogue up to date with the source, and compile it. Lists what is untranslated."""

import ast
import io
import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "resources" / "locale" / "it" / "LC_MESSAGES" / "fato_desk.po"
MO = PO.with_suffix(".mo")


def source_messages():
    """Read from the syntax tree, because Babel's own extractor misses calls inside f-strings."""
    found = []
    for file in sorted((ROOT / "fato_desk").rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            name = getattr(getattr(node, "func", None), "id", None)
            if name in ("_", "N_", "ngettext") and isinstance(node.args[0], ast.Constant):
                first, *rest = node.args
                found.append((first.value, rest[0].value) if name == "ngettext" else first.value)
    return list(dict.fromkeys(found))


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
