"""What the recorder types in each game. A recording keeps its own copy of the lines."""

import re
from typing import NamedTuple


class Play(NamedTuple):
    # Commands, separated by a comma and a space, or by a new line. Each /save is kept and exported.
    script: str
    # One turn that shows the state, typed after each undo.
    probe: str
    # Later versions of the game, which load its saves too.
    updates: tuple[str, ...] = ()

    @property
    def lines(self):
        return re.split(r", |\n +", self.script.strip())


PLAYS = {
    "demo": Play(
        """
        go stairs, talk keeper, 1, /save dialogue, 3, go door
        /step 0, use handle with well, /save walking, /resume
        go inn, use bucket with landlord, go door, /save rest
        go pond, take moon, use bell, /save supper, use cheese with moon, /wait 25, go village
        go hill, talk wolf, 1, 3, go village, go inn, talk tide, 2, 2, go door
        go keep, use banana with paint, go door, go hill, use crescent with branch, take star
        go village, go keep, take cosy, go door, go hill, use cosy with star, use star with moon
        go village, go keep, go stairs, use moon with hook
        /step 5, use handle with winch, /save cutscene, /resume
        """,
        probe="inventory",
    ),
    "starter": Play(
        """
        go door, talk baker, 1, /save dialogue, 1, go door, take firewood, /save rest, go door
        /step 1, use firewood with oven, /save script, /resume, talk baker, 1
        """,
        probe="look",
    ),
    "lighthouse": Play(
        """
        take key, talk hut, 1, 1, go stairs, go stairs, use chest, /save rest
        /step 2, use bell, /save cutscene, /resume, look chest, /wait 1000, look gull
        """,
        probe="look",
    ),
    "ferry": Play(
        """
        use bell, talk lee, 1, 2, /save rest
        use gauge, /step 2, use boat, /save cutscene, /resume
        /step 0, take lamp, /save walking, /resume, /wait 300, use net, /wait 200, look log
        talk lee, 1, /save dialogue, /step 2, 1, /save answer, /resume, 2
        go stairs, use flag, /wait 300, go stairs, use net, /wait 100, look log, /save asleep
        look, inventory, /wait 600, look log, /save late, /wait 600, look log, go stairs, go stairs
        /save landed, look lamp, /wait 900, look log, go stairs, use flag
        """,
        probe="look log",
        updates=("ferry-reworded", "ferry-migrated"),
    ),
    "fair": Play(
        """
        use carousel, use booth, use points, talk goose, /wait 900, look programme, /save variables
        use bell, use safe, drag dial 50 10, /step 1, use dial, /save close-up, /resume
        /wait 300, back, /wait 300, use bell, /step 1, use kite, /save tween, /resume, push bell
        talk teller, Ines, /save question, /step 1, 2, /save cutaway, /resume
        /step 2, shove cart, /save bark, /resume, go flap, switch tom, go flap, /save players
        look programme, switch ines, go flap, use goose, use kite, /wait 600, look programme
        """,
        probe="look programme",
    ),
    "attic": Play(
        """
        use shelf, use shelf, /save addresses, look shelf, use shelf, use shelf
        /step 1, use broom, /save cursor, /resume, look shelf
        """,
        probe="look shelf",
    ),
    "tally": Play("1, 20, /save journal, 300", probe="0"),
    "ledger": Play("Ines, rope, 3, /save checkpoint, net, /save turn, 5", probe="7"),
    "diary": Play("rain, fog, /save file, sun, end", probe="hail"),
    "well": Play("1, /wait 60, 1, /wait 0.25, /save timer, /wait 0.06, 1", probe="1"),
    "cellar": Play(
        """
        1, /wait 0.25, door, /save timer, /wait 0.25, door, cat, /save dialogue
        1, 1, key, key,door
        """,
        probe="1",
    ),
    "beacon": Play(
        """
        колокол, 1, 1, 1, /save rest, Башня, спички,1, канистра,лампа, канистра, спички,лампа
        /wait 0.7, /save timer, /wait 0.4, 1, /wait 5
        """,
        probe="1",
    ),
}
