-- title: LANDER
-- summary: SET DOWN GENTLY ON A PAD
--
-- The rules are in game.lua, site.lua and ship.lua. They use beam.sin and beam.cos, so that a
-- replay is the same game on every computer. The modules that draw and make sounds only watch, and
-- take nothing from math.random, so they can change without spoiling one.

local Camera = require("camera")
local Game = require("game")
local fly = require("pilot")
local hud = require("hud")
local picture = require("picture")

beam.hint("TILT", "left", "right")
beam.hint("THRUST", "thrust", "fire")

local game = Game.new()
local camera = Camera.new(game.ship)

function update(dt)
  local turn = (beam.down("left") and 1 or 0) - (beam.down("right") and 1 or 0)
  game:update(turn, beam.down("thrust") or beam.down("fire"), dt)
  beam.score(game.points)
  if game.phase == "over" then beam.game_over() end

  if camera.ship ~= game.ship then camera = Camera.new(game.ship) end
  camera:follow(dt)
end

function draw()
  picture.draw(game, camera)
  hud.draw(game)
end

function pilot()
  local turn, burns = fly(game.ship)
  return { left = turn > 0, right = turn < 0, thrust = burns }
end
