"""Any run of operations survives reopening, and undoes and redoes exactly."""

import random
from datetime import date

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.events import Roll
from fato_desk.campaign.model.quest_records import Cast, Prepared, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.records import KINDS, Giocata, Request, Status, Untold
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup, TreatmentSetup
from fato_desk.campaign.model.story_records import Absence, Faction, Memo, Place, Trama
from fato_desk.campaign.quests import clues, playing, prep
from fato_desk.campaign.rolls import correcting, rolling, wounds
from fato_desk.campaign.roster import (
    belongings,
    catalogue,
    characters,
    effects,
    experience,
    gauge_corrections,
    vitals,
)
from fato_desk.campaign.secrets import disguises, knowledge, untold
from fato_desk.campaign.story import chat_dice, chat_posts, chat_rolls, memos, posts, trame, world
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.table import absences, giocate, seating, turns
from fato_desk.exchange.chat import chat_log, table_paste
from fato_desk.exchange.handover import trama_file
from fato_desk.rules.abilities import Ability, Origine, PeSource
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic, Scope, Scores, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.effects import Duration, Effect, EffectKind
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.house import FIGURES
from fato_desk.rules.melee import Action, Move, OffHand
from fato_desk.rules.ranged import Hindrance
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.treatment import Treatment
from fato_desk.store.journal import Filter
from fato_desk.store.latest import MOST_LATEST
from fato_desk.wording import chat
from fato_desk.wording.item_lines import parse_many
from tests.game import Game

NAMES = ["Niccolò D'Abà", "<b>&amp;", "{name} %s", "=1+1", "李", "a\tb", ""]


def some_operation(game, luck):
    campaign, pick, count = game.campaign, luck.choice, luck.randint

    def any_of(kind):
        return pick([each.id for each in campaign.by_name(kind)] or ["gone"])

    def scores(low, high):
        return Scores(*(count(low, high) for _ in Characteristic))

    who, other, id = pick(campaign.at_table() or ["gone"]), any_of(Character), f"id{luck.random()}"
    several, name = [who, pick(campaign.at_table() or ["gone"])], pick(NAMES) + str(count(0, 9))
    a_memo = pick([each.id for each in memos.newest_first(campaign)] or ["gone"])
    scope = Scope((pick(list(Characteristic)),), (pick(list(Task)),))
    effect = Effect(
        id,
        name,
        pick(list(EffectKind)),
        scores(-2, 2),
        count(-2, 2),
        scope,
        pick(list(Duration)),
        count(1, 3),
    )
    ability = Ability(
        id, name, "x", 3, True, None, 1, scope, 1, 2, 3, 1, 0, False, 1, False, {Degree.FAILURE: name}
    )
    setup = pick(
        [
            CheckSetup(
                pick(list(Characteristic)),
                count(-5, 5),
                count(-2, 2),
                pick(list(Task)),
                any_of(Ability),
                purpose=name,
                secret=count(0, 1) == 1,
            ),
            MeleeSetup(Move.ATTACK, other, pick([None, 2]), (any_of(Action),), pick(list(OffHand))),
            TreatmentSetup(
                Characteristic.DESTREZZA,
                opponent=other,
                treatment=Treatment(actions=count(1, 2), heals="1d4"),
            ),
            ShotSetup(other, (pick(list(Hindrance)),), count(0, 30), -1, count(0, 3)),
        ]
    )
    owed = next((each.setup for each in campaign.requests(who)), setup)
    fixable = [
        each for each in game.file.journal.page(Filter(), 40) if gauge_corrections.is_correctable(each)
    ]
    rolled = [each for each in fixable if isinstance(each.event, Roll)]
    things = [(each.id, item.id) for each in campaign.by_name(Character) for item in each.items]
    speaker, clock = pick(["Ugo", "Dorrek", "Ilvara"]), f"21:{count(10, 59)}"
    pasted = f"{clock} {speaker} [Riva] Aspetta.\n{clock} {speaker} lancia 1d10: Risultato {count(1, 10)}"
    sure = [each for each in chat_dice.proposals(campaign, who, chat_posts.still_open(campaign)) if each.fits]
    field = pick(list(FIGURES))
    rule = count(*FIGURES[field].bounds) if FIGURES[field].bounds != (0, 1) else pick([True, False])
    choices = [
        (
            characters.create,
            Character(id, name, pick(list(Role)), name, scores(5, 11), "1d6", psionico=True),
            name,
        ),
        (characters.edit, other, pick(["resistenza", "vitalita", "need_to_hit", "energia"]), count(1, 12)),
        (characters.edit, other, "origine", any_of(Origine)),
        (characters.write_notes, other, name),
        (characters.duplicate, other, id),
        pick([(characters.set_archived, other, pick([True, False])), (characters.delete, other)]),
        (giocate.start, name, campaign.active_pgs()),
        pick([(giocate.pause,), (giocate.close,), (giocate.start_scontro,), (giocate.end_scontro,)]),
        *((giocate.resume, each.id, several) for each in campaign.giocate(Status.PAUSED)[:1]),
        (seating.add_copies, other, count(1, 2)),
        pick(
            [
                (seating.join, [other]),
                (seating.leave, [who]),
                (seating.move, several, count(0, 4)),
                (disguises.toggle_hidden, [who]),
            ]
        ),
        (turns.next_turn,),
        pick(
            [
                (disguises.give_cover, [who], pick(NAMES)),
                (posts.post, name, name, pick([Address(), Address((who,)), Address(voice=who)])),
                (posts.post_line, name, fixable[:1]),
                *((posts.flip_entry, each) for each in fixable[:2]),
            ]
        ),
        (
            table_paste.take,
            chat_log.read_text(pasted, "", is_pasted=True),
            game.file.journal.page(Filter(), 40),
        ),
        pick(
            [
                (chat_posts.name_speaker, "Ugo", other),
                (chat_posts.pass_over, "Ugo"),
                (absences.go, [who], pick(list(Absence))),
                (absences.come_back, [who]),
                *([(chat_rolls.enter_all, sure)] * 4 if sure else []),
            ]
        ),
        (untold.disclose, game.file.journal.page(Filter(), 40)),
        pick(
            [
                (memos.add, name),
                *(
                    (memos.delete, each.id)
                    for each in sorted(campaign.all(Memo), key=lambda memo: memo.written)[:1]
                ),
            ]
        ),
        pick([(turns.end_turno,), (turns.give_turn, [who]), (turns.toggle_acted, several)]),
        (vitals.change_gauge, several, pick(list(Gauge)), pick(["3", "2d6", "12"])),
        pick([(vitals.rest_party,), (vitals.correct_gauge, [who], pick(list(Gauge)), str(count(-10, 12)))]),
        *(
            (gauge_corrections.correct, game.file.journal.gauge_history, each, pick([None, who]), "4")
            for each in fixable[-1:]
        ),
        (effects.give_effect, several, replace(effect, vitalita_per_turn=pick(["", "-1d4", "+1"]))),
        (
            belongings.give,
            several,
            parse_many(pick(["Spada 1d6, 5 monete", "Elmo 2 (testa)", "Tè (cura 2, For +1)"])),
        ),
        *(
            pick(
                [
                    (belongings.use, *each),
                    (belongings.hand_over, *each, who),
                    (belongings.toggle_equipped, *each),
                ]
            )
            for each in things[-1:]
        ),
        *((wounds.settle, [each.id], "1d6", who) for each in campaign.owed_blows()[:1]),
        *(
            (
                correcting.correct,
                game.file.journal.gauge_history,
                each,
                correcting.as_entered(each.event)._replace(dice=str(count(1, 3)), opponent=who),
            )
            for each in rolled[:1]
        ),
        (rolling.request, pick([several, [who]]), setup),
        (rolling.roll, [who], owed),
        (rolling.take_actions, [who], [any_of(Action)]),
        (
            catalogue.save_entry,
            pick([effect, ability, Origine(id, name, scores(0, 1)), Action(id, name, sure_parries=2)]),
        ),
        *((catalogue.delete_entry, each) for each in campaign.by_name(pick([Ability, Origine, Effect]))[:1]),
        (catalogue.set_house_rule, field, rule),
        (prep.add, Quest(id, name, party=tuple(several), reward=3)),
        *(
            (prep.add, Scene(id, name, each.id, (Cast(other, 2, True),), fight_damage="1d4"))
            for each in prep.quests(campaign)[:1]
        ),
        *(
            operation
            for each in sorted(campaign.all(Scene), key=lambda scene: scene.id)[:1]
            for operation in (
                (
                    prep.add,
                    Prepared(
                        id,
                        name,
                        each.id,
                        task=Task.HIDING,
                        named=(who,),
                        outcomes=dict.fromkeys(
                            (When.FAILURE, When.GROUP_FAILURE), PreparedOutcome(name, "2", foes_first=True)
                        ),
                    ),
                ),
                pick(
                    [
                        (playing.play, each.id),
                        (prep.write, each, "text", name),
                        (prep.move, each, 1),
                        (prep.delete, each),
                    ]
                ),
            )
        ),
        pick(
            [
                (experience.enter_pe, other, 5, pick(list(PeSource)), name),
                (experience.record_training, other, "X", name, 6),
            ]
        ),
        (pick([experience.buy_ability, experience.give_ability]), other, any_of(Ability)),
        (world.add, pick([Trama(id, name, date.today()), Place(id, name, "Altro"), Faction(id, name)])),
        pick(
            [
                (world.edit, any_of(pick([Trama, Place, Faction])), pick(["name", "text"]), name),
                (world.delete, any_of(pick([Trama, Place]))),
                (trame.file_under, any_of(Trama), [each.id for each in campaign.all(Giocata)]),
                (characters.set_factions, other, [any_of(Faction)]),
                (knowledge.give_in_esito, a_memo, several),
                (knowledge.flip, a_memo, who, name),
                (clues.write_in_scene, pick(sorted(campaign.tables[Scene]) or ["gone"]), None, name),
            ]
        ),
        (trama_file.send, any_of(Trama), game.file.journal.of_giocata),
        (disguises.set_cover, other, pick([name, ""])),
    ]
    return pick(choices)


def assert_the_latest_entries_are_the_journals(game):
    latest, journal, giocata = game.file.latest, game.file.journal, game.campaign.live_id
    assert latest.since_last_post(giocata) == journal.since_last_post(giocata)
    assert latest.newest_first(giocata) == journal.page(Filter(giocata, routine=False), MOST_LATEST)


def assert_coherent(game):
    campaign = game.campaign
    assert len(campaign.giocate(Status.LIVE)) <= 1
    for giocata in campaign.giocate(Status.LIVE, Status.PAUSED):
        assert len(campaign.existing(Character, set(giocata.seats))) == len(giocata.seats)
        assert giocata.current is None or giocata.current in set(giocata.seats) - set(giocata.acted)
    for request in campaign.all(Request):
        assert 0 < len(campaign.existing(Character, request.waiting)) == len(request.waiting)
    assert chat.summary(campaign, ()).text
    assert all(campaign.find(Character, each.id) for each in campaign.all(Untold))
    assert_the_latest_entries_are_the_journals(game)


def assert_the_kept_sheets_are_fresh(game):
    fresh = game.campaign.snapshot()
    assert all(game.campaign.sheet(each.id) == fresh.sheet(each.id) for each in fresh.all(Character))


@pytest.mark.parametrize("seed", range(8))
def test_any_run_survives_reopening_and_undoes_exactly(tmp_path, seed):
    luck = random.Random(seed)
    game = Game.with_party(tmp_path / "run.fato")
    game.roll_die = lambda sides: luck.randint(1, sides)
    states, kinds_seen = [game.snapshot()], set()
    while len(states) < 150:
        try:
            step = game.do(*some_operation(game, luck), overrule=luck.random() < 0.7)
        except Refusal:
            assert game.snapshot() == states[-1]
            continue
        if step.entries:
            states.append(game.snapshot())
            kinds_seen |= {change.kind for change in step.changes}
            assert_coherent(game)
            assert_the_kept_sheets_are_fresh(game)
            if step.field or luck.random() < 0.1:  # reopening also keeps the next edit from amending this one
                game.reopen()
                assert game.snapshot() == states[-1]
                assert game.file.journal.between(step.entries[0].id, step.entries[-1].id) == list(
                    step.entries
                )
        else:
            assert not step.changes
    for expected in reversed(states[:-1]):
        game.file.undo()
        assert game.snapshot() == expected
        assert_the_latest_entries_are_the_journals(game)
        assert_the_kept_sheets_are_fresh(game)
    game.reopen()
    for expected in states[1:]:
        game.file.redo()
        assert game.snapshot() == expected
        assert_the_latest_entries_are_the_journals(game)
    assert game.file.redo() is None
    game.file.close()
    assert len(kinds_seen) >= len(KINDS) * 3 // 5
