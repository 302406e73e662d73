-- Matches what an edited script does with what it did. Both are lists of { action, text }.
local alignment = {}

local SAME_KIND, SAME_TEXT, MOST_WORDS = 1, 3, 0.5
-- Of two equal matches, the earlier is taken, so that a loop is not run for a lap too many.
local COST_OF_ADDED = 0.001
local MOST_COMPARISONS = 1000000

local function words_of(step)
  local words, count = {}, 0
  for word in string.gmatch(step.text, "[^%s%p]+") do
    if not words[word] then words[word], count = true, count + 1 end
  end
  return { words = words, count = count, action = step.action, text = step.text }
end

local function score(old, new, is_reworded)
  if old.action ~= new.action then return nil end
  if old.text == new.text then return SAME_TEXT end
  local common = 0
  for word in next, old.words do common = common + (new.words[word] and 1 or 0) end
  local share = common / math.max(1, old.count, new.count)
  return SAME_KIND + ((share > MOST_WORDS or not is_reworded) and share or 0)
end

function alignment.same(old, new)
  return old.action == new.action and old.text == new.text
end

--- Whether most of their words are the same.
function alignment.are_alike(old, new)
  return (score(words_of(old), words_of(new), true) or 0) > SAME_KIND
end

local function best_matches(old, new, score_of)
  local matches, same = {}, 0
  while old[same + 1] and new[same + 1] and alignment.same(old[same + 1], new[same + 1]) do
    same = same + 1
    matches[same] = same
  end
  local rows, columns = #old - same, #new - same
  if rows * columns > MOST_COMPARISONS then
    -- So long a record is taken to have been reworded, and no more.
    for at = same + 1, math.min(#old, #new) do
      if old[at].action ~= new[at].action then break end
      matches[at] = at
    end
    return matches
  end
  local olds, news = {}, {}
  for row = 1, rows do olds[row] = words_of(old[same + row]) end
  for column = 1, columns do news[column] = words_of(new[same + column]) end
  -- The best score of the old steps from `row` on, against the new ones from `column` on.
  local best = { [rows + 1] = {} }
  local function with_match(row, column)
    local points = score_of(olds[row], news[column])
    return points and points + (best[row + 1][column + 1] or 0) or -1
  end
  for row = rows, 1, -1 do
    best[row] = {}
    for column = columns, 1, -1 do
      best[row][column] = math.max(with_match(row, column), best[row + 1][column] or 0,
        (best[row][column + 1] or 0) - COST_OF_ADDED)
    end
  end
  local row, column = 1, 1
  while row <= rows and column <= columns do
    -- The last old step is the one under way, so it wins a tie.
    if best[row][column] == (best[row + 1][column] or 0) then
      row = row + 1
    elseif best[row][column] == with_match(row, column) then
      matches[same + column], row, column = same + row, row + 1, column + 1
    else
      column = column + 1
    end
  end
  return matches
end

local function by_text(old, new)
  return alignment.same(old, new) and SAME_TEXT or nil
end

--- The new steps as far as the last old one, if that is still there word for word. Lines that were
--- cut would otherwise score by taking others' places, and push the rest into a later lap.
local function up_to_last(old, new)
  local may_be_early = false
  for at = 1, old[1] and #new - 1 or 0 do
    may_be_early = may_be_early or alignment.same(old[#old], new[at])
  end
  for at, matched in next, may_be_early and best_matches(old, new, by_text) or {} do
    if matched == #old then return table.move(new, 1, at, 1, {}) end
  end
  return new
end

--- The best matches that keep the order: for each new step's number, the old step's or nil.
--- In code that was only reworded, a few words in common count for nothing.
function alignment.match(old, new, is_reworded)
  if not is_reworded then new = up_to_last(old, new) end
  return best_matches(old, new, function(one, other) return score(one, other, is_reworded) end)
end

return alignment
