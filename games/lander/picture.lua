-- The ground, the ship and the wreck. On a lean or a plain rig, every line but the ship's is ground
-- that it can hit. A rich one adds what needs a dim or a blanked beam to be told apart.

local Ship = require("ship")
local Site = require("site")
local maths = require("maths")
local sky = require("sky")

local picture = {}

local VIEW_TOP = 0.62 -- the instruments are above it
local SMALLEST_SHIP_SCALE = 0.0065 -- from far away it is drawn too large, so that its tilt shows
local PAD_DEPTH, WORTH_HEIGHT = 0.018, 0.07 -- on the screen
local FLAME_M = 16
local DUST_BELOW_M = 35
local WRECK_S = 2.5

-- Paths in metres, about the ship's middle.
local CABIN = { -4, -1.5, -4, 3, -1.8, 6, 1.8, 6, 4, 3, 4, -1.5 }
local LEGS = { -6, -6, -4, -1.5, 4, -1.5, 6, -6 }
local NOZZLE = { -1, -1.5, -2, -4, 2, -4, 1, -1.5 }
local SHIPS = {
  lean = { CABIN, LEGS },
  plain = { CABIN, LEGS, NOZZLE },
  rich = {
    CABIN, LEGS, NOZZLE,
    { -1.8, 2, -1.1, 4.2, 1.1, 4.2, 1.8, 2, -1.8, 2 }, -- the window
    { -4, 0.3, 4, 0.3 },
    { -7, -6, -5, -6 }, { 5, -6, 7, -6 }, -- the feet
    { -5.1, -4, -2.4, -1.5 }, { 5.1, -4, 2.4, -1.5 }, -- the struts
    { 2.9, 4.5, 4.4, 6.6 }, { 3.5, 7.2, 5.3, 6 }, -- the aerial
  },
}

local function columns_in_view(camera)
  local reach = camera:half_width() / camera.scale
  local left, right = camera.x - reach, camera.x + reach
  return math.floor(left / Site.COLUMN_M), math.ceil(right / Site.COLUMN_M)
end

-- One path, since the beam draws that faster than separate lines.
local function draw_ground(site, camera)
  local points = {}
  local first, last = columns_in_view(camera)
  for column = first, last do
    local x, y = camera:to_screen(column * Site.COLUMN_M, site:column_height(column))
    table.move({ x, y }, 1, 2, #points + 1, points)
  end
  beam.colour(0.75, 0.8, 0.9)
  beam.path(points)
end

-- Hatches the slopes that face away from the light.
local function draw_shading(site, camera)
  beam.colour(0.22, 0.24, 0.36)
  local first, last = columns_in_view(camera)
  for column = first - 2, last + 1 do
    local drop = site:column_height(column) - site:column_height(column + 1)
    for stroke = 0, drop > 0 and 2 or -1 do
      local x = (column + stroke / 3) * Site.COLUMN_M
      local length = (4 + drop) * (0.4 + maths.scatter(column % Site.COLUMNS * 3 + stroke))
      local top = site:height_at(x) - 2
      local x0, y0 = camera:to_screen(x, top)
      beam.line(x0, y0, x0, y0 - length * camera.scale)
    end
  end
end

local function draw_pad(pad, x, y, half_width, time_s)
  beam.colour(1, 0.75, 0.1)
  beam.path({ x - half_width, y, x - half_width, y - PAD_DEPTH,
              x + half_width, y - PAD_DEPTH, x + half_width, y })
  local is_rich = beam.detail() == "rich"
  beam.text((is_rich and "×" or "") .. pad.worth, x, y - 2.5 * PAD_DEPTH - WORTH_HEIGHT,
    WORTH_HEIGHT)
  if is_rich and time_s % 1 < 0.5 then
    beam.dot(x - half_width, y + PAD_DEPTH)
    beam.dot(x + half_width, y + PAD_DEPTH)
  end
end

local function draw_pads(game, camera)
  for _, pad in ipairs(game.site.pads) do
    local nearest_x = camera.x + Site.offset(camera.x, pad.x)
    -- From far away, a pad can be at both edges of the screen.
    for lap = -1, 1 do
      local x, y = camera:to_screen(nearest_x + lap * Site.WIDTH_M, pad.y)
      draw_pad(pad, x, y, pad.width / 2 * camera.scale, game.phase_s)
    end
  end
end

local function draw_flame(throttle, time_s)
  local length = FLAME_M * throttle * maths.mix(0.75, 1, maths.scatter(time_s))
  beam.colour(1, 0.5, 0.1)
  beam.path({ -2, -4, 0, -4 - length, 2, -4 })
  if beam.detail() == "rich" then
    beam.colour(1, 0.9, 0.5)
    beam.path({ -1, -4, 0, -4 - length / 2, 1, -4 })
  end
end

-- Makes the ship's paths, in metres, land where it is on the screen.
local function move_to_ship(ship, camera)
  beam.translate(camera:to_screen(ship.x, ship.y))
  beam.scale(math.max(camera.scale, SMALLEST_SHIP_SCALE))
  beam.translate(0, Ship.HEIGHT_M / 2)
end

local function draw_ship(game, camera)
  beam.push()
  move_to_ship(game.ship, camera)
  beam.rotate(game.ship.tilt)
  beam.colour(0.4, 1, 1)
  for _, path in ipairs(SHIPS[beam.detail()]) do
    beam.path(path)
  end
  if game.ship.throttle > 0 then draw_flame(game.ship.throttle, game.phase_s) end
  beam.pop()
end

-- Throws something upwards from the wreck. Each `key` has a speed and a spin of its own.
local function throw(key, speed_m_s, game)
  local angle, time_s = math.pi * maths.mix(0.1, 0.9, maths.scatter(key)), game.phase_s
  local distance = speed_m_s * maths.mix(0.4, 1, maths.scatter(key + 0.3)) * time_s
  local fall = game.site.gravity_m_s2 * time_s * time_s / 2
  beam.translate(distance * math.cos(angle), distance * math.sin(angle) - fall)
  beam.rotate((maths.scatter(key + 0.6) - 0.5) * 9 * time_s)
end

-- The ship comes apart into its own lines.
local function draw_wreck(game, camera)
  local glow = 1 - game.phase_s / WRECK_S
  if glow <= 0 then return end
  beam.push()
  move_to_ship(game.ship, camera)
  beam.colour(glow, glow * glow, glow * glow)
  for part, path in ipairs(SHIPS[beam.detail()]) do
    for i = 1, #path - 3, 2 do
      beam.push()
      throw(part * 20 + i, 24, game)
      beam.line(table.unpack(path, i, i + 3))
      beam.pop()
    end
  end
  beam.colour(glow, 0.6 * glow * glow, 0)
  for spark = 1, beam.detail() == "rich" and 50 or 0 do
    beam.push()
    throw(-spark, 55, game)
    beam.line(0, 0, 1, 0)
    beam.pop()
  end
  beam.pop()
end

local function draw_dust(game, camera)
  local ship = game.ship
  local strength = ship.throttle * (1 - ship:clearance(0) / DUST_BELOW_M)
  for grain = 1, math.floor(30 * strength) do
    local age = (game.phase_s * 2 + maths.scatter(grain)) % 1
    local x = ship.x + (maths.scatter(grain + 0.3) - 0.5) * 70 * age
    local y = game.site:height_at(x) + maths.scatter(grain + 0.6) * 10 * age
    beam.colour(0.7 * (1 - age), 0.6 * (1 - age), 0.5 * (1 - age))
    beam.dot(camera:to_screen(x, y))
  end
end

function picture.draw(game, camera)
  beam.clip(-1, -1, 1, VIEW_TOP)
  if beam.detail() == "rich" then
    beam.priority("scenery")
    sky.draw(game.site, camera)
  end
  beam.clip(-camera:half_width(), -1, camera:half_width(), VIEW_TOP)
  if beam.detail() == "rich" then
    draw_shading(game.site, camera)
    if game.phase == "flying" then draw_dust(game, camera) end
  end
  beam.priority("essential")
  draw_ground(game.site, camera)
  draw_pads(game, camera)
  beam.clip()
  if game.phase == "crashed" then
    draw_wreck(game, camera)
  elseif game.phase ~= "over" then
    draw_ship(game, camera)
  end
end

return picture
