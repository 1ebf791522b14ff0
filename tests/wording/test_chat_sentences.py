"""The lines that reach the chat read as Italian sentences."""

import pytest

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import belongings, characters, vitals
from fato_desk.campaign.table import seating
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Move
from fato_desk.wording import articles, esito
from fato_desk.wording.language import speaking
from fato_desk.wording.pasting import with_speech

CLIMB = CheckSetup(Characteristic.FORZA, purpose="Scalare il muro")


@pytest.mark.parametrize(
    ("step", "line"),
    [
        (
            (rolling.roll, ["dorrek"], CLIMB, [2]),
            "Dorrek supera il Test di Forza per scalare il muro: successo pieno.",
        ),
        (
            (rolling.roll, ["ilvara"], MeleeSetup(Move.PARRY, "brigante", 2), [9, 9, 1, 1]),
            "Ilvara para il colpo del mercante grigio.",
        ),
        (
            (
                rolling.roll,
                ["ilvara"],
                CheckSetup(Characteristic.DESTREZZA, task=Task.DODGING, opponent="brigante"),
                [9],
            ),
            "Ilvara non riesce a schivare il colpo del mercante grigio: "
            "subisce 1 danno e ora ha 15 PV su 16.",
        ),
        (
            (rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, "brigante", 2), [9, 9, 1, 1]),
            "Dorrek colpisce il mercante grigio, che ora ha qualche ferita.",
        ),
        (
            (rolling.roll, ["ilvara"], ShotSetup("brigante"), [10]),
            "Ilvara prende la mira e manca il mercante grigio.",
        ),
        (
            (vitals.change_gauge, ["brigante"], Gauge.VITALITA, "1"),
            "Il mercante grigio ora ha qualche ferita.",
        ),
        ((belongings.give, ["ilvara"], [Item("", "Ascia")]), "Ilvara ottiene un'ascia."),
        ((belongings.give, ["ilvara"], [Item("", "Bende")]), "Ilvara ottiene un oggetto (Bende)."),
    ],
)
def test_a_line_without_its_dice(fight, step, line):
    fight.do(characters.edit, "brigante", "name", "Il mercante grigio")
    fight.do(seating.join, ["brigante"])
    fight.post("Eccolo.")
    fight.do(*step, overrule=True)
    since = fight.file.latest.since_last_post(fight.campaign.live.id)
    with speaking("it"):
        assert [each.text for each in esito.lines(fight.campaign, since, (), dice=False) if each.ticked] == [
            line
        ]


@pytest.mark.parametrize(
    ("text", "name", "fitted"),
    [
        ("Tocca a L'oste", "L'oste", "Tocca all'oste"),
        ("Bende su La Rossa", "La Rossa", "Bende sulla Rossa"),
        ("il colpo di Un'ombra", "Un'ombra", "il colpo di un'ombra"),
        ("Lo Storto para. Lo Storto cade", "Lo Storto", "Lo Storto para. Lo Storto cade"),
        ("il colpo di Ilvara", "Ilvara", "il colpo di Ilvara"),
    ],
)
def test_a_names_article_joins_the_word_before_it(text, name, fitted):
    with speaking("it"):
        assert articles.fitted(text, [name]) == fitted


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Tira < 5 -> passi", "Tira meno di 5 - passi"),
        ("Con >= 7 riesci, con <3 cadi", "Con almeno 7 riesci, con meno di 3 cadi"),
        ("Dice <3 monete> e tace", "Dice «3 monete» e tace"),
        ("[Chi va là?] grida", "«Chi va là?» grida"),
    ],
)
def test_arrows_and_comparisons_are_not_speech(typed, sent):
    with speaking("it"):
        assert with_speech(typed) == sent
