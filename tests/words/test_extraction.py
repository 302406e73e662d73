"""What `translate` finds in a game that marks nothing."""

import pytest

from moonkeep.kinds.registry import open_game
from moonkeep.tools.translate.texts import read_wording
from support import kit_game, write
from words.translating import command, extract

CAST = 'cook = Npc "cook" { label = "Cook" } boy = Npc "boy" { label = "Boy" }\n'


def texts_in(folder, main="", **files):
    kit_game(folder, CAST + main)
    write(folder, {f"{name}.lua": source for name, source in files.items()})
    usual = ("Test", "ines", "quay", "Cook", "Boy")
    return [it for it in read_wording(open_game(folder)).texts if it.words not in usual]


@pytest.mark.parametrize(
    "code",
    [
        'say "A" win("B") allow_saving(false, "C")',
        'ask "A" choose { "B", "C" } sound "no.wav" fade "out"',
        'cook:say(state.no == "no" and "A" or "B") bark(boy, ("C"))',
        "local function tell(who, text, sfx) sound(sfx) who:say(text) end\n"
        'tell(cook, "A", "no.wav") tell(boy, "B", "no") pcall(tell, boy, "C")',
        'local function all(...) for _, it in ipairs { ... } do say(it) end end all("A", "B", "C")',
        'local function on(...) cook:say(...) end on "A" local tell = say tell "B" say(x or "C")',
        'local function each(...) say((select(2, ...))) end each("A", "B", "C")',
        'local L = { "A", "B" } table.insert(L, "C") say(L[math.random(#L)]) local M = { "no" }',
        "local function pick(list) return list[math.random(#list)] end\n"
        'say(pick { "A", "B", "C" })',
        'for _, it in ipairs { { "no", "A" }, { "not", "B" } } do Npc.get(it[1]):say(it[2]) end\n'
        'local who, what = table.unpack { "no", "C" } say(what)',
        'local T = { x = { id = "no", line = "A" }, y = { id = "not", line = "B" } }\n'
        'for _, it in pairs(T) do say(it.line) end for k in pairs { ["C"] = 1 } do say(k) end',
        'local function two() return "no", "A" end local _, it = two() say(it)\n'
        'state = Global "state" { motto = "B", talk = "no" } state.motto = "C" say(state.motto)',
        "local H = {} H.__index = H function H.new(it) return setmetatable({ it = it }, H) end\n"
        'function H:tell(more) say(self.it) say(more) end H.new("A"):tell "B" H.new "C"',
        'Thing "no" { label = "A", look = "B", with = { key = "C" }, image = "no.png",\n'
        'exit = "no", sprite = { animations = { talk = { image = "no.png" } } } }',
        'local function prop(name, it) return Thing(name) { look = it } end prop("A", "B")\n'
        'Thing "no" { scenery = true } cook.text = "C"',
        'Dialogue "no" { start = { { id = "no", "A", run = "B", to = "end" },\n'
        '{ id = "not", function() return "C" end } } }',
        'Verb "no" { label = "A", refusal = "B" } cook.no = "C"',
        'Thing.template "A" {}:spawn { name = "B", look = "C", room = "no" }',
        'cook.snore = "A" after(1, cook, "snore") Region "no" { enter = "B" }\n'
        'player.refusals = { reach = "C" }',
        'say "\\65" say [[\nB]] say("" .. "C") -- say "no"',
    ],
)
def test_what_reaches_the_screen_is_found_and_nothing_else(tmp_path, code):
    found = {it.words for it in texts_in(tmp_path, code) if it.context is None}
    assert found == {"A", "B", "C"}


def test_a_helper_in_another_file_names_the_right_speaker(tmp_path):
    helper = "local M = {} function M.line(name, it) Npc.get(name):say(it) end return M"
    code = """local help = require "help"
    help.line("cook", "Soup.") help.line("boy", "Again?")
    local function talk(list) for _, it in ipairs(list) do it.who:say(it.line) end end
    talk { { who = boy, line = "Why?" }, { who = cook, line = "Because." } }
    function cook:talk() self:say "Out." say "He goes." end"""
    found = texts_in(tmp_path, code, help=helper)
    assert [(it.words, *(who.label for who in it.speakers)) for it in found] == [
        ("Soup.", "Cook"),
        ("Again?", "Boy"),
        ("Why?", "Boy"),
        ("Because.", "Cook"),
        ("Out.", "Cook"),
        ("He goes.", "Narrator"),
    ]


def test_text_built_from_a_few_known_pieces_is_taken_whole(tmp_path):
    found = texts_in(tmp_path, 'say("It is " .. (open and "open" or "shut") .. ".")')
    assert {it.words for it in found} == {"It is open.", "It is shut."}


def test_an_entry_has_its_places_and_its_speaker(tmp_path):
    quay = 'Thing "pot" {\nuse = function() cook:say "Hot!" end,\nlook = "Hot!" }'
    entry = extract(kit_game(tmp_path, CAST, quay=quay)).find("Hot!")
    assert entry.occurrences == [("rooms/quay.lua", "2"), ("rooms/quay.lua", "3")]
    assert entry.comment == "Speaker: Cook\nSpeaker: ines"


def test_the_title_the_credits_and_typed_words_are_taken(tmp_path):
    kit_game(tmp_path, 'Verb "tie_up" {}', quay='Thing "rope" { aliases = { "cord" } }')
    po = extract(write(tmp_path, {"theme.toml": '[credits]\nMusic = ["The gulls"]\n'}))
    assert {"Test", "Music", "The gulls", "Tie up"} <= {it.msgid for it in po if not it.msgctxt}
    assert {it.msgid for it in po if it.msgctxt == "typed"} == {"tie up", "cord"}


def test_the_walkthrough_adds_what_no_file_spells_out(tmp_path):
    quay = """Thing "sky" { scenery = true } Thing "till" { use = function()
      cook:say(("%d pence"):format(3)) say(phrase("Hello, {who}.", { who = ask "Name?" })) end }"""
    write(kit_game(tmp_path, CAST, quay=quay), {"walkthrough.txt": "use till\nAda\nlook\n"})
    assert "rooms/quay.lua:2: this text is built up" in command("translate", tmp_path, "es").stderr
    po = extract(tmp_path)
    assert {it.msgid for it in po} == {
        *("Test", "ines", "Cook", "Boy", "quay", "till", "Name?", "Hello, {who}.", "3 pence")
    }
    assert po.find("3 pence").occurrences == [("walkthrough.txt", "1")]
    assert po.find("3 pence").comment == "Speaker: Cook"


def test_a_game_that_fails_is_still_extracted(tmp_path):
    result = command("translate", kit_game(tmp_path, 'error "no" say "Hello."'), "es")
    assert "Play stopped early" in result.stderr
    assert extract(tmp_path).find("Hello.")
