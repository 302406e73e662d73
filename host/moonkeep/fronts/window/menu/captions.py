"""A slot in words."""

from datetime import date

from moonkeep_db import Slot


def title_of(slot: Slot) -> str:
    """A save that the player did not name goes by its room."""
    title = slot.title if slot.kind == "manual" else place(slot.details.room) or slot.title
    return " ".join(title.split()) or "Untitled"


def place(room: str) -> str:
    return room[:1].upper() + room[1:]


def badge(slot: Slot) -> str | None:
    if slot.damaged:
        return "Damaged"
    return (
        "Finished" if slot.details.finished else {"auto": "Auto", "quick": "Quick"}.get(slot.kind)
    )


def named(slot: Slot) -> str:
    """Enough to tell it from another that was made in the same room and minute."""
    kind = {"auto": "The autosave", "quick": "The quicksave"}.get(slot.kind, "The save")
    moment = f"{when(slot)}:{slot.local_time:%S}"
    return f"{kind} “{title_of(slot)[:80]}” ({moment}, {played(slot)} played)"


def when(slot: Slot) -> str:
    local = slot.local_time
    near = {0: "Today", 1: "Yesterday"}.get((date.today() - local.date()).days)
    return f"{near or f'{local.day} {local:%b %Y}'}, {local:%H:%M}"


def played(slot: Slot) -> str:
    minutes, seconds = divmod(int(slot.details.play_time), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes:02} min"
    return f"{minutes} min" if minutes else f"{seconds} s"
