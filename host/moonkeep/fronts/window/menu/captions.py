"""A slot in words."""

from datetime import date

from moonkeep.core.words import mark, tr
from moonkeep_db import Slot

MONTHS = (
    mark("Jan"), mark("Feb"), mark("Mar"), mark("Apr"), mark("May"), mark("Jun"),
    mark("Jul"), mark("Aug"), mark("Sep"), mark("Oct"), mark("Nov"), mark("Dec"),
)  # fmt: skip
_BADGES = {"auto": mark("Auto"), "quick": mark("Quick")}
_NAMED = {
    "auto": mark("The autosave “{title}” ({when}, {time} played)"),
    "quick": mark("The quicksave “{title}” ({when}, {time} played)"),
    "manual": mark("The save “{title}” ({when}, {time} played)"),
}


def title_of(slot: Slot) -> str:
    """A save that the player did not name goes by its room."""
    title = slot.title if slot.kind == "manual" else place(slot.details.room) or tr(slot.title)
    return " ".join(title.split()) or tr("Untitled")


def place(room: str) -> str:
    return room[:1].upper() + room[1:]


def badge(slot: Slot) -> str | None:
    if slot.damaged:
        return tr("Damaged")
    if slot.details.finished:
        return tr("Finished")
    return tr(_BADGES[slot.kind]) if slot.kind in _BADGES else None


def named(slot: Slot) -> str:
    """Enough to tell it from another that was made in the same room and minute."""
    words, moment = _NAMED.get(slot.kind, _NAMED["manual"]), when(slot, "%H:%M:%S")
    return tr(words, title=title_of(slot)[:80], when=moment, time=played(slot))


def when(slot: Slot, clock: str = "%H:%M") -> str:
    local = slot.local_time
    time, days_ago = local.strftime(clock), (date.today() - local.date()).days
    if days_ago in (0, 1):
        return tr("Yesterday, {time}", time=time) if days_ago else tr("Today, {time}", time=time)
    month = tr(MONTHS[local.month - 1])
    return tr(
        "{day} {month} {year}, {time}", day=local.day, month=month, year=local.year, time=time
    )


def played(slot: Slot) -> str:
    minutes, seconds = divmod(int(slot.details.play_time), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return tr("{hours} h {minutes} min", hours=hours, minutes=f"{minutes:02}")
    return tr("{minutes} min", minutes=minutes) if minutes else tr("{seconds} s", seconds=seconds)
