local prompt = Npc "prompt" {
  label = "Mr Prompt", aliases = { "tortoise", "postmaster" }, room = "office", color = "#83523a",
  sprite = "cast/prompt.json", portrait = "portraits/prompt.json",
  look = either(
    "The postmaster. He is hurrying. You have to know him well to see it.",
    "Mr Prompt! He's been about to sneeze since Tuesday."
  ),
  take = "He has taken root.",
  use = "He goes at one speed.",
}

local chat = Dialogue "prompt" {
  spoken = true,
  start = {
    { id = "late", "How is it eleven years late?", once = true, run = function()
      prompt:say "It was marked urgent. So I brought it... from the door... myself."
    end },
    { id = "who", "Who lives on the island?", once = true, run = function()
      prompt:say "Nobody knows. It wasn't there... when I was a lad. It turned up... one night."
    end },
    { id = "stamp", "One stamp, please.", when = function() return stamp.room == "office" end,
      run = function()
        prompt:say "The last one blew... under the pigeonholes. I am... giving chase."
      end },
    { id = "bye", "Must dash.", to = "end", run = function() prompt:say "So... must I." end },
  },
}

function prompt:talk() chat:run() end

prompt.with = {
  parcel = function(self) self:say "No, no. I've only just... put it down." end,
  stamp = function(self) self:say "You caught it! I had it... cornered." end,
  ["*"] = function(self) self:say "That will need... a bigger envelope." end,
}
