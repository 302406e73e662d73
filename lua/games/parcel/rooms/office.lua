local office = Room "office" {
  label = "The post office", background = "office.tmx",
  look = "The smallest post office on the coast. It smells of string.",
}

local prompt = Npc.get "prompt"

function office:setup()
  music("sound/round.ogg", { volume = 0.4, fade = 1 })
  sound("sound/clock.ogg", { loop = true, volume = 0.5 })
end

function office:enter(from)
  if from then return end
  cutscene(function()
    prompt:say "Long. Short. One last parcel... for the island. It is a little... late."
    long:say "How late?"
    prompt:say "Eleven... years."
    short:say "Then there's not a moment to lose!"
    long:say "The usual terms, Short. I take everything above the knee, and you take the rest."
    say "You play both partners. To switch, click a face on the bar (in a terminal: switch short)."
  end)
end

Thing "door" { exit = "beach", look = "A tall door, for one of us, and plenty for the other." }

Thing "pigeonholes" {
  aliases = { "pigeon" },
  look = either("Fifteen of letters, and one of pigeon.", "I can see a stamp underneath!"),
  use = "Everything is sorted. The pigeon is under P.",
  take = "Those are tomorrow's. Some of them are last year's tomorrow's.",
  talk = function() say "The pigeon is on its break." end,
}

Thing "bell" {
  look = "Ring for service. Then bring a book.",
  use = function()
    sound "sound/bell.ogg"
    wait(1.2)
    prompt:say "Aah. You made me... jump."
  end,
}

Thing "clock" {
  stand = false,
  look = either("Five to five. We close at five, or when the post is done.", "Nearly teatime!"),
  use = "Turning it back eleven years would take all day.",
}

Thing "award" {
  stand = false, aliases = { "snail" },
  look = either("Fastest Employee. It went to the snail again.", "One day that'll be me."),
}

Thing "window" {
  stand = false,
  look = either("There is the island. Yesterday it was in the left pane.", "Lovely bit of sky."),
  use = "It is painted shut, in a nice colour.",
}

Thing "sack" {
  look = either("The merely late. Ours is a class above.", "I had a nap in there once."),
  take = "One scandal at a time.",
  use = either("It is not a chair.", "Last time I got in, I woke up second class in Norway."),
}
