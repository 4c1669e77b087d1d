-- The game's sounds, all made from notes.

local sounds = {}

-- A note dies away, so a steady sound is a run of notes that overlap.
local RUMBLE_EVERY_S = 0.06
local WARNING_EVERY_S = 0.3
local LOW_FUEL_EVERY_S = 1.2

local TUNE_STEP_S = 0.11
local TUNES_HZ = {
  PERFECT = { 523, 659, 784, 1047, 1319, 1568 },
  GOOD = { 392, 523, 659, 784 },
  ROUGH = { 262, 247 },
}

local function play_tune(wave, pitches_hz, step_s)
  for i, hz in ipairs(pitches_hz) do
    beam.sound(wave, hz, 3 * step_s, { delay = (i - 1) * step_s, volume = 0.35 })
  end
end

-- Call it on each tick of a flight.
function sounds.flight(game, dt)
  local function is_due(every_s)
    return game.phase_s % every_s < dt
  end
  local ship = game.ship
  if ship.throttle > 0 and is_due(RUMBLE_EVERY_S) then
    beam.sound("noise", 300 + 500 * ship.throttle, 0.3, { volume = 0.3 * ship.throttle })
  end
  if is_due(WARNING_EVERY_S) and ship:must_brake() then
    beam.sound("sine", 1175, 0.1, { volume = 0.25 })
  end
  if game.fuel_s < game.LOW_FUEL_S and is_due(LOW_FUEL_EVERY_S) then
    beam.sound("square", 440, 0.3, { to = 330, volume = 0.15 })
  end
end

function sounds.landing(grade_name)
  beam.sound("sine", 110, 0.25, { to = 45, volume = 0.7 })
  play_tune("triangle", TUNES_HZ[grade_name], TUNE_STEP_S)
end

function sounds.crash()
  beam.sound("noise", 2500, 1.8, { to = 90, volume = 0.7 })
  beam.sound("sine", 90, 0.9, { to = 28, volume = 0.6 })
end

function sounds.game_over()
  play_tune("triangle", { 392, 311, 262, 196 }, 2.5 * TUNE_STEP_S)
end

return sounds
