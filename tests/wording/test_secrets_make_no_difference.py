"""One run is played twice, once with secrets. The players get the same bytes, or the Fato is warned.

Looking for a marked word would miss what a number, a gender or a missing figure gives away.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.records import Giocata, Status
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup, TreatmentSetup
from fato_desk.campaign.quests import prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling, wounds
from fato_desk.campaign.roster import belongings, characters, effects, gauge_corrections, vitals
from fato_desk.campaign.secrets import untold
from fato_desk.campaign.story import memos, posts
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.exchange import reports
from fato_desk.exchange.document import as_plain
from fato_desk.rules.character import Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.dice import Successes
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item, Profile
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.treatment import Treatment
from fato_desk.store.journal import Filter
from fato_desk.wording import chat
from fato_desk.wording.language import set_language
from tests.game import PGS, Game

CURSE = Effect("", "Maledizione", modifiers=Scores(*[-1] * 6), duration=Duration.TURNI, turni=2)
CURSES = [
    CURSE,
    replace(CURSE, bonus=-1, dice=1),
    replace(CURSE, vitalita_per_turn="-1", mobilita_per_turn="-1"),
]
FINDS = [
    Item("", "Anello", effect=replace(CURSE, vitalita_per_turn="+1")),
    Item("", "Torcia", 2),
    Item("", "Filtro", heals="3", effect=CURSE),
]
TRAP = Prepared(
    "trap",
    "Trappola",
    "s",
    secret=True,
    outcomes={
        When.FAILURE: PreparedOutcome("Scatta.", "2", CURSE, (FINDS[1],)),
        When.GROUP_FAILURE: PreparedOutcome("Tutti.", effect=CURSES[1]),
    },
)


def new_game(path, *, with_secrets):
    """Nobody can fall, since a public move of one who is down in only one of the runs would differ."""
    game = Game.with_party(path)
    game.file.stop_syncing()
    for each in PGS:
        for field, value in (("vitalita", 500), ("mobilita", 500), ("damage", "2")):
            game.do(characters.edit, each, field, value)
    covered = Character("covered", "Tizio", Role.PNG, damage="3", vitalita=500, mobilita=500)
    if with_secrets:
        sword = Item("sword", "Lama nera", profiles=(Profile("3", "gelo"),))
        covered = replace(
            covered, name="Dama Ada", gender=Gender.FEMININE, scores=Scores(*[9] * 6), items=(sword,)
        )
    for operation in (
        (characters.create, covered),
        (prep.add, Quest("q", "Q")),
        (prep.add, Scene("s", "S", "q")),
        (prep.add, TRAP),
    ):
        game.do(*operation)
    return game


def start(draft, name, *, with_secrets):
    giocate.start(draft, name, PGS)
    seating.join(draft, ["covered"], cover="Ombra")
    if with_secrets:
        seating.join(draft, ["brigante"], hidden=True)
        seating.add_copies(draft, "brigante", 1, hidden=True)


def public_move(luck):
    pick, die, (who, other) = luck.choice, luck.randint(1, 10), luck.sample(PGS, 2)
    test, sure_die = CheckSetup(pick(list(Characteristic)), luck.randint(-2, 2)), pick([1, 10])
    opposed = replace(test, opponent=other, opposed_by=Characteristic.MIRA)
    melee = MeleeSetup(pick([Move.ATTACK, Move.PARRY]), "covered", 2, ("botta",))
    return pick(
        [
            (rolling.roll, [who], test, [die]),
            (rolling.roll, [who], opposed, [die, luck.randint(1, 10)]),
            (rolling.roll, ["covered"], test, [sure_die]),
            (rolling.roll, [who, other], test, [sure_die, 1]),
            (rolling.roll, [who], melee, Successes((pick([0, 3]),))),
            (rolling.roll, [who], ShotSetup("covered"), [sure_die]),
            (
                rolling.roll,
                [who],
                TreatmentSetup(test.characteristic, opponent=other, treatment=Treatment(heals="2")),
                [sure_die],
            ),
            (lambda draft: rolling.request(draft, [who], replace(melee, bonus=1), for_esito=True),),
            (vitals.change_gauge, [pick([who, "covered"])], Gauge.VITALITA, "4"),
            (lambda draft: vitals.change_gauge(draft, [who], Gauge.VITALITA, "6", gain=True),),
            (belongings.give, [who], [FINDS[1]]),
            (effects.give_effect, [who], replace(CURSE, name="Tonico", modifiers=Scores(1, 1))),
            (turns.end_turno,),
            pick([(vitals.rest, [*PGS, "covered"]), (giocate.start_scontro,), (giocate.end_scontro,)]),
            (posts.post, "Piove.", "Piove."),
        ]
    )


def correct_a_secret(game, luck):
    journal, campaign = game.file.journal, game.campaign
    latest = journal.page(Filter(campaign.live_id), 30)
    for entry in [
        each for each in latest if gauge_corrections.is_correctable(each) and untold.is_secret(campaign, each)
    ][:1]:
        if isinstance(entry.event, e.Roll):
            dice = "0s" if isinstance(entry.event, e.MeleeRolled) else luck.choice(["1", "10"])
            game.do(
                correcting.correct,
                journal.gauge_history,
                entry,
                correcting.as_entered(entry.event)._replace(dice=dice),
            )
        else:
            game.do(gauge_corrections.correct, journal.gauge_history, entry, luck.choice(PGS), "2")


def keep_a_secret(game, luck):
    pick, who, campaign = luck.choice, luck.choice(PGS), game.campaign
    test = CheckSetup(Characteristic.MIRA, purpose="spiare")
    attack = MeleeSetup(Move.PARRY, "covered", 4, ("guardingo",), secret=True)
    found = [
        each for each in campaign.get(Character, who).items if each.id in campaign.sheet(who).secret_items
    ]
    secrets = [
        (effects.give_effect, [pick([who, "covered"])], replace(pick(CURSES), secret=True)),
        (rolling.roll, [who], replace(test, secret=True)),
        (rolling.roll, pick([PGS, [who]]), prepared_tests.setup_of(TRAP)),
        (rolling.roll, [who], attack),
        (rolling.roll, [who], replace(attack, opponent=None)),
        (rolling.roll, ["brigante"], test),
        (rolling.request, [who], replace(test, secret=True)),
        (vitals.change_gauge, ["brigante"], Gauge.VITALITA, "1"),
        (lambda draft: memos.add(draft, "Segreto", known_to=[who], is_thread=True),),
        (posts.post, "Psst", "Psst", Address((who,))),
        (characters.edit, "covered", "name", f"Dama {luck.random()}"),
        *((wounds.settle, [each.id], "3", who) for each in campaign.owed_blows()),
        *((belongings.use if each.used_up else belongings.toggle_equipped, who, each.id) for each in found),
        *((belongings.hand_over, who, each.id, pick(PGS)) for each in found),
    ]
    unticked = [
        (vitals.change_gauge, [who], Gauge.VITALITA, "5"),
        (lambda draft: vitals.change_gauge(draft, [who], Gauge.VITALITA, "5", gain=True),),
        (belongings.give, [who], [pick(FINDS)]),
        (effects.give_effect, [who], pick(CURSES)),
        (rolling.roll, [who], test),
        (rolling.roll, [who], replace(attack, secret=False), Successes((1,))),
    ]
    game.dice = [luck.randint(1, 6) for _die in range(9)]
    with suppress(Refusal):
        if (kind := luck.random()) < 0.55:
            game.do(*pick(secrets), overrule=True)
        elif kind < 0.85:
            game.do(posts.flip_entry, game.do(*pick(unticked), overrule=True).entries[0])
        else:
            correct_a_secret(game, luck)
    game.dice = []


def for_the_players(game):
    """Each text comes with what the Fato is warned that it gives away."""
    campaign, found = game.campaign, {}
    lines = [each for each in game.lines() if each.ticked]
    summary = chat.summary(campaign, game.file.latest.newest_first(campaign.live_id))
    for place, part in enumerate(summary.text.split(" | ")):
        found["summary", place] = part, [each for each in summary.giveaways if part.startswith(each.who.name)]
    found |= {("line", place): (each.text, each.giveaways) for place, each in enumerate(lines)}
    latest = [each.entry for each in lines if each.entry][-2:]
    found |= {("copied", place): chat.line(campaign, [each]) for place, each in enumerate(latest)}
    documents = {
        ("sheet", each): reports.character_sheet(campaign, each)
        for each in (*PGS, *["covered"] * bool(campaign.live))
    }
    for giocata in campaign.giocate(*Status)[:1]:
        documents |= {("resoconto", dice): game.report(giocata.id, dice=dice) for dice in (False, True)}
    return found | {
        key: (each.title + as_plain(each.blocks), each.giveaways) for key, each in documents.items()
    }


@pytest.mark.parametrize("seed", range(6))
def test_secrets_make_no_difference_that_the_fato_is_not_warned_of(tmp_path, seed):
    set_language("it")  # whose words have a gender
    luck, compared = random.Random(seed), Counter()
    games = plain, secretive = [
        new_game(tmp_path / f"{each}.fato", with_secrets=each) for each in (False, True)
    ]

    def compare():
        expected, told = map(for_the_players, games)
        assert told.keys() == expected.keys()
        for key, (text, giveaways) in told.items():
            assert not expected[key][1]
            assert giveaways or text == expected[key][0], key
            compared[key[0], bool(giveaways)] += 1

    for evening in range(4):
        for game in games:
            game.do(start, f"Sera {evening}", with_secrets=game is secretive)
            game.do(vitals.rest, [*PGS, "covered"] if evening % 2 else ["covered"])
        for _move in range(18):
            move = public_move(luck)
            for game in games:
                game.do(*move, overrule=True)
            if luck.random() < 0.5:
                keep_a_secret(secretive, luck)
            compare()
        for game in games:
            game.do(giocate.close)
        compare()
    assert len(plain.campaign.all(Giocata)) == 4
    assert all(compared[kind, False] > 20 for kind in ("line", "summary", "copied", "sheet", "resoconto")), (
        compared
    )
    for game in games:
        game.file.close()
