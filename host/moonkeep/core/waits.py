"""The one host command that is a turn, and so is met in saves and walkthroughs too."""

LONGEST_WAIT = 24 * 3600


def length_of_wait(line: str) -> int | None:
    """The milliseconds of "/wait 1.5". None for any other line, or a wait past the limit."""
    name, _, argument = line.partition(" ")
    try:
        seconds = float(argument)
    except ValueError:
        return None
    is_wait = name.lower() == "/wait" and 0 <= seconds <= LONGEST_WAIT
    return round(seconds * 1000) if is_wait else None
