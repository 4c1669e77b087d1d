-- The instruments and the messages. Letters cost the beam more than anything else here, so only a
-- rich rig gets labels.

local Ship = require("ship")

local hud = {}

local LEFT, RIGHT = -0.94, 0.94
local ROWS = { 0.87, 0.76, 0.65 }
local TEXT_HEIGHT = 0.075
local LABEL_HEIGHT = 0.045
local GAUGE_LEFT, GAUGE_WIDTH = -0.69, 0.5
local NEAR_GROUND_M = 50
local BLINK_S = 0.25

local GREEN, AMBER, RED = { 0.3, 1, 0.5 }, { 1, 0.75, 0.1 }, { 1, 0.25, 0.2 }
local LABEL = { 0.25, 0.55, 0.7 }

local function write(colour, ...)
  beam.colour(table.unpack(colour))
  beam.text(...)
end

local function draw_fuel(game)
  local is_low = game.fuel_s < game.LOW_FUEL_S
  local y = ROWS[2]
  beam.colour(table.unpack(is_low and RED or GREEN))
  -- A lean rig has no time for the word until it is a warning.
  local shows_word = beam.detail() ~= "lean"
  if is_low then shows_word = game.phase_s // BLINK_S % 2 == 0 end
  if shows_word then beam.text("FUEL", LEFT, y, 0.05, "left") end
  local level = GAUGE_LEFT + GAUGE_WIDTH * game.fuel_s / game.FULL_TANK_S
  if game.fuel_s > 0 then beam.rectangle(GAUGE_LEFT, y, level, y + 0.05) end
  beam.colour(table.unpack(LABEL))
  if game.fuel_s < game.FULL_TANK_S then beam.line(level, y, GAUGE_LEFT + GAUGE_WIDTH, y) end
end

-- A scope has one colour, so a speed that needs action also gets a mark.
local function draw_speed(speed, arrows, is_deadly, y)
  local words = ("%s%d%s"):format(is_deadly and "! " or "", math.ceil(math.abs(speed) - 0.5),
    speed < 0 and arrows[1] or arrows[2])
  write(is_deadly and RED or GREEN, words, RIGHT, y, TEXT_HEIGHT, "right")
end

local function draw_speeds(ship)
  local skids = math.abs(ship.dx) > Ship.LIMITS.drift_m_s and ship:clearance(0) < NEAR_GROUND_M
  draw_speed(ship.dy, { "↓", "↑" }, ship:must_brake(), ROWS[1])
  draw_speed(ship.dx, { "←", "→" }, skids, ROWS[2])
end

local function draw_wind(wind_m_s2)
  if wind_m_s2 == 0 then return end
  local word = beam.detail() == "lean" and "W" or "WIND"
  write(AMBER, wind_m_s2 < 0 and "←" .. word or word .. "→", 0.12, ROWS[2], 0.055)
end

local function draw_extras(game)
  local best = math.max(beam.best_score(), game.points)
  write(LABEL, "BEST " .. best, LEFT, ROWS[3] + 0.01, LABEL_HEIGHT, "left")
  write(LABEL, "SITE " .. game.site.number, -0.19, ROWS[1], LABEL_HEIGHT, "right")
  for row, label in ipairs({ "SPEED", "DRIFT", "HEIGHT" }) do
    write(LABEL, label, 0.4, ROWS[row], LABEL_HEIGHT, "left")
  end
  local height = math.max(math.floor(game.ship:clearance(Ship.HALF_WIDTH_M)), 0)
  write(GREEN, height, RIGHT, ROWS[3], TEXT_HEIGHT, "right")
end

local function draw_message(game)
  if game.phase == "ready" then
    write(AMBER, "SITE " .. game.site.number, 0, 0.15, 0.12)
  elseif game.phase == "crashed" then
    write(RED, game.verdict.words, 0, 0.35, 0.11)
  elseif game.phase == "landed" then
    write(AMBER, game.verdict.words, 0, 0.35, 0.12)
    write(GREEN, "+" .. game.verdict.points, 0, 0.17, 0.09)
  end
end

function hud.draw(game)
  beam.priority("normal")
  write(GREEN, game.points, LEFT, ROWS[1], TEXT_HEIGHT, "left")
  if beam.detail() == "rich" then draw_extras(game) end
  -- The cabinet writes GAME OVER, and needs the beam's time for that.
  if game.phase == "over" then return end
  draw_fuel(game)
  draw_speeds(game.ship)
  if game.phase == "ready" or game.phase == "flying" then draw_wind(game.site.wind_m_s2) end
  draw_message(game)
end

return hud
