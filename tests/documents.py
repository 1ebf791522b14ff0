"""A quest as a Fato writes it, and Word files made to order."""

import io
import zipfile
from xml.sax.saxutils import escape

MILL = """\
# Il mulino fermo

Premessa: La ruota non gira da una settimana.
Segreti: Il mugnaio l'ha bloccata lui.
Ricompensa: 5 PE, 40 monete

## La gora

Luogo: Mulino di Orrin

> L'acqua è alta, e la passerella è marcia.

Sotto ci sono due metri di fango.

Test: Passare, Destrezza -2
Successo: Siete dall'altra parte.
Fallimento: La corrente vi porta via.
Danno: 1d6

Se riescono: La macina
Se falliscono: Il canneto

## Il canneto

> Qualcosa ringhia.

PNG: 2 Lupi (Vitalità 9, danno 1d4)
Bottino: 12 monete

Se vincono: La macina

## La macina

> Il mugnaio vi apre.

PNG: Mugnaio (non combatte)
Indizio: Nella ruota c'è un cuneo di ferro.

Con un Test di Intuizione a CD -1 si capisce che mente.

Fine
"""

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_STYLES = {"#": "Heading 1", "##": "Heading 2", ">": "Quote"}


def _paragraph(line):
    mark, _space, rest = line.partition(" ")
    if mark in _STYLES:
        style = f'<w:pPr><w:pStyle w:val="{_STYLES[mark].replace(" ", "")}"/></w:pPr>'
        return f"<w:p>{style}<w:r><w:t>{escape(rest)}</w:t></w:r></w:p>"
    label, colon, rest = line.partition(":")
    bold = "<w:rPr><w:b/></w:rPr>" * bool(colon)
    runs = f'<w:r>{bold}<w:t>{escape(label + colon)}</w:t></w:r><w:r><w:t xml:space="preserve">{escape(rest)}'
    return f"<w:p>{runs}</w:t></w:r></w:p>"


def as_word(markdown):
    """Headings and quotations get Word's styles, and labels are in bold."""
    body = "".join(map(_paragraph, markdown.splitlines()))
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/></w:style>'
        for name in _STYLES.values()
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {_NAMESPACE}><w:body>{body}</w:body></w:document>"
        )
        archive.writestr("word/styles.xml", f"<w:styles {_NAMESPACE}>{styles}</w:styles>")
    return data.getvalue()
