-- $Name: The Lighthouse$
-- $Name(ru): Маяк$
-- $Version: 1.2$
-- luacheck: ignore 111 112 113
require "fmt"
require "prefs"
require "snd"
require "timer"

-- INSTEAD's own saves would reset this local, and refuse the table that two objects share.
local knocks = 0
local tank = { oil = 0 }

prefs.wins = 0
game.use = "Не выходит."

room {
  nam = "main",
  disp = "Причал",
  pic = "box:480x160,#1c3a5e;box:24x110,#e8e0cc@330,30;box:36x18,#f4c86c@324,14",
  enter = function() snd.music "sea.wav" end,
  dsc = function()
    p("Ветер гонит волну на камни. Побед: " .. prefs.wins .. ". " .. fmt.b "Маяк не горит.")
  end,
  way = { "tower" },
}:with {
  obj { nam = "спички", dsc = "На бочке лежат {спички}.", tak = "Сухие.", inv = "Полкоробка." },
  obj {
    nam = "канистра",
    tank = tank,
    dsc = "Рядом стоит {канистра}.",
    tak = "Тяжёлая.",
    inv = function(self) p("В лампе масла: " .. self.tank.oil .. ".") end,
  },
  obj {
    nam = "колокол",
    dsc = "На столбе висит {колокол}.",
    act = function()
      knocks = knocks + 1
      snd.play "bell.wav"
      p("Удар " .. knocks .. ". Взлетают чайки: " .. rnd(1000) .. ".")
    end,
  },
}

room { nam = "tower", disp = "Башня", dsc = "Пахнет маслом.", way = { "main" } }:with {
  obj {
    nam = "лампа",
    tank = tank,
    dsc = "Под потолком висит {лампа}.",
    act = "Холодная.",
    used = function(self, item)
      if item ^ "канистра" then
        self.tank.oil = self.tank.oil + 1
        return "Масло налито."
      end
      if self.tank.oil == 0 then return "Нет масла." end
      timer:set(500)
      return "Фитиль тлеет."
    end,
  },
}

local glow = 0

function game.timer()
  glow = glow + 1
  if glow < 4 then return "Огонь растёт: " .. glow .. "." end
  timer:stop()
  prefs.wins = prefs.wins + 1
  prefs:store()
  walk "dawn"
end

room { nam = "dawn", disp = "Рассвет", dsc = "Корабль входит в гавань." }
