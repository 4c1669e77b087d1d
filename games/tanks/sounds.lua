-- The game's sounds, all made from notes.

local maths = require("maths")

local sounds = {}

-- A note dies away, so a steady sound is a run of notes that overlap.
local ENGINE_EVERY_S = 0.09
local ALARM_EVERY_S = 0.18
local HALF_AS_LOUD_M = 70

local function loudness(place, player)
  return HALF_AS_LOUD_M / (HALF_AS_LOUD_M + maths.distance(place, player))
end

local function play_tune(pitches_hz, step_s)
  for i, hz in ipairs(pitches_hz) do
    beam.sound("square", hz, 2 * step_s, { delay = (i - 1) * step_s, volume = 0.18 })
  end
end

-- Call it on each tick: the engine, and a warning of whoever is aiming or charging.
function sounds.battle(game, dt)
  local player = game.player
  if game.phase_s % ENGINE_EVERY_S < dt then
    local effort = math.abs(player.speed_m_s) / player.kind.speed_m_s + math.abs(player.turning) / 3
    beam.sound("triangle", 55 + 35 * effort, 0.2, { volume = 0.1 + 0.1 * effort })
  end
  if game.phase_s % ALARM_EVERY_S < dt then
    for _, tank in ipairs(game.enemies) do
      if tank.plan == "aim" then
        beam.sound("sine", 1320, 0.08, { volume = 0.2 })
      elseif tank.plan == "charge" then
        local nearness = loudness(tank, player)
        beam.sound("square", 500 * nearness, 0.2, { to = 700 * nearness, volume = 0.15 * nearness })
      end
    end
  end
end

function sounds.arrival()
  beam.sound("sine", 880, 0.7, { volume = 0.25 })
end

function sounds.shot(tank, player)
  local volume = 0.6 * loudness(tank, player)
  beam.sound("noise", 2200, 0.35, { to = 200, volume = volume })
  beam.sound("sine", tank == player and 160 or 420, 0.3, { to = 50, volume = volume })
end

function sounds.ricochet(shell, player)
  beam.sound("triangle", 2400, 0.25, { to = 900, volume = 0.3 * loudness(shell, player) })
end

function sounds.clang()
  beam.sound("square", 620, 0.35, { volume = 0.2 })
  beam.sound("square", 905, 0.25, { volume = 0.15 })
end

function sounds.explosion(tank, player)
  beam.sound("noise", 1400, 1.3, { to = 70, volume = 0.9 * loudness(tank, player) })
end

function sounds.harm()
  beam.sound("noise", 6000, 1.2, { to = 150, volume = 0.7 })
  beam.sound("square", 110, 0.9, { to = 30, volume = 0.35 })
end

function sounds.cleared(is_unharmed)
  play_tune(is_unharmed and { 294, 392, 494, 587, 784 } or { 294, 392, 494 }, 0.12)
end

function sounds.game_over()
  play_tune({ 294, 277, 233, 147 }, 0.3)
end

return sounds
