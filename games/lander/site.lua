-- A landing site: its ground, its pads, its gravity and its wind. Lengths are metres, with y up.
-- The ground repeats to the left and the right, so there is no edge to fly off.

local maths = require("maths")

local Site = { COLUMNS = 64, COLUMN_M = 10 }
Site.WIDTH_M = Site.COLUMNS * Site.COLUMN_M
Site.__index = Site

-- The more a pad is worth, the narrower it is and the deeper the pit that it lies in.
local PADS = {
  { worth = 1, columns = 7, pit_m = 0 },
  { worth = 2, columns = 5, pit_m = 0 },
  { worth = 3, columns = 3, pit_m = 10 },
  { worth = 5, columns = 2, pit_m = 24 },
}
local PAD_MARGIN_COLUMNS = 3
local OVERHANG_M = 1.5 -- a foot may stand this far beyond a pad's end

local LOWEST_M = 25
local ROUGHNESS = 0.68 -- how tall the bumps are, against those twice as wide

-- Each gives its value at the first site, what each site adds, and its limit.
local RELIEF_M = { 120, 14, 230 }
local GRAVITY_M_S2 = { 3, 0.35, 8 }
local WIND_M_S2 = { -0.4, 0.2, 1.6 } -- none until it is above 0
local REFILL_LOST = { 0, 0.04, 1 } -- the share of a landing's fuel that it no longer earns

local function at_site(number, rising)
  local first, step, limit = table.unpack(rising)
  return maths.clamp(first + step * (number - 1), 0, limit)
end

local function either_way()
  return math.random(2) == 1 and -1 or 1
end

-- Bends each stretch at its middle, and then each half of it, by less each time.
local function make_heights(relief_m)
  local heights = { [0] = 0 }
  local step, bend = Site.COLUMNS // 2, 1
  while step >= 1 do
    for column = step, Site.COLUMNS - 1, 2 * step do
      local middle = (heights[column - step] + heights[(column + step) % Site.COLUMNS]) / 2
      heights[column] = middle + (math.random() - 0.5) * bend
    end
    step, bend = step // 2, bend * ROUGHNESS
  end
  local low, high = math.min(0, table.unpack(heights)), math.max(0, table.unpack(heights))
  for column = 0, Site.COLUMNS - 1 do
    heights[column] = LOWEST_M + relief_m * (heights[column] - low) / (high - low)
  end
  return heights
end

-- Levels the ground for a pad that starts at the column `first`.
local function dig_pad(heights, kind, first)
  local last = first + kind.columns
  local y = math.min(heights[first], heights[last])
  for column = first, last do
    heights[column] = y
  end
  for _, rim in ipairs({ first - 1, last + 1 }) do
    if kind.pit_m > 0 then
      heights[rim] = math.max(heights[rim], y + kind.pit_m * maths.mix(0.7, 1.3, math.random()))
    else
      heights[rim] = maths.mix(y, heights[rim], 0.5)
    end
  end
  local width = kind.columns * Site.COLUMN_M
  return { x = first * Site.COLUMN_M + width / 2, y = y, width = width, worth = kind.worth }
end

-- Each pad gets an equal share of the ground, in a random order.
local function dig_pads(heights)
  local kinds, pads = { table.unpack(PADS) }, {}
  local share = Site.COLUMNS // #PADS
  for i = 1, #PADS do
    local kind = table.remove(kinds, math.random(#kinds))
    local offset = math.random(PAD_MARGIN_COLUMNS, share - kind.columns - PAD_MARGIN_COLUMNS)
    pads[i] = dig_pad(heights, kind, (i - 1) * share + offset)
  end
  return pads
end

-- Sites are numbered from 1, and each is harder than the last.
function Site.new(number)
  local site = setmetatable({ number = number }, Site)
  site.heights = make_heights(at_site(number, RELIEF_M))
  site.pads = dig_pads(site.heights)
  site.gravity_m_s2 = at_site(number, GRAVITY_M_S2)
  site.wind_m_s2 = at_site(number, WIND_M_S2) * either_way()
  site.refill_share = 1 - at_site(number, REFILL_LOST)
  return site
end

-- How far `to` lies to the right of `from`, by the shorter way round.
function Site.offset(from, to)
  return (to - from + Site.WIDTH_M / 2) % Site.WIDTH_M - Site.WIDTH_M / 2
end

function Site:column_height(column)
  return self.heights[column % Site.COLUMNS]
end

function Site:height_at(x)
  local column = math.floor(x / Site.COLUMN_M)
  local share = x / Site.COLUMN_M - column
  return maths.mix(self:column_height(column), self:column_height(column + 1), share)
end

function Site:highest_between(left, right)
  local highest = math.max(self:height_at(left), self:height_at(right))
  for column = math.ceil(left / Site.COLUMN_M), math.floor(right / Site.COLUMN_M) do
    highest = math.max(highest, self:column_height(column))
  end
  return highest
end

-- The pad that would carry both feet of a ship at x, or nil.
function Site:pad_under(x, half_width)
  for _, pad in ipairs(self.pads) do
    if math.abs(Site.offset(x, pad.x)) + half_width <= pad.width / 2 + OVERHANG_M then
      return pad
    end
  end
  return nil
end

return Site
