-- A station clock.
--   beamcade show clock.lua --clock                 the time of day
--   beamcade show clock.lua --param time=18:30      from a time of your choice

local TURN = 2 * math.pi

local function seconds_since_midnight()
  local hours, minutes, seconds = beam.param("time", "10:09:35"):match("(%d*):?(%d*):?(%d*)")
  local start = (tonumber(hours) or 0) * 3600 + (tonumber(minutes) or 0) * 60
  return beam.time_of_day() or start + (tonumber(seconds) or 0) + beam.time()
end

-- Draws an outline that points up, after turning it clockwise.
local function hand(turns, outline)
  beam.push()
  beam.rotate(-turns * TURN)
  beam.path(outline, true)
  beam.pop()
end

-- The hours are notches in one unbroken rim, so that a scope has no jumps to hide.
local rim = {}
for step = 0, 239 do
  local depth = step % 60 == 0 and 0.18 or step % 20 == 0 and 0.09 or 0
  rim[#rim + 1] = (0.9 - depth) * math.sin(step / 240 * TURN)
  rim[#rim + 1] = (0.9 - depth) * math.cos(step / 240 * TURN)
end

function draw()
  local now = seconds_since_midnight()
  -- The whole face wanders a little, so that it does not burn into a tube.
  beam.translate(0.04 * math.sin(now / 19), 0.04 * math.sin(now / 29))
  beam.colour(0.2, 0.6, 1)
  beam.path(rim, true)

  beam.priority("essential")
  beam.colour(1, 1, 1)
  hand(now / 43200, { 0, -0.1, -0.06, 0.08, 0, 0.46, 0.06, 0.08 })
  hand(now / 3600, { 0, -0.12, -0.04, 0.1, 0, 0.7, 0.04, 0.1 })

  -- The second hand springs to each mark, and quivers there.
  local since = now % 1
  local second = now - since - math.exp(-14 * since) * math.cos(30 * since)
  beam.colour(1, 0.15, 0.1)
  beam.rotate(-second / 60 * TURN)
  beam.line(0, -0.2, 0, 0.56)
  beam.circle(0, 0.62, 0.06)
end
