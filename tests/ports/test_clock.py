"""A port's clock follows the real one and its time zone, and a replay sees what play saw."""

import shutil
import subprocess
import time

import pytest

from ports.playing import output
from support import moonkeep, playing, write

NOW, YEAR = 4_000_000_000, 365 * 86400

DATES = """
for _, time in ipairs { -900000000, 0, 1782907200, 1798000000, 1774745999, 1774746000, 4e9 } do
  local date = os.date("*t", time)
  print(os.date("%c %z %Z", time), date.isdst, os.time(date) == time)
end
for _, month in ipairs { 1, 7 } do
  local date = { year = 2026, month = month, day = 1 }
  print(os.time(date), os.time { year = 2026, month = month, day = 1, isdst = false })
end
print(os.time { year = 2026, month = 3, day = 29, hour = 2, min = 30 })
"""


@pytest.mark.parametrize("checkpoint", ["", "require('moonkeep').checkpoint()"])
def test_time_moves_on_after_a_wrong_clock_is_corrected(tmp_path, monkeypatch, checkpoint):
    source = f"while true do {checkpoint} io.read() print(os.time()) end"
    with playing(write(tmp_path, {"main.lua": source}), seed=None) as play:

        def seen_at(now):
            monkeypatch.setattr(time, "time", lambda: now)
            return int(output(play.type("")))

        play.new_game()
        assert seen_at(NOW + YEAR) == NOW + YEAR
        play.load(play.save("ahead"))
        assert [seen_at(NOW), seen_at(NOW + 60)] == [NOW, NOW + 60]
        assert all(event.again for event in play.load(play.save("corrected")))


def test_the_games_own_waits_are_not_taken_back(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: NOW)
    write(tmp_path, {"main.lua": "os.execute 'sleep 5' io.read() print(os.time())"})
    with playing(tmp_path, seed=None) as play:
        play.new_game()
        assert int(output(play.type(""))) == NOW + 5


@pytest.mark.skipif(not shutil.which("lua5.4"), reason="lua5.4 is not installed")
@pytest.mark.parametrize("zone", ["Europe/Berlin", "Australia/Lord_Howe", "EST5EDT,M3.2.0,M11.1.0"])
def test_dates_follow_daylight_saving_as_in_stock_lua(tmp_path, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    game = write(tmp_path, {"main.lua": DATES}) / "main.lua"
    stock = subprocess.run(["lua5.4", game], capture_output=True, text=True, check=True).stdout
    assert moonkeep("play", game, "--text").stdout == stock


def test_a_load_in_another_zone_replays_the_old_one_and_goes_on_in_the_new(tmp_path, monkeypatch):
    source = """require "moonkeep"
    local function july() return os.date("%H", 1782907200) end
    while true do checkpoint() local before = july() io.read() print(before, july()) end"""
    play = ["play", write(tmp_path, {"main.lua": source}), "--text"]
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    moonkeep(*play, typed="a\n/save here\n")
    monkeypatch.setenv("TZ", "JST-9")
    assert moonkeep(*play, "--load", "here", typed="a\n").stdout.endswith("14\t21\n")
