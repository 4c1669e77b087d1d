-- One game. It lasts as long as its fuel: a good landing earns some back, and a crash loses some.

local Ship = require("ship")
local Site = require("site")
local sounds = require("sounds")

-- Fuel is counted in seconds of full thrust.
local Game = { FULL_TANK_S = 90, LOW_FUEL_S = 15 }
Game.__index = Game

local CRASH_COST_S = 10
local FUEL_PER_WORTH_S = 0.8
local CEILING_M = 800 -- or a full burn would mean minutes of waiting to come down
local READY_S, VERDICT_S = 1.5, 3

function Game.new()
  local game = setmetatable({
    phase = nil, -- "ready", "flying", then "landed" or "crashed" for each flight; at last "over"
    phase_s = 0, -- how long that has lasted
    points = 0,
    fuel_s = Game.FULL_TANK_S,
    verdict = nil, -- on the last flight: its `words`, and any `points`
  }, Game)
  game:begin_flight(Site.new(1))
  return game
end

function Game:enter(phase)
  self.phase, self.phase_s = phase, 0
end

function Game:begin_flight(site)
  self.site, self.ship = site, Ship.new(site)
  self:enter("ready")
end

function Game:land(pad, grade)
  local points = grade.points * pad.worth
  self.points = self.points + points
  local refill_s = (grade.fuel_s + FUEL_PER_WORTH_S * pad.worth) * self.site.refill_share
  self.fuel_s = math.min(self.fuel_s + refill_s, Game.FULL_TANK_S)
  self.verdict = { words = grade.name, points = points }
  self.ship:settle_on(pad)
  sounds.landing(grade.name)
  self:enter("landed")
end

function Game:crash(cause)
  self.verdict = { words = self.fuel_s == 0 and "NO FUEL" or cause }
  self.fuel_s = math.max(self.fuel_s - CRASH_COST_S, 0)
  sounds.crash()
  self:enter("crashed")
end

function Game:touch_down()
  local pad = self.site:pad_under(self.ship.x, Ship.HALF_WIDTH_M)
  local grade, fault = self.ship:grade()
  if not pad then
    self:crash("OFF THE PAD")
  elseif not grade then
    self:crash(fault)
  else
    self:land(pad, grade)
  end
end

-- After a crash, the player gets another try at the same ground.
function Game:go_on()
  if self.fuel_s == 0 then
    self:enter("over")
    sounds.game_over()
  elseif self.phase == "landed" then
    self:begin_flight(Site.new(self.site.number + 1))
  else
    self:begin_flight(self.site)
  end
end

-- `turn` is as for Ship:fly.
function Game:update(turn, burns, dt)
  self.phase_s = self.phase_s + dt
  if self.phase == "ready" then
    if self.phase_s >= READY_S then self:enter("flying") end
  elseif self.phase == "flying" then
    self.ship:fly(turn, burns and self.fuel_s > 0, dt)
    self.fuel_s = math.max(self.fuel_s - self.ship.throttle * dt, 0)
    sounds.flight(self, dt)
    if self.ship:touches_ground() then
      self:touch_down()
    elseif self.ship.y > CEILING_M then
      self:crash("TOO HIGH")
    end
  elseif self.phase ~= "over" and self.phase_s >= VERDICT_S then
    self:go_on()
  end
end

return Game
