-- The rules of lander.

local Camera = require("camera")
local Game = require("game")
local Ship = require("ship")
local Site = require("site")
local cases = require("cases")
local fly = require("pilot")

local equal, between, within, TICK_S = cases.equal, cases.between, cases.within, cases.TICK_S
local test = {}

local function play(game, seconds, turn, burns, phase)
  return within(seconds, function()
    game:update(turn, burns, TICK_S)
    return game.phase == phase
  end)
end

local function flying(site_number)
  local game = Game.new()
  game:begin_flight(Site.new(site_number or 1))
  assert(play(game, 2, 0, false, "flying"))
  return game
end

local function pad_worth(site, worth)
  for _, pad in ipairs(site.pads) do
    if pad.worth == worth then return pad end
  end
end

-- A game whose ship has just come down at a pad.
local function touch(how)
  local game = flying(how.site)
  local ship, pad = game.ship, pad_worth(game.site, how.worth or 1)
  game.fuel_s = how.fuel_s or 40
  ship.x, ship.y = pad.x + (how.aside or 0), pad.y
  ship.dx, ship.dy, ship.tilt = how.drift or 0, -(how.fall or 1), math.rad(how.tilt or 0)
  game:update(0, false, TICK_S)
  return game
end

function test.a_landing_is_graded_by_its_worst_part()
  for _, case in ipairs({
    { "PERFECT", 100, fall = 3.9, drift = -1.9, tilt = 5 },
    { "GOOD", 60, fall = 4.1 }, { "GOOD", 60, drift = 2.1 }, { "GOOD", 60, tilt = -11 },
    { "ROUGH", 20, fall = 12.9 }, { "ROUGH", 20, drift = -8.9 }, { "ROUGH", 20, tilt = 21 },
    { "TOO FAST", 0, fall = 13.1 }, { "SKIDDED", 0, drift = -9.1 }, { "TOPPLED", 0, tilt = -23 },
    { "PERFECT", 100, aside = 28 }, { "OFF THE PAD", 0, aside = 32 },
  }) do
    local game = touch(case)
    equal(game.verdict.words, case[1])
    equal(game.points, case[2])
    equal(game.phase, case[2] > 0 and "landed" or "crashed")
  end
end

function test.every_site_has_four_level_pads_and_the_narrower_pay_more()
  for number = 1, 60 do
    local site, wider = Site.new(number), math.huge
    for _, worth in ipairs({ 1, 2, 3, 5 }) do
      local pad = pad_worth(site, worth)
      between(pad.width, 2 * Ship.HALF_WIDTH_M + 8, wider - 1)
      for x = pad.x - pad.width / 2, pad.x + pad.width / 2, 2.5 do
        equal(site:height_at(x), pad.y)
      end
      equal(site:pad_under(pad.x - Site.WIDTH_M, Ship.HALF_WIDTH_M), pad)
      wider = pad.width
    end
    between(site:highest_between(0, Site.WIDTH_M), 50, Ship.new(site).y - 90)
  end
  equal(touch({ worth = 5, fall = 6 }).points, 300)
end

function test.only_thrust_uses_fuel_and_an_empty_tank_gives_none()
  local game = flying()
  play(game, 2, 0, false)
  equal(game.fuel_s, Game.FULL_TANK_S)
  between(game.ship.dy, -6.01, -5.99)
  play(game, 2, 0, true)
  between(Game.FULL_TANK_S - game.fuel_s, 1.9, 2)
  between(game.ship.dy, 11, 12)

  game.fuel_s = 0.1
  assert(play(game, 40, 0, true, "crashed"))
  equal(game.verdict.words, "NO FUEL")
  assert(play(game, 4, 0, true, "over"))
end

function test.a_landing_earns_fuel_and_a_crash_costs_some()
  equal(touch({ worth = 5 }).fuel_s, 52)
  equal(touch({ worth = 5, fall = 10 }).fuel_s, 44)
  equal(touch({ worth = 5, site = 26 }).fuel_s, 40)
  equal(touch({ fuel_s = Game.FULL_TANK_S - 1 }).fuel_s, Game.FULL_TANK_S)
  equal(touch({ fall = 20 }).fuel_s, 30)
end

function test.a_landing_leads_to_the_next_site_and_a_crash_to_the_same()
  local landed, crashed = touch({ fuel_s = 0 }), touch({ fall = 20 })
  local site = crashed.site
  assert(play(landed, 4, 0, false, "ready") and play(crashed, 4, 0, false, "ready"))
  equal(landed.site.number, 2)
  equal(crashed.site, site)
end

function test.a_full_burn_does_not_leave_the_player_waiting()
  local game = flying()
  assert(play(game, 15, 0, true, "crashed"))
  equal(game.verdict.words, "TOO HIGH")
end

function test.each_site_is_harder_than_the_last()
  equal(Site.new(3).wind_m_s2, 0)
  for number = 4, 10 do
    local site, before = Site.new(number), Site.new(number - 1)
    assert(site.gravity_m_s2 > before.gravity_m_s2 and site.refill_share < before.refill_share)
    assert(math.abs(site.wind_m_s2) > math.abs(before.wind_m_s2))
    assert(Ship.new(site).dx > Ship.new(before).dx)
  end
  between(Site.new(1000).gravity_m_s2, 1, 0.7 * Ship.THRUST_M_S2)
end

function test.the_warning_comes_in_time_to_brake()
  for _, number in ipairs({ 1, 8, 20 }) do
    local game = flying(number)
    local ship = game.ship
    game.site.wind_m_s2, ship.dx, ship.x = 0, 0, pad_worth(game.site, 1).x
    assert(within(30, function()
      game:update(0, false, TICK_S)
      return ship:must_brake()
    end))
    play(game, 0.25, 0, false)
    assert(within(30, function()
      game:update(0, true, TICK_S)
      return -ship.dy < Ship.LIMITS.fall_m_s
    end))
    equal(game.phase, "flying")
  end
end

function test.the_pilot_lands_well_and_the_view_closes_in_and_keeps_the_ship()
  for seed = 1, 12 do
    math.randomseed(seed)
    local game = flying(seed)
    local camera = Camera.new(game.ship)
    local far_scale = camera.scale
    assert(within(45, function()
      local turn, burns = fly(game.ship)
      game:update(turn, burns, TICK_S)
      camera:follow(TICK_S)
      local x, y = camera:to_screen(game.ship.x, game.ship.y)
      between(x, -0.8, 0.8)
      between(y, -0.9, 0.55)
      return game.phase ~= "flying"
    end))
    equal(game.verdict.words, "PERFECT")
    between(camera.scale / far_scale, 3, 4)
  end
end

return test
