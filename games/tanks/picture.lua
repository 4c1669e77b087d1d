-- The view from the tank.

local Game = require("game")
local Tank = require("tank")
local horizon = require("horizon")
local maths = require("maths")
local models = require("models")

local picture = { FIELD_OF_VIEW_RAD = math.rad(54), HORIZON_Y = -0.14 }
picture.VIEW = { -1, -1, 1, 0.52 } -- the instruments are above it

local EYE_M = 3.6 -- above an enemy's roof, so that the horizon does not run through it
local SHELL_HEIGHT_M, MUZZLE_M = 2.1, 7

-- An obstacle grows from the ground as it comes within these. None that can stop a shot is missing.
local SEEN_WITHIN_M = { lean = 104, plain = 110, rich = 170 }
local GROWS_OVER_M = 8
local ARRIVES_OVER_S = 0.4
local FINE_WITHIN_M = 70 -- from further away, a fine model would only be a blot

local PIECES = { lean = 3, plain = 5, rich = 40 }
local GRAVITY_M_S2 = 22

local OBSTACLE, OWN_GUN, DAMAGED = { 0.15, 0.9, 0.45 }, { 0.1, 0.3, 0.4 }, { 1, 0.7, 0.6 }
local ENEMIES = {
  grunt = { 1, 0.35, 0.15 },
  ram = { 1, 0.85, 0.1 },
  raider = { 1, 0.25, 0.7 },
  heavy = { 1, 0.12, 0.12 },
}

-- From 1 as the gun fires, quickly down to 0.
local function recoil_of(player)
  return player.armour > 0 and (player.loading_s / player.kind.reload_s) ^ 4 or 0
end

local function look_from(game)
  local player = game.player
  local shake = 0.05 * (game.shaken_s / Game.SHAKEN_S) ^ 3
  beam.camera({
    x = player.x,
    y = EYE_M,
    z = player.z,
    yaw = player.heading,
    pitch = 0.012 * recoil_of(player) + shake * math.sin(37 * game.shaken_s),
    roll = 2 * shake * math.sin(23 * game.shaken_s),
    fov = picture.FIELD_OF_VIEW_RAD,
    near = 0.5,
  })
end

local function is_in_view(player, place)
  local aside, ahead = maths.relative(player, place)
  return math.abs(aside) < ahead * math.tan(picture.FIELD_OF_VIEW_RAD / 2) + 12
end

-- Each thing has a `model`, a `place`, a `colour`, a `priority`, and a `height` from 0 to 1.
local function list_things(game)
  local things, player, detail = {}, game.player, beam.detail()
  local reach = SEEN_WITHIN_M[detail]
  for _, obstacle in ipairs(game.field:obstacles_near(player, reach)) do
    if is_in_view(player, obstacle) then
      local glow = detail == "rich" and (1 - obstacle.distance / reach) ^ 1.5 or 1
      things[#things + 1] = {
        model = models.obstacles[obstacle.kind][detail],
        place = obstacle,
        colour = { OBSTACLE[1] * glow, OBSTACLE[2] * glow, OBSTACLE[3] * glow },
        priority = "normal",
        height = math.min((reach - obstacle.distance) / GROWS_OVER_M, 1),
      }
    end
  end
  for _, tank in ipairs(game.enemies) do
    local is_fine = detail == "rich" and maths.distance(tank, player) < FINE_WITHIN_M
    things[#things + 1] = {
      model = models.enemies[tank.kind.name][is_fine and "fine" or "simple"],
      place = tank,
      colour = tank.armour < tank.kind.armour and DAMAGED or ENEMIES[tank.kind.name],
      priority = "essential",
      height = math.min(tank.age_s / ARRIVES_OVER_S, 1),
    }
  end
  if detail == "rich" and player.armour > 0 then
    local place = maths.ahead(player, player.heading, -0.7 * recoil_of(player))
    place.heading = player.heading
    things[#things + 1] =
      { model = models.own_gun, place = place, colour = OWN_GUN, priority = "scenery", height = 1 }
  end
  return things
end

-- Calls beam.solid or beam.path3 on each of a thing's lists of points, where the thing stands.
local function place_each(thing, lists, call)
  beam.push()
  beam.translate3(thing.place.x, 0, thing.place.z)
  beam.rotate3(thing.place.heading or 0, 0, 1, 0)
  beam.scale3(1, thing.height, 1)
  for _, points in ipairs(lists) do
    call(points)
  end
  beam.pop()
end

-- Draws a flat figure that faces the player. It is `size_m` across, but no smaller than
-- `least_size` on the screen. Being in 3D, it is hidden by whatever stands in front.
local function draw_sign(points, place, y, size_m, least_size, spin, player)
  local _, ahead = maths.relative(player, place)
  beam.push()
  beam.translate3(place.x, y, place.z)
  beam.rotate3(player.heading, 0, 1, 0)
  beam.rotate3(spin, 0, 0, 1)
  beam.scale3(math.max(size_m, least_size * ahead * math.tan(picture.FIELD_OF_VIEW_RAD / 2)))
  beam.path3(points)
  beam.pop()
end

local DIAMOND = { 0, 1, 0, 1, 0, 0, 0, -1, 0, -1, 0, 0, 0, 1, 0 }
local STAR = { 0, 1, 0, 0.59, -0.81, 0, -0.95, 0.31, 0, 0.95, 0.31, 0, -0.59, -0.81, 0, 0, 1, 0 }
local POINTER = { -1, 2.5, 0, 0, 1, 0, 1, 2.5, 0 }

-- An enemy's shell is a spinning star, and is never so small that it could be a speck.
local function draw_shells(game)
  for _, shell in ipairs(game.shells) do
    if shell.owner ~= game.player then
      beam.colour(1, 1, 0.6)
      draw_sign(STAR, shell, SHELL_HEIGHT_M, 0.7, 0.03, shell.flown_m / 4, game.player)
    elseif shell.flown_m > MUZZLE_M then
      beam.colour(0.5, 1, 1)
      draw_sign(DIAMOND, shell, SHELL_HEIGHT_M, 0.2, 0.008, 0, game.player)
    end
  end
end

-- Moves to where a piece has been thrown. Each `key` has a course and a spin of its own.
local function throw(key, speed_m_s, age_s)
  local outwards_m_s = speed_m_s * maths.mix(0.3, 1, maths.scatter(key + 0.2))
  local upwards_m_s = speed_m_s * maths.mix(0.5, 1.4, maths.scatter(key + 0.4))
  local y = SHELL_HEIGHT_M + (upwards_m_s - GRAVITY_M_S2 * age_s / 2) * age_s
  beam.rotate3(2.4 * key, 0, 1, 0)
  beam.translate3(outwards_m_s * age_s, math.max(y, 0), 0)
  beam.rotate3(9 * age_s + key, 1, maths.scatter(key + 0.6), 1)
end

local SHARD = { 0, 0, 0, 1.8, 0, 0, 0.5, 1, 0, 0, 0, 0 }
local SPLINTER = { -0.6, 0, 0, 0.6, 0, 0 }

local function draw_burst(burst)
  local is_wreck, is_rich = burst.kind ~= nil, beam.detail() == "rich"
  local life = burst.age_s / (is_wreck and Game.BURST_S or Game.BURST_S / 4)
  if life >= 1 then return end
  local glow = 1 - life * life
  beam.colour(glow, glow * (1 - 0.7 * life), 0.5 * glow * (1 - life))
  beam.push()
  beam.translate3(burst.x, 0, burst.z)
  for piece = 1, PIECES[beam.detail()] // (is_wreck and 1 or 2) do
    beam.push()
    throw(piece, is_wreck and 12 or 8, burst.age_s)
    beam.path3(is_wreck and is_rich and piece % 3 == 0 and SHARD or SPLINTER)
    beam.pop()
  end
  if is_wreck and is_rich then
    local ring, radius = {}, Tank.RADIUS_M + 16 * math.sqrt(life)
    for side = 0, 23 do
      local angle = math.pi * side / 12
      table.move({ radius * math.cos(angle), 0, radius * math.sin(angle) }, 1, 3, #ring + 1, ring)
    end
    beam.colour(0.5 * (1 - life), 0.2 * (1 - life), 0)
    beam.path3(ring, true)
  end
  beam.pop()
end

function picture.draw(game)
  beam.push()
  beam.clip(table.unpack(picture.VIEW))
  beam.translate(0, picture.HORIZON_Y)
  look_from(game)

  -- Every solid comes before any line, so the order of the things does not matter.
  local things = list_things(game)
  for _, thing in ipairs(things) do
    place_each(thing, thing.model.solids, beam.solid)
  end
  for _, thing in ipairs(things) do
    beam.priority(thing.priority)
    beam.colour(table.unpack(thing.colour))
    place_each(thing, thing.model.paths, beam.path3)
  end

  beam.priority("essential")
  draw_shells(game)
  -- A jack has neither colour nor shades to set an enemy apart, so there each has a mark over it.
  if not beam.blanks() then
    for _, tank in ipairs(game.enemies) do
      draw_sign(POINTER, tank, EYE_M, 0, 0.03, 0, game.player)
    end
  end
  beam.priority("scenery")
  horizon.draw(game.player)
  for _, burst in ipairs(game.bursts) do
    draw_burst(burst)
  end
  beam.clip()
  beam.pop()
end

return picture
