"""The words that someone might search for, who does not know what a command is called."""

from fato_desk.wording.language import N_, _

_BY_COMMAND = {
    N_("Guide"): N_("help manual instructions how to"),
    N_("Keys"): N_("help shortcuts keyboard"),
    N_("Add foes or other characters…"): N_("enemies monsters opponents summon"),
    N_("Add PNGs"): N_("foes enemies monsters"),
    N_("New PNG"): N_("create a foe enemies monsters NPC"),
    N_("New PG"): N_("create a character player hero"),
    N_("Add an ability…"): N_("buy learn skill"),
    N_("Items…"): N_("inventory equipment weapons sword armour potion money coins give"),
    N_("Effect…"): N_("poison condition status stunned"),
    N_("Damage"): N_("wound hurt life hit points"),
    N_("Heal"): N_("cure recover life hit points"),
    N_("Rest the party"): N_("sleep night recover"),
    N_("Start the Scontro"): N_("fight combat battle"),
    N_("End the Scontro"): N_("fight combat battle stop"),
    N_("New giocata…"): N_("start begin session evening"),
    N_("Close the giocata and give PE…"): N_("finish end session experience reward points"),
    N_("Roll"): N_("throw dice die"),
    N_("Paste the chat"): N_("log posts actions players dice"),
    N_("Is away, or has lost the connection"): N_("absent offline disconnected crash"),
    N_("Has fled"): N_("flee escape runs off"),
    N_("Undo"): N_("mistake wrong go back"),
    N_("Resoconto…"): N_("report summary recap"),
    N_("Preferences…"): N_("settings options language theme larger text"),
    N_("Backups…"): N_("save restore recover lost"),
    N_("New trama"): N_("story plot arc campaign"),
    N_("Import a document or a quest…"): N_("open Word docx Markdown text file"),
    N_("Hand it to another Fato…"): N_("export send share pass on"),
    N_("New place"): N_("town village location inn"),
    N_("New faction"): N_("guild clan order group"),
    N_("What is due, and PE to report"): N_("overdue deadline unreported gestione threads"),
    N_("Take out of the giocata"): N_("remove delete row"),
}


def by_command() -> dict[str, str]:
    return {_(command): _(words) for command, words in _BY_COMMAND.items()}
