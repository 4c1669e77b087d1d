-- Two rows of waves, from x = -2 to 2. The parameter "swell" is their height.

local POINTS = 96

local function row(y, length, speed, height)
  local points = {}
  for i = 0, POINTS do
    local x = 1.98 * (2 * i / POINTS - 1)
    points[2 * i + 1] = x
    points[2 * i + 2] = y + height * math.sin(2 * math.pi * (x + speed * beam.time()) / length)
  end
  beam.path(points)
end

function draw()
  local swell = beam.param("swell", 0.02)
  beam.colour(0.1, 0.7, 1)
  row(0, 0.55, 0.1, swell)
  beam.colour(0.05, 0.3, 1)
  row(-0.13, 0.8, -0.16, 1.3 * swell)
end
