from fato_desk.campaign.table import giocate


def test_the_entries_kept_for_one_giocata_take_in_none_of_another(fight):
    first, latest = fight.campaign.live.id, fight.file.latest
    latest.since_last_post(first)
    fight.do(giocate.pause)
    fight.start("Rupe", ["dorrek"])
    fight.hurt("dorrek", 2)
    assert {each.giocata for each in latest.since_last_post(first)} - {None} == {first}
