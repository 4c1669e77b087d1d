-- How any tank moves and shoots, the player's too. Its gun points where its hull does.

local maths = require("maths")

local Tank = { RADIUS_M = 3, RANGE_M = 90 }
Tank.__index = Tank

local TICK_S = 1 / 120
local TO_FULL_SPEED_S = 0.35
local REVERSE_SHARE = 0.8

-- A turn starts slowly, so that a tap on a key is fine enough to aim with.
local FIRST_TURN_SHARE, TO_FULL_TURN_S = 0.15, 0.35

-- `kind` gives its `speed_m_s`, `turn_rad_s` and `armour`, and for a gun `shell_m_s` and
-- `reload_s`.
function Tank.new(kind, place, heading)
  return setmetatable({
    kind = kind,
    x = place.x,
    z = place.z,
    heading = heading,
    speed_m_s = 0,
    turning = 0, -- as a share of its fastest turn
    armour = kind.armour, -- how many hits it takes to destroy it
    loading_s = 0, -- until it can fire
  }, Tank)
end

-- `turn` is 1 for left, -1 for right, or 0. `drive` is 1 for ahead, -1 for back, or 0.
function Tank:move(turn, drive, field, dt)
  if turn * self.turning <= 0 then self.turning = turn * FIRST_TURN_SHARE end
  self.turning = maths.approach(self.turning, turn, dt / TO_FULL_TURN_S)
  self.heading = self.heading + self.turning * self.kind.turn_rad_s * dt

  local top_m_s = self.kind.speed_m_s
  local wanted_m_s = top_m_s * (drive < 0 and drive * REVERSE_SHARE or drive)
  self.speed_m_s = maths.approach(self.speed_m_s, wanted_m_s, top_m_s * dt / TO_FULL_SPEED_S)
  self.x = self.x - beam.sin(self.heading) * self.speed_m_s * dt
  self.z = self.z - beam.cos(self.heading) * self.speed_m_s * dt
  field:push_out(self, Tank.RADIUS_M)
  self.loading_s = math.max(self.loading_s - dt, 0)
end

-- The `turn` that brings it to a heading, or 0 once it is there.
function Tank:turn_to(heading)
  local angle = maths.turn(self.heading, heading)
  local slack = self.kind.turn_rad_s * TICK_S -- any less, and it would overshoot for ever
  return math.abs(angle) < slack and 0 or maths.sign(angle)
end

-- Where to aim so that a shell meets a target that keeps its course.
function Tank:lead(target)
  local place = target
  for _ = 1, 2 do
    local flight_s = maths.distance(self, place) / self.kind.shell_m_s
    place = maths.ahead(target, target.heading, target.speed_m_s * flight_s)
  end
  return place
end

-- Whether a shell that was fired now would reach a tank that stood at this place.
function Tank:has_in_sights(place, field)
  local aside, ahead = maths.relative(self, place)
  return math.abs(aside) < Tank.RADIUS_M and ahead > 0 and ahead < Tank.RANGE_M
    and field:is_clear(self, maths.ahead(self, self.heading, ahead))
end

-- Gives the new shell.
function Tank:fire()
  self.loading_s = self.kind.reload_s
  return {
    owner = self,
    x = self.x,
    z = self.z,
    heading = self.heading,
    speed_m_s = self.kind.shell_m_s,
    flown_m = 0,
  }
end

return Tank
