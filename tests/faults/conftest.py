import shutil
from contextlib import ExitStack, closing

import pytest

from db.disk import Disk
from moonkeep_db import Store
from support import do, kit_game, playing, started, write


class Player:
    """Someone with one game and one save file. Each sitting has a Store and a VM of its own."""

    def __init__(self, folder, stack):
        self.game, self.saves = folder / "game", folder / "data" / "test.saves"
        self.arguments = [self.game, "--saves", self.saves]
        self._stack = stack

    def install(self, main="", **rest):
        kit_game(self.game, main, **rest)

    def install_terminal_game(self, source):
        shutil.rmtree(self.game / "rooms", ignore_errors=True)
        write(self.game, {"game.toml": 'id = "test"', "main.lua": source})

    def edit(self, file, old, new):
        source = (self.game / file).read_text(encoding="utf-8")
        assert old in source
        write(self.game, {file: source.replace(old, new)})

    def store(self):
        return self._stack.enter_context(closing(Store(self.saves, "test")))

    def sit_down(self, **options):
        """A Playthrough that has not started."""
        return self._stack.enter_context(playing(self.game, self.store(), **options))

    def start(self, *lines, **options):
        play = self._stack.enter_context(started(self.game, self.store(), **options))
        do(play, *lines)
        return play

    def save_after(self, *lines, title="old"):
        return self.start(*lines).save(title)

    def load(self, slot="old", **options):
        """The Playthrough, and the events up to the player's next turn."""
        play = self.sit_down(**options)
        return play, play.load(slot) + play.resume()


@pytest.fixture
def player(tmp_path):
    with ExitStack() as stack:
        yield Player(tmp_path, stack)


@pytest.fixture
def disk():
    with closing(Disk()) as disk:
        yield disk
