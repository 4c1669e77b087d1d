-- Who comes in each wave, and what they have learnt by then.

local maths = require("maths")

local waves = {}

-- A ram has no gun, and blows itself up against the player.
local KINDS = {
  grunt = { points = 100, armour = 1, speed_m_s = 8, turn_deg_s = 45, shell_m_s = 30 },
  ram = { points = 150, armour = 1, speed_m_s = 16, turn_deg_s = 80 },
  raider = { points = 200, armour = 1, speed_m_s = 14, turn_deg_s = 80, shell_m_s = 34 },
  heavy = { points = 300, armour = 2, speed_m_s = 7, turn_deg_s = 50, shell_m_s = 40 },
}

-- Each wave brings one new thing, and keeps those before it.
local LESSONS = {
  { news = "FIND THEM", kind = "grunt" },
  { news = "THEY FLANK", skill = "flanks" },
  { news = "RAMS", kind = "ram" },
  { news = "THEY SWERVE", skill = "swerves" },
  { news = "RAIDERS", kind = "raider" },
  { news = "THEY AIM AHEAD", skill = "leads" },
  { news = "HEAVIES", kind = "heavy" },
  { news = "THEY HIDE", skill = "hides" },
}

-- Each gives its value in the first wave, what each wave adds, and its limit.
local COUNT = { 3, 0.7, 12 }
local AT_ONCE = { 1, 0.34, 3 }
local AIM_S = { 1.3, -0.08, 0.3 }
local AIM_ERROR_M = { 7, -0.8, 1 }
local RELOAD_S = { 4.5, -0.22, 1.2 }
local PACE = { 1, 0.04, 2 }

local function in_wave(number, rising)
  local first, step, limit = table.unpack(rising)
  return maths.approach(first, limit, math.abs(step) * (number - 1))
end

local function make_kind(name, number)
  local base, pace = KINDS[name], in_wave(number, PACE)
  return {
    name = name,
    points = base.points,
    armour = base.armour,
    speed_m_s = base.speed_m_s * pace,
    turn_rad_s = math.rad(base.turn_deg_s) * pace,
    shell_m_s = base.shell_m_s and base.shell_m_s * pace,
    reload_s = in_wave(number, RELOAD_S),
  }
end

-- Waves are numbered from 1. `waiting` holds the kinds that are still to come, in order.
function waves.new(number)
  local wave = {
    number = number,
    news = LESSONS[number] and LESSONS[number].news,
    at_once = math.floor(in_wave(number, AT_ONCE)),
    aim_s = in_wave(number, AIM_S),
    aim_error_m = in_wave(number, AIM_ERROR_M),
    skills = {},
    waiting = {},
  }
  local names = {}
  for i = 1, math.min(number, #LESSONS) do
    local lesson = LESSONS[i]
    if lesson.skill then wave.skills[lesson.skill] = true end
    if lesson.kind then table.insert(names, 1, lesson.kind) end
  end
  -- The newest kind comes first, and then they take turns.
  for i = 1, math.floor(in_wave(number, COUNT)) do
    wave.waiting[i] = make_kind(names[(i - 1) % #names + 1], number)
  end
  return wave
end

return waves
