"""Refusals as sentences."""

from enum import StrEnum

from fato_desk.rules.character import Gender
from fato_desk.rules.gauges import Health
from fato_desk.rules.refusal import Cause, Refusal, Rule
from fato_desk.wording.figures import number
from fato_desk.wording.language import N_, _
from fato_desk.wording.terms import condition, field_name, term

SENTENCES: dict[Cause | Rule, str] = {
    Cause.NAME_EMPTY: N_("The name cannot be empty."),
    Cause.NAME_TOO_LONG: N_("A name has {limit} characters at most."),
    Cause.NAME_TAKEN: N_("The name “{name}” is already taken."),
    Cause.OUT_OF_RANGE: N_("{field} runs from {low} to {high}: {value} is outside that."),
    Cause.NOT_A_NUMBER: N_("“{text}” is not a whole number."),
    Cause.BAD_AMOUNT: N_("“{text}” is not an amount. Type a number, or dice such as 1d6+2 or 1d6+FOR."),
    Cause.AMOUNT_TOO_BIG: N_("That is too much: {dice} dice of {sides} sides, plus {largest}, at most."),
    Cause.AMOUNT_NEEDS_ATTACKER: N_(
        "{text} needs to know who strikes. Give the attacker the turn, or type the score as a number."
    ),
    Cause.BAD_DIE: N_("“{text}” is not a face of a d10: type a number from 1 to 10."),
    Cause.DICE_COUNT: N_("Dice needed for this roll: {needed}. Dice typed: {given}."),
    Cause.GROUP_DICE_COUNT: N_(
        "{needed} rows are selected. Type a die for each, in order, or select only the one who rolled."
    ),
    Cause.ROLL_OF_ANOTHER_GIOCATA: N_("A roll can be corrected only while its giocata is under way."),
    Cause.ROLLER_FIRST: N_("This is the other half of an opposed roll. Enter the dice of {name} first."),
    Cause.NEEDS_SIGN: N_("“{text}” needs a sign: − takes points away at each turn, and + gives them."),
    Cause.TOO_MANY_SUCCESSES: N_(
        "{given} successes cannot come from {needed} dice. Type every face, or how many succeeded."
    ),
    Cause.NOT_CARRIED: N_("{name} has {owned} of “{item}”, not {wanted}."),
    Cause.WHICH_ITEM: N_(
        "{name} has more than one kind of “{item}”. Add its figures, or pick it in the list."
    ),
    Cause.NO_SUCH_FIGURES: N_("{name} has “{item}”, but not with those figures."),
    Cause.BAD_ITEM: N_("“{text}” is not understood in an item. Try Spada 1d6+2, Corpetto 2 or 3 torce."),
    Cause.NOBODY_SELECTED: N_("Select someone at the table first."),
    Cause.ONE_AT_A_TIME: N_("Select one row only for this."),
    Cause.NO_PATIENT: N_("Choose who is being tended."),
    Cause.NOTHING_TO_TREAT: N_("{name} no longer has the effect that this treatment was for."),
    Cause.GONE: N_("That is no longer in the campaign."),
    Cause.NO_GIOCATA: N_("No giocata is under way. Start or resume one first."),
    Cause.NOBODY_CAN_ACT: N_("Nobody at the table can act."),
    Cause.NOBODY_TO_ADD: N_("Nobody of that name can join. For copies of a PNG, put a number before it."),
    Cause.ALREADY_SEATED: N_("{name} is already in the giocata."),
    Cause.ONLY_PNG: N_("{name} is a PG, and this is for PNGs only."),
    Cause.ONLY_PG: N_("{name} is a PNG, and only PGs have PE."),
    Cause.COPY_STAYS_PNG: N_("{name} is a copy made for one giocata. Duplicate it to make a PG of it."),
    Cause.NOT_PSIONICO: N_("{name} is not a Psionico, and has no Energia Psionica."),
    Cause.HIDDEN: N_("That is not for the players: they cannot see {name}."),
    Cause.SECRET: N_("That roll is secret. Reveal it first."),
    Cause.DICE_UNUSED: N_(
        "You have not used the dice of {names}. After this Esito they are among the answered posts."
    ),
    Cause.GIVES_AWAY: N_("Not copied yet. {warning}"),
    Cause.FILE_GIVES_AWAY: N_("Not saved yet. {warning}"),
    Cause.NOT_SECRET: N_("That is no secret."),
    Cause.SECRET_GROUP: N_("A secret roll is asked for in a whisper, so select one PG only."),
    Cause.NOTHING_TO_POST: N_("The Esito is empty. Write something, or tick a line."),
    Cause.NOTE_EMPTY: N_("A note needs some text."),
    Cause.NOTHING_TO_COPY: N_("There is no result to copy yet."),
    Cause.NOT_CORRECTABLE: N_("Only rolls, damage, healing and points spent or given back can be corrected."),
    Cause.NO_ACTIONS: N_("Pick an action first."),
    Cause.ALREADY_OWNED: N_("{name} already has {ability}."),
    Cause.OWN_TEACHER: N_("{name} cannot be both pupil and teacher."),
    Cause.NO_TEACHER: N_("A training needs the teacher's name."),
    Cause.NO_PE: N_("Type how many PE: more than 0 to give, less to take away."),
    Cause.NOBODY_STRIKES: N_("Nobody strikes here, so {text} has no score to add. Use dice and numbers."),
    Cause.NEVER_ABOVE_ZERO: N_("{text} would do nothing. Write it with no minus, as damage or as a healing."),
    Cause.WOUNDS_AND_HEALS: N_("One outcome either wounds or heals. Empty the other field first."),
    Cause.NOBODY_TAKES_IT: N_("There is no PG who can take this Test."),
    Cause.NOBODY_TO_WEIGH: N_(
        "There is nobody to work the odds out for. Choose characters, or type their figures."
    ),
    Cause.TEXT_TOO_LONG: N_("A text has {limit} characters at most, and this one would have {length}."),
    Cause.NO_TEXT: N_("This scene has no text for the players."),
    Cause.FORECAST_TOO_BIG: N_("{text} is too much to forecast: {dice} dice of {sides} sides at most."),
    Cause.ENDLESS_DUEL: N_("Neither can wound the other, so this duel never ends."),
    Cause.NO_DAMAGE: N_("The forecast needs a damage formula, such as 1d6+1, for {names}."),
    Cause.NO_FOES: N_("There is nobody to fight. Add some foes."),
    Cause.NO_PARTY: N_("There is nobody in the party yet."),
    Cause.BLOW_OWED: N_("Some damage is still owed."),
    Cause.TOO_MANY_COMBATANTS: N_("A forecast takes {limit} combatants at most, and this has {count}."),
    Cause.TOO_MANY_CONDITIONS: N_("{name} can come to bear too many combinations of effects to forecast."),
    Cause.NOBODY_CALLED: N_("Nobody in the campaign is called “{name}”."),
    Cause.NO_ACTION_CALLED: N_("No combat action is called “{name}”."),
    Cause.NO_QUEST_CALLED: N_("No quest is called “{name}”."),
    Cause.NO_SCENES: N_("“{name}” has no scenes yet."),
    Cause.CD_UNCLEAR: N_("The CD in “{text}” is not clear. Write one Test, as in “Saltare, Destrezza -2”."),
    Cause.TRAMA_NEEDS_THE_WINDOW: N_(
        "{file} is a trama. Take it in from the Trame page, which shows what will change."
    ),
    Cause.NO_CHARACTERISTIC: N_(
        "“{text}” names nothing to roll on. Add Forza, Destrezza, Resistenza, Mira, Percezione, Intuizione, "
        "a common Test or an active ability."
    ),
    Cause.BAD_EFFECT: N_(
        "“{text}” is no effect. Name one of the catalogue, or try Stordito (Des -2, 2 turni)."
    ),
    Cause.NO_WAY_YET: N_("A Test or the fight is still to be decided. Alt and its number takes any exit."),
    Cause.WEAPON_NEEDS_DAMAGE: N_(
        "{name} fights with “{item}”, which needs a damage. Esc brings the old one back."
    ),
    Cause.FIGHT_IS_OVER: N_("One side is down or has fled, so there is nothing left to forecast."),
    Cause.NOT_A_QUEST: N_("{file} is not a quest exported by Fato Desk, or is damaged ({detail})."),
    Cause.EMPTY_DOCUMENT: N_("{file} holds no text."),
    Cause.NOT_A_DOCUMENT: N_("{file} is damaged, or is not a Word document."),
    Cause.OTHER_DOCUMENT: N_("{file} is a kind of document that cannot be read here. Save it as .docx."),
    Cause.NOT_IN_THE_CAMPAIGN: N_("This campaign has nothing called “{name}”."),
    Cause.NOT_AN_ASSUMPTION: N_("It is none of the forecast's assumptions."),
    Cause.NO_TEST_ABOVE: N_("No Test that it could belong to stands above it."),
    Cause.NO_EXIT_ABOVE: N_("No exit stands above it."),
    Cause.NO_SHEET_ABOVE: N_("No PNG's sheet stands above it."),
    Cause.SAID_TWICE: N_("An earlier line already says that, and there can be only one."),
    Cause.STANDS_ALONE: N_("“{name}” stands alone on its line."),
    Cause.NO_SUCH_SCENE: N_("No single scene is called “{name}”."),
    Cause.NOT_A_TRAMA: N_("{file} is not a trama from Fato Desk, or is damaged ({detail})."),
    Cause.CHOICE_MISSING: N_("Both of you changed “{name}”. Choose which to keep."),
    Cause.NOT_TEXT: N_("{file} is not a text file."),
    Cause.FILE_TOO_BIG: N_("{file} is over the limit of {limit} MB."),
    Cause.TOO_MANY_ROWS: N_("{file} goes past the limit of {limit} rows."),
    Cause.NOT_A_SPREADSHEET: N_("{file} is damaged, or is not a spreadsheet. Save it as XLSX, ODS or CSV."),
    Cause.OPEN_QUOTE: N_("Row {row} opens quotation marks and never closes them."),
    Cause.NO_HEADER: N_("{file} has no headers or labels, such as Nome and the six primaries."),
    Cause.NO_ROWS: N_("There is nothing under the headers."),
    Cause.NO_TOTALS: N_("The scores are given as Base and Bonus. Add their Totale, which is what is read."),
    Cause.WHICH_COLUMN: N_(
        "More than one column could be {column}: {columns}. "
        "Leave one of them in the sheet, or import it in the window, which asks."
    ),
    Cause.COLUMN_MISSING: N_("Missing columns: {columns}."),
    Cause.NEW_WITHOUT_COLUMNS: N_(
        "Missing columns: {columns}. “{name}” is new, and so needs all six primaries."
    ),
    Cause.ERROR_IN_CELL: N_("Its formula gives the error {text}."),
    Cause.FAR_CELL: N_(
        "{file} reaches row {row} and column {column}. Delete the cell that lies far from the rest."
    ),
    Cause.HAS_PASSWORD: N_("{file} has a password. Save a copy without one."),
    Cause.BAD_CELL: N_("{where}: {cause}"),
    Cause.ROW_TOO_LONG: N_("Row {row} has more cells than the headers. A decimal comma may have split one."),
    Cause.EMPTY_CELL: N_("The cell is empty."),
    Cause.NAME_TWICE: N_("{name} is in {where} too."),
    Cause.DATE_IN_CELL: N_(
        "The spreadsheet turned this into the date {text}. Write a number, or “12 su 16”."
    ),
    Cause.NOT_ONE_OF: N_("“{text}” is not one of: {expected}."),
    Cause.CELL_TOO_LONG: N_("A text of {name} is too long for an XLSX cell. Export to CSV instead."),
    Cause.UNKNOWN_SUFFIX: N_("{file} must end in one of: {expected}."),
    Cause.NOT_A_LOG: N_("{file} holds no chat messages. They look like “21:30 Name: text”."),
    Cause.TOO_MANY_LINES: N_("That is {count} lines of chat, and the limit is {limit}. Nothing was kept."),
    Cause.NOT_ON_THE_ROSTER: N_("“{name}” is not the name of one character. Mend it, or take it out."),
    Cause.ABSENT: N_("{name} is out of the scene. Click the end of its row to bring it back."),
    Cause.NO_ABILITY: N_("A training needs the ability's name."),
    Cause.ALREADY_PAID: N_("Those actions are in the ledger already."),
    Cause.NOT_A_CAMPAIGN_EXPORT: N_(
        "{file} is not a campaign exported by Fato Desk, or is damaged ({detail})."
    ),
    Cause.FILE_MISSING: N_("{file} was not found. It may have been moved, renamed or deleted."),
    Cause.FILE_EXISTS: N_("{file} already exists. Choose another name."),
    Cause.SAME_FILE: N_("{file} is the open campaign itself. Give the copy another name."),
    Cause.FILE_NOT_OURS: N_("{file} is not a Fato Desk campaign."),
    Cause.FILE_DAMAGED: N_("{file} is damaged, and was left as it is."),
    Cause.SQLITE_LACKS: N_(
        "This computer's SQLite, {version}, could not do what was asked ({detail}). "
        "{file} was left as it is. Use the installer, or a Python with a newer SQLite."
    ),
    Cause.FILE_NEWER: N_("{file} comes from a newer Fato Desk ({detail}). Update to open it."),
    Cause.FILE_READ_ONLY: N_(
        "{file} or its folder is read-only. Allow writing, or work on a copy elsewhere."
    ),
    Cause.FILE_IN_USE: N_("{file} is in use by another window or program. Close it there first."),
    Cause.FILE_REPLACED: N_("{file} was moved, deleted or changed by another program while it was open."),
    Cause.DISK_FULL: N_("The disk that holds {file} is full."),
    Cause.DISK_ERROR: N_("{file} could not be read or written ({detail})."),
    Rule.NOT_ENOUGH_PM: N_("{name} has {pm} PM, and cannot afford an action that costs {cost}."),
    Rule.HEALING_THE_DEAD: N_("{name} is morto, and the dead cannot be healed."),
    Rule.CANNOT_ACT: N_("{name} is {health}, and cannot act."),
    Rule.NO_DODGING: N_("After {action} {name} cannot dodge."),
    Rule.ABILITY_NOT_OWNED: N_("{name} does not have {ability}."),
    Rule.ONE_ABILITY_PER_TURNO: N_("{name} has already used an ability, and only one is allowed each turno."),
    Rule.NO_USES_LEFT: N_("{name} has no use of {ability} left: it allows {uses} per giocata."),
    Rule.TRAINING_TOO_SHORT: N_("A training takes at least {least} turni, and this one had {turni}."),
    Rule.TEACHER_LACKS_ABILITY: N_("{name} does not have {ability}, and so cannot teach it."),
    Rule.NOT_ENOUGH_PE: N_("{ability} costs {cost} PE, and {name} has {balance}."),
    Rule.ONE_TREATMENT_PER_TURNO: N_("{name} has already taken a medical action in this turno."),
    Rule.NOT_TRAINED: N_("{name} has not had a training in {ability}."),
    Rule.NO_AMMUNITION: N_("{name} has no “{item}” left to shoot."),
    Rule.CLUE_UNKNOWN: N_("That way needs a clue that nobody here knows: “{text}”."),
    Rule.LOOT_ALREADY_GIVEN: N_("This loot has already been handed out, in “{name}”."),
}

RULE_NAMES = {
    Rule.NOT_ENOUGH_PM: N_("not enough PM"),
    Rule.HEALING_THE_DEAD: N_("healing the dead"),
    Rule.CANNOT_ACT: N_("could not act"),
    Rule.NO_DODGING: N_("could not dodge"),
    Rule.ABILITY_NOT_OWNED: N_("ability not owned"),
    Rule.ONE_ABILITY_PER_TURNO: N_("second ability in a turno"),
    Rule.NO_USES_LEFT: N_("no uses left"),
    Rule.TRAINING_TOO_SHORT: N_("too few turni"),
    Rule.TEACHER_LACKS_ABILITY: N_("teacher without the ability"),
    Rule.NOT_ENOUGH_PE: N_("not enough PE"),
    Rule.ONE_TREATMENT_PER_TURNO: N_("second medical action in a turno"),
    Rule.NOT_TRAINED: N_("no training"),
    Rule.NO_AMMUNITION: N_("no ammunition"),
    Rule.CLUE_UNKNOWN: N_("a way taken without its clue"),
    Rule.LOOT_ALREADY_GIVEN: N_("loot handed out again"),
}


def _worded(name: str, fact: object) -> object:
    if name == "field":
        return field_name(str(fact))
    if isinstance(fact, Refusal):
        return explain(fact)
    if isinstance(fact, StrEnum):
        return term(fact)
    return number(fact) if isinstance(fact, int) else fact


def explain(refusal: Refusal) -> str:
    """Return one sentence, and one more for each further rule that the same move breaks."""
    facts = {name: _worded(name, fact) for name, fact in refusal.facts.items()}
    if isinstance(health := refusal.facts.get("health"), Health):
        gender = refusal.facts["gender"]
        facts["health"] = condition(health, gender if isinstance(gender, Gender) else None)
    return " ".join([_(SENTENCES[refusal.code], **facts), *map(explain, refusal.others)])
