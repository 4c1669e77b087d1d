-- title: TANKS
-- summary: HUNT THEM, AND TAKE COVER
--
-- The rules are in game.lua, waves.lua, field.lua, tank.lua and enemy.lua. They use beam.sin and
-- its like, so that a replay is the same game on every computer. The modules that draw and make
-- sounds only watch, and take nothing from math.random, so they can change without spoiling one.

local Game = require("game")
local hud = require("hud")
local picture = require("picture")
local steer = require("pilot")

beam.hint("TURN", "left", "right")
beam.hint("DRIVE", "up", "down")
beam.hint("FIRE", "fire")

local game = Game.new()

local function axis(positive, negative)
  return (beam.down(positive) and 1 or 0) - (beam.down(negative) and 1 or 0)
end

function update(dt)
  -- A stick gives "down" only when it is pulled straight back, and a tank must reverse as it turns.
  local _, stick_y = beam.stick()
  local drive = stick_y < -0.45 and -1 or axis("up", "down")
  game:update(axis("left", "right"), drive, beam.down("fire"), dt)
  beam.score(game.points)
  if game.phase == "over" then beam.game_over() end
end

function draw()
  picture.draw(game)
  hud.draw(game)
end

function pilot()
  local turn, drive, fires = steer(game)
  return { left = turn > 0, right = turn < 0, up = drive > 0, down = drive < 0, fire = fires }
end
