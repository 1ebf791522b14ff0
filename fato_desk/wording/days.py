"""Days as people say them."""

from datetime import date

from fato_desk.wording.language import _, ngettext


def short(day: date) -> str:
    """The year is left out while it is this one."""
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    return f"{day.day} {month}" + ("" if day.year == date.today().year else f" {day.year}")


def ago(day: date) -> str:
    if (count := (date.today() - day).days) <= 1:
        return _("yesterday") if count == 1 else _("today")
    return ngettext("{n} day ago", "{n} days ago", count)


def deadline(day: date) -> str:
    if (left := (day - date.today()).days) < 0:
        return ngettext("{n} day overdue", "{n} days overdue", -left)
    return (_("due today"), _("due tomorrow"))[left] if left < 2 else _("due on {day}", day=short(day))
