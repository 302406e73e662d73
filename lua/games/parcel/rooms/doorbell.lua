local doorbell = Closeup "doorbell" {
  label = "The doorbell", background = "doorbell.tmx", inventory = false, heard = 0,
  look = "Four chimes hang in a row.",
}

local TUNE = { "star", "fish", "fish", "shell", "anchor" }

local function ring(chime)
  sound("sound/" .. chime.name .. ".ogg")
  chime:play "ring"
  if chime.name == TUNE[doorbell.heard + 1] then
    doorbell.heard = doorbell.heard + 1
  else
    if doorbell.heard > 1 then say "Something large sighs, and goes back to sleep." end
    doorbell.heard = chime.name == TUNE[1] and 1 or 0
  end
  if doorbell.heard < #TUNE then return end
  hide "doorbell"
  isla:wake()
end

local function chime(name, key, look)
  Thing(name) {
    sprite = "doorbell/" .. name .. ".json", shortcut = key, look = look,
    default_verb = "use", use = ring,
  }
end

chime("anchor", "1", "An anchor. It would hold a very small boat very tight.")
chime("shell", "2", "A shell. Nobody is in.")
chime("star", "3", "A star, up well before its bedtime.")
chime("fish", "4", "A tin fish. A swimmer, in theory.")

local function recite()
  long:say(rhyme.read_top and rhyme.top or "There is a notice out there that I have yet to read.")
  short:say(rhyme.read_bottom and rhyme.bottom or "I haven't done the small print yet.")
end

Thing "notes" { default_verb = "look", look = recite, use = recite }

function doorbell:enter() self.heard = 0 end
