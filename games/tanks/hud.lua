-- The radar, the sights, the score and the messages. Letters cost the beam more than anything else
-- here, so only a rich rig gets labels.

local Game = require("game")
local maths = require("maths")
local picture = require("picture")

local hud = {}

local LEFT, RIGHT = -0.94, 0.94
local ROWS = { 0.83, 0.7, 0.6 }
local RADAR_Y, RADAR_RADIUS, BLIP_SIZE = 0.72, 0.17, 0.016
local RADAR_RANGE_M = 100
local BLOCKED_M = 5
local SWEEP_RAD_S = 3
local BLINK_S = 0.12

local GREEN, AMBER, RED = { 0.3, 1, 0.5 }, { 1, 0.75, 0.1 }, { 1, 0.25, 0.2 }
local LABEL, FAINT = { 0.25, 0.55, 0.7 }, { 0.03, 0.16, 0.08 }

local function use(colour)
  beam.colour(table.unpack(colour))
end

local function write(colour, ...)
  use(colour)
  beam.text(...)
end

local function blinks(game)
  return game.phase_s // BLINK_S % 2 == 0
end

-- Straight ahead is up. What is out of range stays on the rim.
local function on_radar(player, place)
  local aside, ahead = maths.relative(player, place)
  local scale = (RADAR_RADIUS - BLIP_SIZE) / math.max(maths.distance(player, place), RADAR_RANGE_M)
  return aside * scale, ahead * scale
end

local function draw_radar_extras(game)
  use(FAINT)
  beam.circle(0, 0, RADAR_RADIUS / 2)
  local sweep = -SWEEP_RAD_S * beam.time()
  beam.line(0, 0, RADAR_RADIUS * math.cos(sweep), RADAR_RADIUS * math.sin(sweep))
  for _, obstacle in ipairs(game.field:obstacles_near(game.player, RADAR_RANGE_M)) do
    beam.dot(on_radar(game.player, obstacle))
  end
  use(AMBER)
  for _, shell in ipairs(game.shells) do
    beam.dot(on_radar(game.player, shell))
  end
end

local function draw_radar(game)
  local half_view = picture.FIELD_OF_VIEW_RAD / 2
  local x, y = RADAR_RADIUS * math.sin(half_view), RADAR_RADIUS * math.cos(half_view)
  beam.push()
  beam.translate(0, RADAR_Y)
  use(LABEL)
  beam.circle(0, 0, RADAR_RADIUS)
  beam.path({ -x, y, 0, 0, x, y })
  if beam.detail() == "rich" then draw_radar_extras(game) end
  beam.priority("essential")
  use(RED)
  for _, tank in ipairs(game.enemies) do
    x, y = on_radar(game.player, tank)
    local size = tank.plan == "aim" and blinks(game) and 1.8 * BLIP_SIZE or BLIP_SIZE
    beam.path({ x - size, y, x, y + size, x + size, y, x, y - size }, true)
  end
  beam.priority("normal")
  beam.pop()
end

-- The sights close on an enemy that a shell would reach, and draw back while the gun reloads.
local function draw_sights(game)
  local player, is_on = game.player, false
  for _, tank in ipairs(game.enemies) do
    is_on = is_on or player:has_in_sights(tank, game.field)
  end
  local gap = 0.15 + 0.1 * player.loading_s / player.kind.reload_s
  use(is_on and RED or LABEL)
  beam.push()
  beam.translate(0, picture.HORIZON_Y - 0.06)
  for _ = 1, 2 do
    if is_on then
      beam.path({ -0.07, 0.04 - gap, -0.07, -gap, 0.07, -gap, 0.07, 0.04 - gap })
    end
    if not is_on or beam.detail() == "rich" then beam.line(0, -gap, 0, -gap - 0.09) end
    beam.scale(1, -1)
  end
  beam.pop()
end

local function is_dangerous(tank, game)
  for _, shell in ipairs(game.shells) do
    local _, still_to_fly_m = maths.relative(shell, game.player)
    if shell.owner == tank and still_to_fly_m > 0 then return true end
  end
  return tank.plan == "aim" or tank.plan == "charge"
end

-- An arrow shows the way to turn when no enemy is in view, and blinks for one that is dangerous.
local function draw_arrow(game)
  local player, side, is_urgent, sees_one = game.player, nil, false, false
  for _, tank in ipairs(game.enemies) do
    local turn = maths.turn(player.heading, maths.bearing(player, tank))
    if math.abs(turn) < picture.FIELD_OF_VIEW_RAD / 2 then
      sees_one = true
    elseif not is_urgent then
      side, is_urgent = -maths.sign(turn), is_dangerous(tank, game)
    end
  end
  local shows = side ~= nil and not sees_one
  if is_urgent then shows = blinks(game) end
  if shows then
    use(is_urgent and RED or AMBER)
    beam.path({ 0.86 * side, -0.42, 0.95 * side, -0.5, 0.86 * side, -0.58 })
  end
end

-- One tooth for each hit that the tank can still take.
local function draw_armour(player)
  local points, y = { RIGHT, ROWS[1] }, ROWS[1]
  for tooth = 1, player.armour do
    local x = RIGHT - 0.1 * tooth
    table.move({ x + 0.05, y + 0.08, x, y }, 1, 4, #points + 1, points)
  end
  use(player.armour > 1 and GREEN or RED)
  if player.armour > 0 then beam.path(points, true) end
end

-- Cracks run across the view after a hit.
local function draw_cracks(game)
  local is_rich = beam.detail() == "rich"
  local glow = game.player.armour == 0 and 1 or game.shaken_s / Game.SHAKEN_S
  if glow <= (is_rich and 0 or 0.7) then return end
  beam.colour(glow * glow)
  beam.push()
  beam.clip(table.unpack(picture.VIEW))
  beam.translate(game.player.armour % 2 == 0 and -0.35 or 0.35, -0.3)
  local count = is_rich and 9 or 3
  for crack = 1, count do
    local key = crack + 10 * game.player.armour
    beam.rotate(2 * math.pi / count)
    beam.push()
    beam.scale(maths.mix(0.5, 1, maths.scatter(key)), 3 * maths.scatter(key + 0.6) - 1.5)
    beam.path({ 0, 0, 0.2, 0.1 * maths.scatter(key + 0.3), 0.35, -0.03, 0.7, 0.06 })
    beam.pop()
  end
  beam.clip()
  beam.pop()
end

local function draw_labels(game)
  write(LABEL, "BEST " .. math.max(beam.best_score(), game.points), LEFT, ROWS[2], 0.05, "left")
  write(LABEL, "WAVE " .. game.wave.number, RIGHT, ROWS[2], 0.05, "right")
  write(LABEL, #game.enemies + #game.wave.waiting .. " LEFT", RIGHT, ROWS[3], 0.05, "right")
end

-- Gives whether there is one.
local function draw_message(game)
  local wave, words = game.wave, nil
  if game.phase == "ready" then
    words = game.phase_s > 1 and wave.news or "WAVE " .. wave.number
  elseif game.phase == "cleared" and game.phase_s > 1 then
    words = game.bonus > 0 and "BONUS " .. game.bonus or "REPAIRED"
  end
  if words then write(AMBER, words, 0, 0.3, 0.11) end
  return words ~= nil
end

function hud.draw(game)
  beam.priority("normal")
  write(GREEN, game.points, LEFT, ROWS[1], 0.08, "left")
  if beam.detail() == "rich" then draw_labels(game) end
  -- The cabinet writes GAME OVER, and needs the beam's time for that.
  if game.phase == "over" then return end
  draw_armour(game.player)
  draw_cracks(game)
  if game.multiplier > 1 then write(AMBER, "×" .. game.multiplier, -0.32, ROWS[2], 0.06) end
  -- No enemy is about while there is a message, so the beam's time can go to that.
  if draw_message(game) and beam.detail() ~= "rich" then return end
  draw_radar(game)
  if game.player.armour > 0 then
    -- From so near, a wall shows no edge, and the view would be blank for no clear reason.
    local nose = maths.ahead(game.player, game.player.heading, BLOCKED_M)
    if not game.field:is_clear(game.player, nose) then write(AMBER, "BLOCKED", 0, 0.17, 0.07) end
    draw_sights(game)
    draw_arrow(game)
  end
end

return hud
