-- Stars and a ringed planet. They are too far away to move with the view.

local maths = require("maths")

local sky = {}

local STARS = 70
local PLANET_RADIUS, PLANET_SIDES = 0.085, 32
local RING_WIDTH, RING_HEIGHT, RING_TILT_RAD = 2, 0.45, 0.35 -- the first two in radii

local function is_above_ground(site, camera, screen_x, screen_y)
  local x, y = camera:to_site(screen_x, screen_y)
  return y > site:height_at(x)
end

-- Draws the sides of a tilted ellipse whose two ends both pass a test.
local function draw_ellipse(x, y, width, height, shows)
  local sin, cos = math.sin(RING_TILT_RAD), math.cos(RING_TILT_RAD)
  local last_x, last_y, showed
  for side = 0, PLANET_SIDES do
    local angle = 2 * math.pi * side / PLANET_SIDES
    local u, v = width * math.cos(angle), height * math.sin(angle)
    local next_x = x + PLANET_RADIUS * (u * cos - v * sin)
    local next_y = y + PLANET_RADIUS * (u * sin + v * cos)
    local is_shown = shows(next_x, next_y, u, v)
    if showed and is_shown then beam.line(last_x, last_y, next_x, next_y) end
    last_x, last_y, showed = next_x, next_y, is_shown
  end
end

function sky.draw(site, camera)
  local planet_x, planet_y = maths.mix(0.25, 0.75, maths.scatter(site.number)), 0.45
  for star = 1, STARS do
    local x, y = 2 * maths.scatter(star) - 1, 2 * maths.scatter(star + 0.3) - 1
    local is_clear = (x - planet_x) ^ 2 + (y - planet_y) ^ 2 > PLANET_RADIUS ^ 2
    if is_clear and is_above_ground(site, camera, x, y) then
      beam.colour(maths.mix(0.1, 0.4, maths.scatter(star + 0.6)))
      beam.dot(x, y)
    end
  end
  beam.colour(0.15, 0.25, 0.5)
  draw_ellipse(planet_x, planet_y, 1, 1, function(x, y)
    return is_above_ground(site, camera, x, y)
  end)
  -- The ring's far half goes behind the planet.
  draw_ellipse(planet_x, planet_y, RING_WIDTH, RING_HEIGHT, function(x, y, u, v)
    return (v < 0 or u * u + v * v > 1) and is_above_ground(site, camera, x, y)
  end)
end

return sky
