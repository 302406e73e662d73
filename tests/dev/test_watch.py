from moonkeep.core.watch import Watcher


def test_edits_additions_and_removals_are_each_told_once(game):
    watcher, root = Watcher(game), game.path.resolve()
    (root / "rooms").mkdir()
    (root / "rooms/quay.lua").write_text("-- new")
    (root / "main.lua").write_text("-- edited")
    (root / "assets/ring.png").unlink()
    names = [path.relative_to(root).as_posix() for path in watcher.changes()]
    assert names == ["assets/ring.png", "main.lua", "rooms/quay.lua"]
    assert watcher.changes() == []


def test_notes_saves_and_an_editors_own_files_are_no_edit(game):
    watcher = Watcher(game)
    (game.path / ".git").mkdir()
    own = "assets/a.tiled-session", "assets/quay.tmj.XbQzLw", "assets/man.aseprite", ".#main.lua"
    for name in ("walkthrough.txt", "a.saves", "assets/ring.png~", ".git/a.lua", *own):
        (game.path / name).write_text("x")
    assert watcher.changes() == []
