from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.setups import DODGING
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import giocate, seating


def test_closing_one_giocata_leaves_the_requests_of_a_paused_one(fight):
    paused = fight.campaign.live.id
    fight.do(rolling.request, ["ilvara"], DODGING)
    fight.do(giocate.pause)
    fight.start("Rupe", ["dorrek"])
    fight.do(giocate.close)
    fight.do(giocate.resume, paused)
    assert [each.setup for each in fight.campaign.requests("ilvara")] == [DODGING]


def test_the_turn_of_one_who_leaves_passes_over_whoever_is_down(fight):
    fight.hurt("ilvara", 16)
    fight.do(seating.leave, ["dorrek"])
    assert fight.campaign.live.current == "teodrin"


def test_a_deleted_character_loses_its_seat_in_a_paused_giocata(fight):
    paused = fight.campaign.live.id
    fight.do(giocate.pause)
    fight.do(characters.delete, "ilvara")
    assert fight.campaign.get(Giocata, paused).seats == ("dorrek", "teodrin")
