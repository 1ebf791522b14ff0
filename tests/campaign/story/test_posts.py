"""What gathers under the Esito, its draft, and the notes."""

import pytest

from fato_desk.campaign.model import mentions
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import characters, gauge_corrections
from fato_desk.campaign.story import appearances, memos, posts
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.table import giocate
from fato_desk.exchange import reports
from fato_desk.exchange.document import as_plain
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause

KEY = CheckSetup(Characteristic.DESTREZZA, -2, purpose="the key")
ROLLED = (
    "Ilvara passes the Destrezza Test (the key): moderate success "
    "(Destrezza 7, CD −2, succeeds on 1–4, die 3, scarto 2)."
)


def prose(game, to=None):
    return posts.draft_of(game.campaign, posts.draft_id(game.campaign, Address.of(to))).text


def write(game, text, to=None):
    game.do(posts.write, posts.draft_id(game.campaign, Address.of(to)), text)


def test_a_request_gives_way_to_its_outcome_and_an_undone_roll_leaves(fight):
    fight.do(rolling.request, ["ilvara"], KEY, for_esito=True)
    fight.do(rolling.request, ["dorrek"], KEY)  # copied at once
    asked = ["Request: Ilvara, the key, Destrezza Test, CD −2: roll 1d10."]
    assert fight.untold() == asked
    fight.do(rolling.roll, ["ilvara"], KEY, [3])
    fight.hurt("ilvara", 1, Gauge.MOBILITA)
    assert fight.untold() == [ROLLED]
    fight.file.undo()
    fight.file.undo()
    assert fight.untold() == asked


def test_a_correction_changes_an_untold_wound_and_follows_a_told_one(fight):
    def correct(target, amount):
        latest = next(
            each for each in fight.file.journal.everything()[::-1] if gauge_corrections.is_correctable(each)
        )
        fight.do(gauge_corrections.correct, fight.file.journal.gauge_history, latest, target, amount)

    fight.hurt("ilvara", 7)
    correct("ilvara", "5")
    correct("dorrek", "4")
    assert fight.untold() == ["Dorrek takes 4 damage and is now at 14 PV of 18."]
    fight.post()
    correct("dorrek", "2")
    assert fight.untold() == ["Correction: Dorrek is now at 16 PV of 18."]
    fight.post()
    fight.hurt("ilvara", 1)
    correct(None, "0")
    assert fight.untold() == []


def test_a_line_copied_by_itself_counts_as_told_and_so_do_discarded_ones(fight):
    entry = fight.hurt("ilvara", 1)
    fight.hurt("dorrek", 1)
    fight.do(posts.post_line, "told", [entry])
    assert fight.untold() == ["Dorrek takes 1 point of damage and is now at 17 PV of 18."]
    fight.do(posts.discard_lines)
    assert fight.untold() == []
    assert fight.refused(posts.post, "", "") is Cause.NOTHING_TO_POST


def test_undoing_a_roll_leaves_the_prose_written_since_and_writing_leaves_redo(fight):
    fight.do(rolling.roll, ["ilvara"], KEY, [3])
    write(fight, "La chiave")
    fight.file.undo()
    write(fight, "La chiave cade")
    fight.reopen()
    assert (fight.untold(), prose(fight)) == ([], "La chiave cade")
    fight.file.redo()
    assert fight.untold() == [ROLLED]


def test_undoing_a_post_brings_it_back_before_what_was_written_since(fight):
    fight.do(rolling.roll, ["ilvara"], KEY, [3])
    write(fight, "Uno.")
    fight.post("Uno.")
    assert (fight.untold(), prose(fight)) == ([], "")
    write(fight, "Due.")
    fight.file.undo()
    assert (fight.untold(), prose(fight)) == ([ROLLED], "Uno.\nDue.")
    fight.file.redo()
    fight.reopen()
    assert (fight.untold(), prose(fight)) == ([], "Due.")


def test_each_giocata_and_whisper_has_its_own_draft_and_one_begun_before_is_carried_in(game):
    write(game, "Prima")
    game.start("A")
    first = game.campaign.live.id
    write(game, prose(game) + " e poi")
    write(game, "Psst", "ilvara")
    game.do(posts.post, "Psst", "Psst", Address(("ilvara",)))
    game.start("B")
    assert prose(game) == ""
    game.do(giocate.resume, first)
    assert (prose(game), prose(game, "ilvara")) == ("Prima e poi", "")


def test_a_note_names_people_by_whole_words_and_follows_a_new_name(fight):
    fight.do(characters.create, Character("ezio", "Ezio Neri"))
    fight.do(memos.add, "I selezionati cercano Ilvara", known_to=["dorrek"])
    fight.do(memos.add, "Ezio tace", public=True, is_thread=True)
    fight.do(characters.edit, "ilvara", "name", "Selva")

    def naming(campaign, character):
        return appearances.texts_naming(campaign, character.id)[0]

    def texts(find, who):
        return {each.text[:4] for each in find(fight.campaign, fight.campaign.get(Character, who))}

    assert (texts(naming, "ezio"), texts(naming, "ilvara")) == ({"Ezio"}, {"I se"})
    assert (texts(memos.known_to, "dorrek"), texts(memos.known_to, "ilvara")) == ({"Ezio", "I se"}, {"Ezio"})
    (thread,) = memos.open_threads(fight.campaign)
    fight.do(memos.edit, thread.id, is_thread=False)
    assert (memos.open_threads(fight.campaign), len(fight.campaign.all(Memo))) == ([], 2)


def text_in_the_pane(game):
    return posts.draft_of(game.campaign, posts.draft_id(game.campaign)).text


def write_here(game, text):
    game.do(posts.write, posts.draft_id(game.campaign), text)


def test_a_draft_follows_into_a_new_giocata_but_not_into_one_resumed_nor_from_one_closed(game):
    write_here(game, "prima")
    game.start()
    id = game.campaign.live.id
    assert text_in_the_pane(game) == "prima"
    write_here(game, "")
    game.do(giocate.pause)
    write_here(game, "in pausa")
    game.do(giocate.resume, id)
    assert text_in_the_pane(game) == ""
    game.do(giocate.pause)
    assert text_in_the_pane(game) == "in pausa"
    write_here(game, "")
    game.do(giocate.resume, id)
    write_here(game, "non inviato")
    game.do(giocate.close)
    assert text_in_the_pane(game) == "non inviato"
    game.start("Altra")
    assert text_in_the_pane(game) == ""


@pytest.mark.parametrize("before", ["", "Piove"])
def test_text_written_after_the_close_is_still_there_when_the_close_is_undone(game, before):
    game.start()
    write_here(game, before)
    game.do(giocate.close)
    write_here(game, "Piove forte.")
    game.file.undo()
    assert game.campaign.live and text_in_the_pane(game) == "Piove forte."
    write_here(game, "Spiove.")
    game.do(giocate.close)
    assert text_in_the_pane(game) == "Spiove."


def test_a_roll_that_was_unticked_stays_out_of_the_resocontos_dice(game):
    game.start()
    for purpose in ("taciuto", "detto"):
        game.do(rolling.roll, ["dorrek"], CheckSetup(Characteristic.FORZA, 0, purpose=purpose), (3,))
    journal, giocata = game.file.journal, game.campaign.live
    first = journal.since_last_post(giocata.id)[-2]
    game.do(posts.flip_entry, first)
    game.do(posts.post, "Piove.", "Piove.")
    text = as_plain(
        reports.resoconto(game.campaign, giocata, journal.of_giocata(giocata.id), [], dice=True).blocks
    )
    assert ("detto" in text, "taciuto" in text) == (True, False)


def test_any_word_of_a_name_finds_it_unless_it_is_shared_or_in_lower_case():
    names = [("valdo", "Conte Valdo"), ("lupo", "Lupo Grigio"), ("altro", "Lupo Nero")]
    found = mentions.find("Valdo e il lupo sotto un cielo grigio, poi Grigio.", names)
    assert [(each.id, each.start) for each in found] == [("valdo", 0), ("lupo", 43)]
