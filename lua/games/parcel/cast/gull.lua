gull = Npc "gull" {
  label = "Gull", room = "beach", color = "#14758c",
  sprite = "cast/gull.json", portrait = "portraits/gull.json",
  look = either("A distant cousin. Not distant enough.", "He's looking at me like I'm a chip."),
  take = "Gulls take. They are not taken.",
}

function gull:talk()
  sound "sound/gull.ogg"
  self:say "Got any chips?"
  if choose { "No.", "Could you fetch something from that tree?" } == 1 then
    return self:say "Then this interview is over."
  end
  self:say "Is it chips?"
  Player.current():say "No."
  self:say "Then it can't be done. Try throwing the frog."
end

gull.with = { ["*"] = function(self) self:say "That is the worst chip I have ever seen." end }
