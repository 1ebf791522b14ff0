"""Every layer refuses in the same way, by raising a `Refusal`."""

from collections.abc import Sequence
from enum import StrEnum, auto


class Cause(StrEnum):
    """A cause is invalid input, or a file that cannot be used. It can never be overruled."""

    NAME_EMPTY = auto()
    NAME_TOO_LONG = auto()
    NAME_TAKEN = auto()
    OUT_OF_RANGE = auto()
    NOT_A_NUMBER = auto()
    BAD_AMOUNT = auto()
    AMOUNT_TOO_BIG = auto()
    AMOUNT_NEEDS_ATTACKER = auto()
    BAD_DIE = auto()
    DICE_COUNT = auto()
    GROUP_DICE_COUNT = auto()
    NOBODY_SELECTED = auto()
    ONE_AT_A_TIME = auto()
    GONE = auto()
    NO_GIOCATA = auto()
    NOBODY_CAN_ACT = auto()
    NOBODY_TO_ADD = auto()
    ALREADY_SEATED = auto()
    ONLY_PNG = auto()
    ONLY_PG = auto()
    COPY_STAYS_PNG = auto()
    NOT_PSIONICO = auto()
    HIDDEN = auto()
    SECRET = auto()
    NOT_SECRET = auto()
    GIVES_AWAY = auto()
    DICE_UNUSED = auto()
    SECRET_GROUP = auto()
    NOTHING_TO_POST = auto()
    NOTE_EMPTY = auto()
    NOTHING_TO_COPY = auto()
    NOT_CORRECTABLE = auto()
    ROLL_OF_ANOTHER_GIOCATA = auto()
    ROLLER_FIRST = auto()
    NEEDS_SIGN = auto()
    TOO_MANY_SUCCESSES = auto()
    NOT_CARRIED = auto()
    WHICH_ITEM = auto()
    NO_SUCH_FIGURES = auto()
    BAD_ITEM = auto()
    NO_ACTIONS = auto()
    NO_PATIENT = auto()
    NOTHING_TO_TREAT = auto()
    ALREADY_OWNED = auto()
    OWN_TEACHER = auto()
    NO_TEACHER = auto()
    NO_ABILITY = auto()
    NO_PE = auto()
    NOBODY_STRIKES = auto()
    NEVER_ABOVE_ZERO = auto()
    WOUNDS_AND_HEALS = auto()
    NOBODY_TAKES_IT = auto()
    NOBODY_TO_WEIGH = auto()
    NO_TEXT = auto()
    TEXT_TOO_LONG = auto()
    FORECAST_TOO_BIG = auto()
    ENDLESS_DUEL = auto()
    NO_DAMAGE = auto()
    NO_FOES = auto()
    NO_PARTY = auto()
    BLOW_OWED = auto()
    TOO_MANY_COMBATANTS = auto()
    TOO_MANY_CONDITIONS = auto()
    NOBODY_CALLED = auto()
    NO_ACTION_CALLED = auto()
    NO_QUEST_CALLED = auto()
    NO_SCENES = auto()
    NO_CHARACTERISTIC = auto()
    BAD_EFFECT = auto()
    NO_WAY_YET = auto()
    WEAPON_NEEDS_DAMAGE = auto()
    FIGHT_IS_OVER = auto()
    NOT_A_QUEST = auto()
    NOT_TEXT = auto()
    FILE_TOO_BIG = auto()
    TOO_MANY_ROWS = auto()
    NOT_A_SPREADSHEET = auto()
    OPEN_QUOTE = auto()
    NO_HEADER = auto()
    NO_ROWS = auto()
    COLUMN_TWICE = auto()
    COLUMN_MISSING = auto()
    NEW_WITHOUT_COLUMNS = auto()
    ERROR_IN_CELL = auto()
    FAR_CELL = auto()
    HAS_PASSWORD = auto()
    BAD_CELL = auto()
    ROW_TOO_LONG = auto()
    EMPTY_CELL = auto()
    NAME_TWICE = auto()
    DATE_IN_CELL = auto()
    NOT_ONE_OF = auto()
    CELL_TOO_LONG = auto()
    UNKNOWN_SUFFIX = auto()
    NOT_A_LOG = auto()
    TOO_MANY_LINES = auto()
    ABSENT = auto()
    NOT_ON_THE_ROSTER = auto()

    ALREADY_PAID = auto()
    NOT_A_CAMPAIGN_EXPORT = auto()
    FILE_MISSING = auto()
    FILE_EXISTS = auto()
    SAME_FILE = auto()
    FILE_NOT_OURS = auto()
    FILE_DAMAGED = auto()
    FILE_NEWER = auto()
    FILE_READ_ONLY = auto()
    FILE_IN_USE = auto()
    FILE_REPLACED = auto()
    DISK_FULL = auto()
    DISK_ERROR = auto()


class Rule(StrEnum):
    """These rules of the game forbid a move. The Fato may overrule them."""

    NOT_ENOUGH_PM = auto()
    HEALING_THE_DEAD = auto()
    CANNOT_ACT = auto()
    NO_DODGING = auto()
    ABILITY_NOT_OWNED = auto()
    ONE_ABILITY_PER_TURNO = auto()
    NO_USES_LEFT = auto()
    TRAINING_TOO_SHORT = auto()
    TEACHER_LACKS_ABILITY = auto()
    NOT_ENOUGH_PE = auto()
    NOT_TRAINED = auto()
    ONE_TREATMENT_PER_TURNO = auto()
    NO_AMMUNITION = auto()
    LOOT_ALREADY_GIVEN = auto()
    CLUE_UNKNOWN = auto()


class Refusal(Exception):
    """A refusal holds a code and its facts, which `wording` turns into a sentence."""

    def __init__(self, code: Cause | Rule, /, **facts: "str | int | Refusal") -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
        self.others: Sequence[Refusal] = ()

    @staticmethod
    def together(refusals: Sequence["Refusal"]) -> "Refusal":
        first, *others = refusals
        first.others = others
        return first


def require_range(field: str, value: int, bounds: tuple[int, int]) -> None:
    low, high = bounds
    if not low <= value <= high:
        raise Refusal(Cause.OUT_OF_RANGE, field=field, value=value, low=low, high=high)
