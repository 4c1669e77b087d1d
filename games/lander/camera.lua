-- The view: the whole site from high up, closing in as the ship nears the ground.

local Site = require("site")
local maths = require("maths")

local Camera = {}
Camera.__index = Camera

-- In screen units for each metre.
local FAR_SCALE = 2 / Site.WIDTH_M
local NEAR_SCALE = 3.2 * FAR_SCALE

-- The gap between these keeps a hovering ship from pumping the view in and out.
local CLOSE_IN_M, BACK_OUT_M = 65, 110
local LOOK_AROUND_M = 15
local ZOOM_S = 1.2
local FLOOR_LAG_S = 1

-- On the screen: where each view has its floor, and the box that the ship is kept in.
local FAR_FLOOR, NEAR_FLOOR = -0.85, -0.45
local SIDE, TOP = 0.7, 0.5

-- Afterwards, `x` and `y` are the place that is in the middle of the screen.
function Camera.new(ship)
  local camera = setmetatable({
    ship = ship,
    far_x = Site.WIDTH_M / 2,
    floor_y = ship.site:height_at(ship.x),
    closes_in = false,
    zoom = 0, -- from 0 for far to 1 for near
  }, Camera)
  camera:follow(0)
  return camera
end

function Camera:follow(dt)
  local ship = self.ship
  self.closes_in = ship:clearance(LOOK_AROUND_M) < (self.closes_in and BACK_OUT_M or CLOSE_IN_M)
  self.zoom = maths.approach(self.zoom, self.closes_in and 1 or 0, dt / ZOOM_S)
  self.far_x = maths.clamp(self.far_x, ship.x - SIDE / FAR_SCALE, ship.x + SIDE / FAR_SCALE)
  self.floor_y = maths.mix(self.floor_y, ship.site:height_at(ship.x), dt / FLOOR_LAG_S)

  -- Blending the ship's two places on the screen, and not the two views, keeps it in sight.
  local share = self.zoom * self.zoom * (3 - 2 * self.zoom)
  local far_scale = math.min(FAR_SCALE, (TOP - FAR_FLOOR) / ship.y)
  local far_y = FAR_FLOOR + ship.y * far_scale
  local near_y = NEAR_FLOOR + (ship.y - self.floor_y) * NEAR_SCALE
  local screen_x = maths.mix((ship.x - self.far_x) * far_scale, 0, share)
  local screen_y = maths.mix(far_y, maths.clamp(near_y, FAR_FLOOR, TOP), share)
  self.scale = maths.mix(far_scale, NEAR_SCALE, share)
  self.x, self.y = ship.x - screen_x / self.scale, ship.y - screen_y / self.scale
end

-- How far the ground reaches to either side on the screen. From very high up it ends, and does not
-- repeat, so that it never costs the beam more.
function Camera:half_width()
  return math.min(self.scale / FAR_SCALE, 1)
end

function Camera:to_screen(x, y)
  return (x - self.x) * self.scale, (y - self.y) * self.scale
end

function Camera:to_site(x, y)
  return self.x + x / self.scale, self.y + y / self.scale
end

return Camera
