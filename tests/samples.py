"""A party's spreadsheet and a training's log, in the forms in which people bring them."""

from html import escape

PARTY = [
    ["Nome", "Tipo", "Forza", "Destrezza", "Resistenza", "Mira", "Percezione", "Intuizione"],
    ["Dorrek", "PG", 8, 5, 8, 4, 5, 4],
    ["Ilvara", "PG", 4, 6, 6, 9, 6, 5],
    ["Niccolò D'Abà", "PG", 3, 6, 4, 5, 7, 9],
    ["Brigante", "PNG", 6, 5, 4, 5, 4, 3],
]


def as_lines(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


EXCEL_ROWS = [
    ["La compagnia"] + [""] * 7,
    [""] * 8,
    ["NOME", "Tipo", "FOR", "DES", "RES", "MIR", "PER", "INT"],
    *PARTY[1:3],
    [""] * 8,
    *PARTY[3:],
]
EXCEL_CSV = as_lines(EXCEL_ROWS, ";", "\r\n").encode("cp1252")

LONG, NEAR_MISS, SHORT = (
    ("Sale più su, un po'. " * 60)[:999] + "!",
    ("Sale più su, un po'. " * 60)[:998] + "!",
    "Tiene la corda.",
)
MESSAGES = [
    (f"{(23 + turno // 4) % 24:02}:{10 * (turno % 4) + place:02}", name, text)
    for turno, texts in enumerate([(LONG, SHORT)] * 4 + [(NEAR_MISS, LONG), (SHORT, SHORT)])
    for place, (name, text) in enumerate(zip(("Ilvara", "Dorrek"), texts, strict=True))
]
LOG_TEXT = "Piove.\nIlvara ti sussurra: tiro?\n23:05Ilvara lancia 1d10: Risultato 3\n" + "".join(
    f"{time}  {name} [Rupe]{':' * (name == 'Dorrek')} {text}\n" for time, name, text in MESSAGES
)
LOG_HTML = (
    '<html><body><div class="chat_row_M"><span class="chat_master">Piove.</span></div>\n'
    '<div class="chat_row_S"><span class="chat_name">Ilvara ti sussurra: </span>'
    '<span class="chat_msg">tiro?</span></div>\n'
    '<div class="chat_row_D"><span class="chat_time">23:05</span>'
    '<span class="chat_msg">Ilvara lancia 1d10: Risultato 3</span></div>\n'
    + "".join(
        f'<div class="chat_row_A"><span class="chat_time">{time}</span>'
        f'<span class="chat_name"><a href="#">{name}</a>'
        f'<span class="chat_tag"> [Rupe]</span></span> <span class="chat_msg">{escape(text)}</span></div>\n'
        for time, name, text in MESSAGES
    )
    + "</body></html>"
)
