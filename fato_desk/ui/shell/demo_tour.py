"""What to try in the demo. Each line goes there and sets it up."""

from functools import partial

from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene
from fato_desk.campaign.model.records import PostDraft
from fato_desk.campaign.model.setups import CheckToLoad
from fato_desk.campaign.rolls import suggestions
from fato_desk.campaign.story import posts
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import Destination, ToCharacters, ToJournal, ToPrep, ToTable, ToTrame
from fato_desk.ui.widgets.buttons import MenuItem, key_name
from fato_desk.wording.language import _


def things_to_try(desk: Desk) -> list[MenuItem]:
    """Whatever has been deleted meanwhile is left out."""
    campaign = desk.campaign

    def go(destination: Destination, hint: str) -> None:
        desk.go_to(destination)
        desk.said.emit(hint)

    def line(text: str, destination: Destination, hint: str) -> MenuItem:
        return text, partial(go, destination, hint)

    items: list[MenuItem] = []
    if "dorrek" in campaign.at_table():
        roller, attack = suggestions.usual_move(campaign, "dorrek", ranged=False)
        hint = _("T rolls it, and I takes the player's dice. The damage follows by itself.")
        items.append(line(_("Settle an attack"), ToTable(check=CheckToLoad((roller,), attack)), hint))
        medic, treatment = suggestions.tending(campaign, "dorrek")
        hint = _("Choose who tends whom, and for what. T rolls the medical action.")
        items.append(line(_("Tend a wound"), ToTable(check=CheckToLoad((medic,), treatment)), hint))
    if campaign.live and (swim := campaign.find(Prepared, "swim")):
        hint = _("The scene's Test is loaded for the whole party: T rolls it, and Q asks for it.")
        items.append(line(_("Play a prepared Test"), ToTable(check=swim), hint))
    hint = _("{key} copies your text with the ticked lines, ready for the chat.", key=key_name("Ctrl+Return"))
    items += [line(_("Write the Esito"), ToTable(draft=PostDraft(posts.draft_id(campaign))), hint), None]
    if campaign.find(Scene, "agguato"):
        hint = _("Click a bar to change how many they are, and the forecast follows.")
        items.append(line(_("See how deadly a fight is"), ToPrep("agguato", forecast=True), hint))
    if campaign.find(Quest, "passo"):
        hint = _("Wounds carry from scene to scene. The map shows how often each way is taken.")
        items.append(line(_("Forecast a whole quest"), ToPrep("passo", forecast=True), hint))
    story = ToJournal(entry=desk.journal.last_id())
    return [
        *items,
        None,
        line(
            _("See who knows what"), ToTrame("sale"), _("A trama fills itself from your giocate and notes.")
        ),
        line(_("Open a sheet"), ToCharacters("ilvara"), _("Every field is edited where it stands.")),
        line(_("Read the evening's story"), story, _("Any roll or wound can be corrected from here.")),
        None,
        (
            _("The demo starts afresh each time"),
            partial(
                desk.said.emit,
                _("The demo keeps nothing. For real play, make a new campaign from the menu."),
            ),
        ),
    ]
