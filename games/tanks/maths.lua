-- Small sums that several modules need. A place is any table with an x and a z, in metres. A
-- heading of 0 faces along -z, as the camera does, and it grows to the left.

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

function maths.sign(value)
  return value < 0 and -1 or 1
end

-- The shorter turn from one heading to another.
function maths.turn(from, to)
  return (to - from + math.pi) % (2 * math.pi) - math.pi
end

function maths.distance(from, to)
  local dx, dz = to.x - from.x, to.z - from.z
  return math.sqrt(dx * dx + dz * dz)
end

function maths.bearing(from, to)
  return beam.atan(from.x - to.x, from.z - to.z)
end

-- The place that lies this far from another, on this heading.
function maths.ahead(from, heading, distance)
  return { x = from.x - distance * beam.sin(heading), z = from.z - distance * beam.cos(heading) }
end

-- How far a place is to the right of something with a heading, and how far in front of it.
function maths.relative(from, place)
  local dx, dz = place.x - from.x, place.z - from.z
  local sin, cos = beam.sin(from.heading), beam.cos(from.heading)
  return dx * cos - dz * sin, -dx * sin - dz * cos
end

-- A number from 0 to 1 that looks random, but is always the same for the same `key`. It is only
-- for artwork, which then holds still from one picture to the next and needs no table.
function maths.scatter(key)
  return math.sin(key * 12.9898) * 43758.5453 % 1
end

return maths
