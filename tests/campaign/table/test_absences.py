"""Who is away, has fled or is captured, and who is awaited."""

import pytest

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.setups import MeleeSetup
from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.story import chat_posts, waiting
from fato_desk.campaign.table import absences, giocate, sides, turns
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause
from fato_desk.wording import chat
from tests.chat_lines import at


@pytest.mark.parametrize("absence", Absence)
def test_one_who_is_absent_is_out_of_the_turn_and_of_its_side_until_it_is_back(fight, absence):
    fight.do(absences.go, ["dorrek"], absence)
    assert (fight.campaign.live.current, "Dorrek" in fight.seated()) == ("ilvara", True)
    assert [each.id for each in sides.seated(fight.campaign, Allegiance.PARTY)] == ["ilvara", "teodrin"]
    assert fight.refused(turns.give_turn, ["dorrek"]) is Cause.ABSENT
    fight.do(turns.end_turno)
    assert chat.summary(fight.campaign, ()).text.endswith("| Ilvara acts next")
    fight.do(absences.come_back, ["dorrek"])
    assert "dorrek" in turns.yet_to_act(fight.campaign)


@pytest.mark.parametrize(("absence", "still_owed"), [(Absence.AWAY, 1), (Absence.FLED, 0)])
def test_a_lost_connection_keeps_a_roll_waiting_and_flight_does_not(fight, absence, still_owed):
    fight.do(rolling.request, ["dorrek"], MeleeSetup(Move.PARRY, "brigante", 2))
    fight.do(absences.go, ["dorrek"], absence)
    assert len(fight.campaign.requests("dorrek")) == still_owed


def test_the_resoconto_says_who_was_captured_and_leaves_out_who_never_played(fight):
    id = fight.campaign.live.id
    fight.paste(f"{at()} Dorrek [Riva] Si arrende.")
    fight.hurt("ilvara", 1)
    fight.do(absences.go, ["dorrek", "ilvara"], Absence.CAPTURED)
    fight.do(absences.come_back, ["ilvara"])
    fight.do(giocate.close)
    report = fight.resoconto(id)
    assert ("PG: Dorrek and Ilvara\n" in report, "Teodrin" in report) == (True, False)
    assert report.partition("Consequences\n")[2] == "- Ilvara: Vitalità 15/16\n- Dorrek: captive\n"


def test_players_are_awaited_from_the_last_action_and_whoever_posted_is_not(fight):
    fight.post("Piove.")
    (post,) = fight.paste(f"{at(2)} Ilvara [Riva] Entra.").new
    players = waiting.of_players(fight.campaign, chat_posts.still_open(fight.campaign))
    assert players["ilvara"] == (post.said.clock, None)
    assert players["dorrek"] == players["teodrin"] == (None, post.written)
