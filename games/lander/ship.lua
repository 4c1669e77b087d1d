-- How the ship flies, and how its landings are graded. Its x and y are midway between its feet.

local Site = require("site")
local maths = require("maths")

local Ship = { HALF_WIDTH_M = 6, HEIGHT_M = 12, THRUST_M_S2 = 12 }
Ship.__index = Ship

local START_HEIGHT_M = 390
local START_DRIFT_M_S = 10 -- at the first site
local DRIFT_PER_SITE_M_S = 2
local MOST_DRIFT_M_S = 30

local SPOOL_S = 0.12 -- from no thrust to full, so that a tap gives a small push
local WARNING_SHARE = 0.55
local TILT_RAD_S = math.rad(85)
local MOST_TILT_RAD = math.rad(90)

-- Nobody can stop a key at exactly upright, so a ship that is nearly so rights itself.
local RIGHTING_RAD = math.rad(9)
local RIGHTING_RAD_S = math.rad(12)

-- The best grade whose limits a landing keeps is the one that it gets.
local GRADES = {
  { name = "PERFECT", fall_m_s = 4, drift_m_s = 2, tilt_deg = 6, points = 100, fuel_s = 8 },
  { name = "GOOD", fall_m_s = 8, drift_m_s = 5, tilt_deg = 12, points = 60, fuel_s = 5 },
  { name = "ROUGH", fall_m_s = 13, drift_m_s = 9, tilt_deg = 22, points = 20, fuel_s = 0 },
}
Ship.LIMITS = GRADES[#GRADES]

-- The points that can strike the ground, as x and y from the ship's middle.
local HULL = { { -6, -6 }, { 0, -5 }, { 6, -6 }, { -4, 3 }, { 4, 3 }, { 0, 6 } }

function Ship.new(site)
  local drift = math.min(START_DRIFT_M_S + DRIFT_PER_SITE_M_S * (site.number - 1), MOST_DRIFT_M_S)
  return setmetatable({
    site = site,
    x = Site.WIDTH_M * 0.25,
    y = START_HEIGHT_M,
    dx = drift,
    dy = 0,
    tilt = 0, -- radians anticlockwise
    throttle = 0, -- from 0 to 1
  }, Ship)
end

-- `turn` is 1 to tilt left, -1 to tilt right, or 0.
function Ship:fly(turn, burns, dt)
  if turn ~= 0 then
    self.tilt = maths.approach(self.tilt, turn * MOST_TILT_RAD, TILT_RAD_S * dt)
  elseif math.abs(self.tilt) < RIGHTING_RAD then
    self.tilt = maths.approach(self.tilt, 0, RIGHTING_RAD_S * dt)
  end
  self.throttle = maths.approach(self.throttle, burns and 1 or 0, dt / SPOOL_S)
  local push = self.throttle * Ship.THRUST_M_S2
  self.dx = self.dx + (self.site.wind_m_s2 - push * beam.sin(self.tilt)) * dt
  self.dy = self.dy + (push * beam.cos(self.tilt) - self.site.gravity_m_s2) * dt
  self.x, self.y = self.x + self.dx * dt, self.y + self.dy * dt
end

-- How far it is above the highest ground within `reach` to either side.
function Ship:clearance(reach)
  return self.y - self.site:highest_between(self.x - reach, self.x + reach)
end

-- Whether it is falling so fast that little of the engine's power is left to spare.
function Ship:must_brake()
  local braking_m_s2 = WARNING_SHARE * (Ship.THRUST_M_S2 - self.site.gravity_m_s2)
  local excess = self.dy * self.dy - Ship.LIMITS.fall_m_s * Ship.LIMITS.fall_m_s
  return self.dy < 0 and excess > 2 * braking_m_s2 * math.max(self:clearance(0), 0)
end

function Ship:touches_ground()
  local sin, cos = beam.sin(self.tilt), beam.cos(self.tilt)
  for _, point in ipairs(HULL) do
    local x = self.x + point[1] * cos - point[2] * sin
    local y = self.y + Ship.HEIGHT_M / 2 + point[1] * sin + point[2] * cos
    if y <= self.site:height_at(x) then return true end
  end
  return false
end

-- Which of a grade's limits it is breaking, in words, or nil.
function Ship:fault(grade)
  if -self.dy > grade.fall_m_s then return "TOO FAST" end
  if math.abs(self.dx) > grade.drift_m_s then return "SKIDDED" end
  if math.abs(self.tilt) > math.rad(grade.tilt_deg) then return "TOPPLED" end
  return nil
end

-- The grade that it would get if it touched a pad now, or else nil and the reason.
function Ship:grade()
  for _, grade in ipairs(GRADES) do
    if not self:fault(grade) then return grade end
  end
  return nil, self:fault(Ship.LIMITS)
end

-- It keeps its speeds, so that the player can still read how the landing went.
function Ship:settle_on(pad)
  self.y, self.tilt, self.throttle = pad.y, 0, 0
end

return Ship
