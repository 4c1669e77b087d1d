-- Three rings that move to music: the bass in the middle, and the treble outside.
--   beamcade show visualiser.lua --music song.flac
--   beamcade show visualiser.lua --music audio

local TURN, POINTS = 2 * math.pi, 240

-- Each ring swells with one band, and grows petals with the others.
local RINGS = {
  { radius = 0.12, swell = 0.16, bands = { 1, 2 }, petals = 3, colour = { 1, 0.15, 0.4 } },
  { radius = 0.42, swell = 0.08, bands = { 3, 4, 5 }, petals = 6, colour = { 1, 0.7, 0.1 } },
  { radius = 0.72, swell = 0.06, bands = { 6, 7, 8 }, petals = 12, colour = { 0.1, 0.8, 1 } },
}

local spin = 0

function update(dt)
  spin = spin + dt * (0.1 + beam.level() ^ 2)
end

local function outline(ring, bands)
  local swell, petal = bands[ring.bands[1]] ^ 2, 0.1
  for i = 2, #ring.bands do
    petal = petal + bands[ring.bands[i]] ^ 2 / (#ring.bands - 1)
  end
  local points = {}
  for i = 1, POINTS do
    local angle = i / POINTS * TURN
    local reach = ring.radius + ring.swell * swell + 0.12 * petal * math.cos(ring.petals * angle)
    points[2 * i - 1], points[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return points
end

function draw()
  local bands = beam.bands()
  for i, ring in ipairs(RINGS) do
    beam.push()
    beam.rotate(spin * (-1) ^ i * 2 / i)
    beam.colour(table.unpack(ring.colour))
    beam.path(outline(ring, bands), true)
    beam.pop()
  end
end
