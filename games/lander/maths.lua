-- Small sums that several modules need.

local maths = {}

function maths.clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

-- Gives `from` when `share` is 0, and `to` when it is 1.
function maths.mix(from, to, share)
  return from + (to - from) * share
end

-- Moves a value towards a goal, by no more than `step`.
function maths.approach(value, goal, step)
  return maths.clamp(goal, value - step, value + step)
end

-- Gives -1, 0 or 1.
function maths.sign(value)
  return (value > 0 and 1 or 0) - (value < 0 and 1 or 0)
end

-- A number from 0 to 1 that looks random, but is always the same for the same `key`. Artwork that
-- is made from it holds still from one picture to the next, and needs no table.
function maths.scatter(key)
  return math.sin(key * 12.9898) * 43758.5453 % 1
end

return maths
