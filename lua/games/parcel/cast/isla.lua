-- Until she wakes, her closed eye passes for a crack in the rock.
isla = Npc "face" {
  label = "crack", room = "island", color = "#5a58ad", depth = 1,
  sprite = "cast/isla.json", portrait = "portraits/isla.json",
  look = either("A curved crack in the rock. It looks oddly content.", "That crack just twitched!"),
  talk = function() say "The island says 'five more minutes'. It is probably the wind." end,
  use = "It shuts a little tighter.",
  with = { parcel = "That is no letterbox. Besides, someone has to sign." },
}

-- How to ring her doorbell, and which halves have been read.
rhyme = Global "rhyme" {
  top = "'Start with the one that comes out at night. End with the one that holds boats tight.'",
  bottom = "'And in between, to ring it well: the swimmer twice, and then the shell.'",
}

local RISE = 110

local function surface()
  local moves = {
    function()
      wait(0.6)
      long:play "topple"
      long.sprite = "cast/long_seated.json"
    end,
  }
  for _, rider in ipairs { Thing.get "island/ground", isla, long, short } do
    moves[#moves + 1] =
      function() animate(rider, { y = rider.y - RISE }, 3, { ease = "in_out" }) end
  end
  sound "sound/rumble.ogg"
  shake(3, { strength = 9 })
  together(table.unpack(moves))
end

local function celebrate()
  local hat, spout = Thing.get "island/hat", Thing.get "island/spout"
  local confetti = Thing.get "island/confetti"
  parcel:remove()
  hat.hidden = false
  animate(hat, { x = 1010, y = 200, rotation = 200 }, 0.6, { ease = "out" })
  animate(hat, { x = 1086, y = 398, rotation = 384 }, 0.6, { ease = "in" })
  sound "sound/take.ogg"
  music("sound/party.ogg", { fade = 2, volume = 0.7 })
  isla:say "A birthday hat! From Mother! 'You'll grow into it,' she says."
  long:say "We regret the delay. Please sign here."
  spout.hidden, confetti.hidden, short.animation = false, false, "cheer"
  sound "sound/splash.ogg"
  together(
    function() animate(spout, { zoom = 1 }, 0.6, { ease = "out" }) end,
    function() animate(confetti, { y = 800 }, 14, { ease = "out" }) end,
    function()
      wait(2.5)
      short:say "That's the wettest signature we've ever had!"
      isla:say "I must write and thank her. How soon could you get a letter to the South Pole?"
      long:say "Mr Prompt will give it his immediate attention."
    end
  )
end

function isla:wake()
  cutscene(function()
    stop_sound("sound/snore.ogg", { fade = 1 })
    music(nil, { fade = 2 })
    together(function() long:walk_to(520, 526) end, function() short:walk_to(800, 532) end)
    long:face "east"
    short:face "east"
    long:say "Nobody home. I shall leave a card."
    surface()
    self:play "wake"
    self.label, self.animation = "Isla", "awake"
    self:say "Mmm? Was that the door?"
    short:say "Long. Long. The address is talking."
    long:say "Parcel for the island, madam."
    self:say "For Isla, N.D. That's me: Napping, Deeply. Have I been long?"
  end)
  if choose { "Eleven years.", "No, she's Long. I'm Short." } == 1 then
    long:say "Eleven years, madam. You have a tree."
    self:say "So that's what the itch is."
  else
    short:say "No, she's Long. I'm Short."
    self:say "From here, dear, you both are."
  end
  cutscene(celebrate)
  win "Delivered. And that is the long and the short of it."
end
