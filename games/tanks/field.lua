-- The plain and its obstacles. It is cut into square cells with one obstacle in each, so finding
-- what is near a place takes no search. The pattern repeats, and there is no edge.

local maths = require("maths")

local Field = { CELL_M = 46 }
Field.__index = Field

local PATTERN_CELLS = 9
local LANE_M = 6 -- kept clear along each side of a cell
local BERTH_RAD = math.rad(8) -- how wide of a corner a tank steers

-- Each stands on a rectangle, and is taller than a tank.
local KINDS = {
  { name = "block", half_x = 4, half_z = 4 },
  { name = "spire", half_x = 3, half_z = 3 },
  { name = "wall", half_x = 8, half_z = 1.5 },
  { name = "wall", half_x = 1.5, half_z = 8 },
}
Field.KINDS = KINDS

local function place_in_cell(half_size)
  return maths.mix(LANE_M + half_size, Field.CELL_M - LANE_M - half_size, math.random())
end

function Field.new()
  local pattern = {}
  for i = 1, PATTERN_CELLS * PATTERN_CELLS do
    local kind = KINDS[math.random(#KINDS)]
    pattern[i] = { kind = kind, x = place_in_cell(kind.half_x), z = place_in_cell(kind.half_z) }
  end
  return setmetatable({ pattern = pattern }, Field)
end

local function cell_of(metres)
  return math.floor(metres / Field.CELL_M)
end

-- Gives the kind of a cell's obstacle, and the x and z of its middle.
function Field:obstacle_in(column, row)
  local entry = self.pattern[row % PATTERN_CELLS * PATTERN_CELLS + column % PATTERN_CELLS + 1]
  return entry.kind, column * Field.CELL_M + entry.x, row * Field.CELL_M + entry.z
end

-- Lists the obstacles within `reach` of a place, each with its `kind` and `distance`.
function Field:obstacles_near(place, reach)
  local found = {}
  for column = cell_of(place.x - reach), cell_of(place.x + reach) do
    for row = cell_of(place.z - reach), cell_of(place.z + reach) do
      local kind, x, z = self:obstacle_in(column, row)
      local obstacle = { kind = kind, x = x, z = z }
      obstacle.distance = maths.distance(place, obstacle)
      if obstacle.distance < reach then found[#found + 1] = obstacle end
    end
  end
  return found
end

function Field:is_solid_at(place)
  local kind, x, z = self:obstacle_in(cell_of(place.x), cell_of(place.z))
  return math.abs(place.x - x) < kind.half_x and math.abs(place.z - z) < kind.half_z
end

-- Moves a place out through the nearest wall, so that a tank slides along it and never sticks.
function Field:push_out(place, radius)
  local kind, x, z = self:obstacle_in(cell_of(place.x), cell_of(place.z))
  local depth_x = kind.half_x + radius - math.abs(place.x - x)
  local depth_z = kind.half_z + radius - math.abs(place.z - z)
  if depth_x <= 0 or depth_z <= 0 then return end
  if depth_x < depth_z then
    place.x = place.x + depth_x * maths.sign(place.x - x)
  else
    place.z = place.z + depth_z * maths.sign(place.z - z)
  end
end

-- The shares of the way from `from` to `to` between which a number is within `half` of `middle`.
local function crossing(from, to, middle, half)
  if from == to then
    return math.abs(from - middle) < half and 0 or 1, 1
  end
  local a, b = (middle - half - from) / (to - from), (middle + half - from) / (to - from)
  return math.min(a, b), math.max(a, b)
end

-- The first obstacle that comes within `margin` of a straight line, as its kind, x and z; or nil.
function Field:first_between(from, to, margin)
  local nearest, found_kind, found_x, found_z = 1, nil, nil, nil
  for column = cell_of(math.min(from.x, to.x)), cell_of(math.max(from.x, to.x)) do
    for row = cell_of(math.min(from.z, to.z)), cell_of(math.max(from.z, to.z)) do
      local kind, x, z = self:obstacle_in(column, row)
      local enters_x, leaves_x = crossing(from.x, to.x, x, kind.half_x + margin)
      local enters_z, leaves_z = crossing(from.z, to.z, z, kind.half_z + margin)
      local enters = math.max(enters_x, enters_z, 0)
      if enters < math.min(leaves_x, leaves_z, nearest) then
        nearest, found_kind, found_x, found_z = enters, kind, x, z
      end
    end
  end
  return found_kind, found_x, found_z
end

function Field:is_clear(from, to)
  return not self:first_between(from, to, 0)
end

-- The two corners of an obstacle that are furthest to the left and the right, as seen from a place.
local function outer_corners(from, kind, x, z, margin)
  local middle = maths.bearing(from, { x = x, z = z })
  local left, right
  for side_x = -1, 1, 2 do
    for side_z = -1, 1, 2 do
      local corner = {
        x = x + side_x * (kind.half_x + margin),
        z = z + side_z * (kind.half_z + margin),
      }
      corner.turn = maths.turn(middle, maths.bearing(from, corner))
      if not left or corner.turn > left.turn then left = corner end
      if not right or corner.turn < right.turn then right = corner end
    end
  end
  return left, right
end

-- The heading for a tank that wants to reach `to`: straight there, or round the first obstacle. It
-- also gives the side that it takes, 1 for left. Pass that back as `side` on the next tick, since a
-- tank that chose afresh each time would dither behind a wall.
function Field:way(from, to, radius, side)
  local kind, x, z = self:first_between(from, to, radius / 2)
  if not kind then return maths.bearing(from, to), nil end
  local left, right = outer_corners(from, kind, x, z, radius)
  local by_left = maths.distance(from, left) + maths.distance(left, to)
  local by_right = maths.distance(from, right) + maths.distance(right, to)
  side = side or maths.sign(by_right - by_left)
  return maths.bearing(from, side == 1 and left or right) + side * BERTH_RAD, side
end

return Field
