"""`moonkeep check` plays any port, and reports each save that does not resume."""

from check.checking import checked
from instead.stead import needs_library, stead3
from support import write


def messages(report):
    return [finding.message for finding in report.findings]


def test_random_play_types_the_commands_that_the_source_names(tmp_path):
    source = "while true do if io.read() == 'rub lamp' then error 'a genie' end end"
    report = checked(write(tmp_path, {"src/main.lua": source}), random_turns=20)
    assert [it.commands[-1] for it in report.findings] == ["rub lamp"]


def test_a_replay_that_would_warn_the_player_is_a_finding(tmp_path):
    source = """local seen = io.open "first" and "again" or "first"
    print(seen) while io.read() do end"""
    game = write(tmp_path, {"main.lua": source, "walkthrough.txt": "a\nb\n"})

    def progress(doing, done, total):
        write(game, {"first": ""})

    (message, *_) = messages(checked(game, progress=progress))
    assert "its output first differs before the first move" in message


def test_what_a_loaded_copy_writes_never_reaches_the_game_being_checked(tmp_path):
    source = """local file = io.open "log" assert(not file or file:read "a" == "a", "written twice")
    for line in io.lines() do io.open("log", "a"):write(line) end"""
    write(tmp_path, {"main.lua": source, "walkthrough.txt": "a\n/restart\n"})
    assert messages(checked(tmp_path)) == []


@needs_library
def test_random_play_uses_what_an_instead_game_s_player_carries(tmp_path):
    things = """obj { nam = "key", dsc = "A {key}.", tak = "Taken.", inv = "A key." }
    obj { nam = "door", dsc = "A {door}.", act = "Shut.", used = function() error "jammed" end }"""
    report = checked(stead3(tmp_path, things, 'obj = { "key", "door" }'), random_turns=12)
    assert any("jammed" in message for message in messages(report))
