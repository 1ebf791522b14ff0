import quopri
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fato_desk.campaign.roster import experience
from fato_desk.exchange.chat import chat_log
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.refusals import explain
from tests.samples import LOG_HTML, LOG_TEXT, LONG


def counts(log):
    return {
        each.name: (each.actions, len(each.long_actions), each.near_misses, each.dice)
        for each in log.speakers
    }


@pytest.mark.parametrize(
    "data",
    [
        LOG_HTML.encode(),
        LOG_HTML.replace("ù", "&ugrave;").encode(),
        LOG_TEXT.encode(),
        LOG_TEXT.replace("\n", "\r\n").encode("cp1252"),
        unicodedata.normalize("NFD", LOG_TEXT).replace(", ", ",   ").encode("utf-16"),
        LOG_TEXT.replace(" [Rupe]:", ":").replace(" [Rupe]", "").encode(),
        "\n".join(reversed(LOG_TEXT.splitlines())).encode(),
    ],
    ids=["html", "entities", "text", "windows", "decomposed", "no place", "newest first"],
)
def test_every_form_of_a_log_gives_the_same_counts(data):
    log = chat_log.read_file(data, "log")
    assert (counts(log), log.truncated) == ({"Ilvara": (6, 4, 1, [3]), "Dorrek": (6, 1, 0, [])}, False)


@pytest.mark.parametrize("text", [LOG_HTML, LOG_TEXT], ids=["html", "text"])
def test_a_log_cut_inside_a_character_is_read_as_far_as_it_goes(text):
    data = text.encode()
    log = chat_log.read_file(data[: data.rindex("ù".encode()) + 1], "log")
    assert (log.truncated, counts(log)) == (True, {"Ilvara": (5, 4, 1, [3]), "Dorrek": (5, 0, 1, [])})


def test_the_roster_tells_where_a_name_ends():
    lines = "21:00 Niccolò D'Abà entra e dice: salve\n21:01 Lupo di Mare: ehi\n21:02 Lupo di Mare ride"
    assert list(counts(chat_log.read_text(lines, "log", ["niccolo d'aba"])).items()) == [
        ("Niccolò D'Abà", (1, 0, 0, [])),
        ("Lupo di Mare", (2, 0, 0, [])),
    ]


def test_speech_that_is_not_escaped_counts_and_a_png_earns_nothing():
    row = '<div class="chat_row_{}"><span class="chat_name">{}:</span><span class="chat_msg">{}</span></div>'
    html = row.format("P", "Ilvara", f"<a presto {LONG[:990]}><!--") + row.format("N", "Eremita", LONG)
    assert counts(chat_log.read_text(html, "log")) == {"Ilvara": (1, 1, 0, []), "Eremita": (1, 0, 0, [])}


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("Ilvara lancia 1d10: Risultato 7", (7,)),
        ("21:30A Ilvara esce 7 su 10, 2 su 10, 10 su 10", (7, 2, 10)),
        ("Ilvara usa Forza: Forza 6, dado 4, totale 10", (4,)),
        ("21:30 ilvara usa Forza: Forza 6, dado 4, totale10\n", (4,)),
    ],
)
def test_a_dice_line_says_who_rolled_what(game, line, faces):
    (dice,) = chat_log.read_text(line, "", ["Ilvara"], is_pasted=True).lines
    assert (dice.speaker.lower(), dice.faces) == ("ilvara", faces)


def test_a_dice_line_inside_an_action_is_no_roll():
    (message,) = chat_log.read_text(
        "21:30 Dorrek [Rupe] Ilvara lancia 1d10: Risultato 1", "", ["Ilvara"]
    ).lines
    assert (message.speaker, message.text) == ("Dorrek", "Ilvara lancia 1d10: Risultato 1")


def test_no_message_is_paid_twice_whatever_form_it_comes_in(game):
    early, whole = (chat_log.read_text(text, "log").speakers[0] for text in (LOG_TEXT[:2400], LOG_HTML))
    game.do(experience.pay_long_actions, "ilvara", early.long_actions)
    game.reopen()
    game.do(experience.pay_long_actions, "ilvara", whole.long_actions)
    assert [each.amount for each in game.campaign.ledger("ilvara")] == [2, 2]
    assert game.refused(experience.pay_long_actions, "ilvara", whole.long_actions) is Cause.ALREADY_PAID


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("21:04 Ilvara [Riva] Tende l'arco.\n21:05Ilvara utilizza: Corda\n21:06#1d10", {"Ilvara": (1, [])}),
        (
            "21:04 Dorrek [Riva]: Eccomi.\n21:05 Dorrek Sbuffa: no.\n21:06 Dorrek Ride [ah]",
            {"Dorrek": (3, [])},
        ),
        (
            "21:04 Lupo [Riva] a\n21:05 Lupo Nero [Riva] b\n21:06 Lupo 2: c",
            dict.fromkeys(("Lupo", "Lupo Nero", "Lupo 2"), (1, [])),
        ),
        (
            "21:04 Ilvara Selva entra.\n21:05 Ilvara Selva siede.\n21:06 Dorrek tace.",
            {"Ilvara Selva": (2, []), "Dorrek": (1, [])},
        ),
        ("21:04 Ilvara [Riva] Aspetta.\n23:00 La campana suona.\n03:00 Notte fonda.", {"Ilvara": (1, [])}),
        ("21:00 Master Screen\n22:00 Orso: ringhia.\n21:04 Ilvara [Riva] Scappa.", {"Ilvara": (1, [])}),
        (
            "21:05 Ilvara ha lanciato 3 d10. Somma: 13.\n1102\n21:06 Ilvara ha lanciato 1 d6. Somma: 4.\n4",
            {"Ilvara": (0, [1, 10, 2])},
        ),
        (
            "21:05 A Ilvara esce 14 su 20, 3 su 10\n21:06 Ilvara usa Mira: Mira 9, dado 17, totale 26",
            {"Ilvara": (0, [3])},
        ),
        (
            "00:02Ilvara lancia 1d10: Risultato 4\n23:58Ilvara lancia 1d10: Risultato 9",
            {"Ilvara": (0, [9, 4])},
        ),
    ],
)
def test_plain_text_as_the_engine_gives_it(text, expected):
    assert {
        each.name: (each.actions, each.dice) for each in chat_log.read_text(text, "log").speakers
    } == expected


def test_a_name_that_an_open_tag_has_displaced_is_still_found():
    html = (
        '<div class="chat_row_A"><a x=""><span class="chat_time">21:04</span>'
        '<span class="chat_name"></span></a>'
        '<a href="#">Ilvara</a> <span class="chat_msg">Grida.</span></div>'
    )
    assert counts(chat_log.read_text(html, "log")) == {"Ilvara": (1, 0, 0, [])}


def test_a_page_saved_as_a_single_file_is_read():
    head = 'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
    data = f"{head}Content-Transfer-Encoding: quoted-printable\n\n".encode() + quopri.encodestring(
        LOG_HTML.encode()
    )
    log = chat_log.read_file(data + b"\n--b--\n", "log")
    assert (counts(log), log.truncated) == (counts(chat_log.read_text(LOG_HTML, "log")), False)


@pytest.mark.parametrize(
    "text", ["<html><body>Accedi", "<html><style>.chat_row_A{}</style></html>", "Solo appunti."]
)
def test_a_file_in_which_nothing_is_recognised_says_so(text):
    with pytest.raises(Refusal) as caught:
        chat_log.read_file(text.encode(), "log")
    assert caught.value.code is Cause.NOT_A_LOG


PIECES = [
    "21:30",
    " ",
    "\n",
    ":",
    "[",
    "]",
    "Ilvara",
    " lancia 1d10: Risultato 3",
    '<div class="chat_row_A">',
    '<span class="chat_name">',
    '<span class="chat_msg">',
    "</span>",
    "<",
    "&#0;",
]


@given(
    st.binary()
    | st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map(
        lambda parts: "".join(parts).encode()
    )
    | st.integers(0, 3000).map(lambda cut: LOG_HTML.encode()[:cut])
)
def test_anything_is_read_or_clearly_refused(data):
    try:
        log = chat_log.read_file(data, "log")
    except Refusal as refusal:
        assert explain(refusal)
    else:
        assert all(each.name for each in log.speakers) and log.lines
