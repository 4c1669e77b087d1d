-- The demo's pilot. It has the same three buttons as a player. It picks a speed for where it is,
-- and then tilts and burns to reach that speed.

local Ship = require("ship")
local Site = require("site")
local maths = require("maths")

local METRES_PER_WORTH = 70 -- how much further it will fly for each step of a pad's worth
local CRUISE_M_S = 30
local SIDE_BRAKING_M_S2, MOST_SIDE_PUSH_M_S2 = 2.6, 4.5
local BRAKING_SHARE = 0.6 -- of what the engine can spare, after holding the ship up
local TOUCH_M_S = 2.6
local HEADROOM_M = 10
local FLARE_M = 1.5 -- below this it stands upright, whatever its drift
local RESPONSE_S = 0.5 -- how soon it tries to reach a speed
local CLOSING_S = 1.6 -- the same, for the last metres to the pad
local LEAST_LIFT_M_S2 = 2.5 -- it tilts as if it wanted this much, and so never lies on its side
local TILT_SLACK_RAD = math.rad(1)

local flown, pad

local function choose_pad(ship)
  local best, best_value = nil, -math.huge
  local stop_x = ship.x + ship.dx * math.abs(ship.dx) / (2 * SIDE_BRAKING_M_S2)
  for _, each in ipairs(ship.site.pads) do
    local value = each.worth * METRES_PER_WORTH - math.abs(Site.offset(stop_x, each.x))
    if value > best_value then best, best_value = each, value end
  end
  return best
end

-- The speed from which braking at this rate just stops in this distance. It has the same sign.
local function stopping_speed(distance, braking)
  local speed = math.sqrt(2 * braking * math.abs(distance))
  return distance < 0 and -speed or speed
end

local function wanted_dx(offset)
  local limit = math.min(stopping_speed(math.abs(offset), SIDE_BRAKING_M_S2), CRUISE_M_S)
  return maths.clamp(offset / CLOSING_S, -limit, limit)
end

-- It stays above all the ground on its way until it is over the pad.
local function wanted_dy(ship, offset)
  local braking = (Ship.THRUST_M_S2 - ship.site.gravity_m_s2) * BRAKING_SHARE
  local room = pad.width / 2 - Ship.HALF_WIDTH_M
  if math.abs(offset) < room and math.abs(offset - ship.dx) < room then
    return -math.max(stopping_speed(ship.y - pad.y - 2 * FLARE_M, braking), TOUCH_M_S)
  end
  local left = ship.x + math.min(offset, ship.dx, 0) - Ship.HEIGHT_M
  local right = ship.x + math.max(offset, ship.dx, 0) + Ship.HEIGHT_M
  return -stopping_speed(ship.y - ship.site:highest_between(left, right) - HEADROOM_M, braking)
end

-- Gives `turn` and whether to burn.
return function(ship)
  if ship ~= flown then
    flown, pad = ship, choose_pad(ship)
  end
  local site, offset = ship.site, Site.offset(ship.x, pad.x)
  local push_x = (wanted_dx(offset) - ship.dx) / RESPONSE_S
  push_x = maths.clamp(push_x, -MOST_SIDE_PUSH_M_S2, MOST_SIDE_PUSH_M_S2) - site.wind_m_s2
  local push_y = (wanted_dy(ship, offset) - ship.dy) / RESPONSE_S + site.gravity_m_s2
  push_y = maths.clamp(push_y, 0, Ship.THRUST_M_S2)

  local tilt = beam.atan(-push_x, math.max(push_y, LEAST_LIFT_M_S2))
  local turn = (ship.y - pad.y < FLARE_M and 0 or tilt) - ship.tilt
  if math.abs(turn) < TILT_SLACK_RAD then turn = 0 end

  -- The engine is only on or off, so pulses hold the throttle near the share that is needed.
  local push = push_y * beam.cos(ship.tilt) - push_x * beam.sin(ship.tilt)
  return maths.sign(turn), ship.throttle < push / Ship.THRUST_M_S2
end
