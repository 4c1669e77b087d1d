-- The rules of tanks.

local Field = require("field")
local Game = require("game")
local Tank = require("tank")
local cases = require("cases")
local enemy = require("enemy")
local maths = require("maths")
local steer = require("pilot")
local waves = require("waves")

local equal, between, within, TICK_S = cases.equal, cases.between, cases.within, cases.TICK_S
local test = {}

local FIRST_WAVE_OF = { grunt = 1, ram = 3, raider = 5, heavy = 7 }

-- A fight to which nobody comes. The player faces along x = 0, which is a lane with no obstacle.
local function arena(wave_number)
  local game = Game.new()
  game:begin_wave(wave_number or 1)
  game:enter("fighting")
  game.wave.at_once, game.player.heading = 0, 0
  return game
end

local function add_enemy(game, name, place)
  local kind = waves.new(FIRST_WAVE_OF[name]).waiting[1]
  equal(kind.name, name)
  local tank = enemy.new(kind, place, maths.bearing(place, game.player))
  table.insert(game.enemies, tank)
  return tank
end

-- One that neither moves nor shoots.
local function add_target(game, name, place)
  local tank = add_enemy(game, name, place)
  tank.kind.speed_m_s, tank.loading_s = 0, math.huge
  return tank
end

local function play(game, seconds, drive, is_done)
  return within(seconds, function()
    game:update(0, drive, false, TICK_S)
    return is_done and is_done()
  end)
end

local function shoot(game, tank)
  game:fire(tank)
  assert(play(game, 4, 0, function() return #game.shells == 0 end))
end

-- Puts the player in front of an obstacle, and gives a place behind it.
local function hide(game)
  local _, x, z = game.field:obstacle_in(0, 0)
  game.player.x, game.player.z = x, z + 14
  return { x = x, z = z - 14 }
end

function test.an_obstacle_stops_shells_both_ways()
  local game = arena()
  local tank = add_target(game, "grunt", hide(game))
  assert(not game.player:has_in_sights(tank, game.field))
  shoot(game, game.player)
  tank.heading = math.pi
  shoot(game, tank)
  equal(tank.armour, 1)
  equal(game.player.armour, 4)

  game.player.x, tank.x, tank.heading = 0, 0, math.pi
  assert(game.player:has_in_sights(tank, game.field))
  shoot(game, tank)
  shoot(game, game.player)
  equal(tank.armour, 0)
  equal(game.player.armour, 3)
end

function test.a_line_is_clear_just_where_a_shell_would_get_through()
  local field, blocked = arena().field, 0
  for _ = 1, 150 do
    local from = { x = 999 * math.random() - 500, z = 999 * math.random() - 500 }
    local heading, is_clear = 7 * math.random(), true
    for step = 0, 800 do
      is_clear = is_clear and not field:is_solid_at(maths.ahead(from, heading, step / 10))
    end
    equal(field:is_clear(from, maths.ahead(from, heading, 80)), is_clear)
    blocked = blocked + (is_clear and 0 or 1)
    coroutine.yield()
  end
  between(blocked, 30, 120)
end

function test.a_tank_cannot_drive_through_an_obstacle_or_another_tank()
  local game = arena()
  hide(game)
  local kind, _, z = game.field:obstacle_in(0, 0)
  play(game, 3, 1)
  between(game.player.z - z - kind.half_z, Tank.RADIUS_M - 1e-9, Tank.RADIUS_M + 1e-9)

  game = arena()
  add_target(game, "grunt", { x = 0, z = -20 })
  play(game, 3, 1)
  between(game.player.z, -14.01, -13.99)
end

function test.hits_in_a_row_multiply_the_points_until_a_miss()
  local game = arena()
  for _, points in ipairs({ 100, 300, 600, 1000, 1400 }) do
    add_target(game, "grunt", { x = 2, z = -Tank.RANGE_M })
    shoot(game, game.player)
    equal(game.points, points)
  end
  local beyond = add_target(game, "grunt", { x = 0, z = -Tank.RANGE_M - 5 })
  shoot(game, game.player)
  equal(beyond.armour, 1)
  equal(game.multiplier, 1)
end

function test.a_heavy_takes_two_hits_and_one_may_be_an_enemys()
  local game = arena()
  add_target(game, "heavy", { x = 0, z = -30 })
  local behind = add_target(game, "grunt", { x = 0, z = -60 })
  shoot(game, game.player)
  equal(game.points, 0)
  shoot(game, behind)
  equal(game.points, 300)
  equal(game.player.armour, 4)
end

function test.four_hits_end_the_game_but_two_at_once_count_as_one()
  local game = arena()
  for armour = 3, 0, -1 do
    add_enemy(game, "ram", { x = 0, z = -20 })
    add_enemy(game, "ram", { x = 0, z = 20 })
    play(game, 4, 0)
    equal(game.player.armour, armour)
  end
  equal(game.phase, "over")
  equal(game.points, 0)
end

function test.a_cleared_wave_mends_one_hit_and_pays_for_taking_none()
  for hits, expected in pairs({ [0] = { 4, 600 }, [2] = { 3, 0 } }) do
    local game = arena(3)
    for _ = 1, hits do
      game:harm_player()
      play(game, 3, 0)
    end
    game.wave.waiting = {}
    play(game, 3, 0)
    equal(game.player.armour, expected[1])
    equal(game.points, expected[2])
    equal(game.wave.number, 4)
  end
end

function test.each_wave_is_harder_than_the_last()
  for number = 2, 8 do
    local wave, before = waves.new(number), waves.new(number - 1)
    assert(wave.aim_s < before.aim_s and wave.aim_error_m < before.aim_error_m)
    assert(#wave.waiting >= #before.waiting and wave.at_once >= before.at_once)
    assert(wave.waiting[1].reload_s < before.waiting[1].reload_s)
  end
  equal(next(waves.new(1).skills), nil)
  equal(waves.new(1).at_once, 1)
  equal(waves.new(999).at_once, 3)
  between(waves.new(999).aim_s, 0.3, 1)
end

function test.an_enemy_finds_a_player_who_hides_and_stops_before_it_fires()
  for seed = 1, 24 do
    math.randomseed(seed)
    local game = arena(seed % 9 + 1)
    local place = maths.ahead(hide(game), 7 * math.random(), 60 * math.random())
    game.field:push_out(place, Tank.RADIUS_M)
    local tank = add_enemy(game, seed % 2 == 0 and "grunt" or "raider", place)
    local aimed_s = 0
    assert(play(game, 30, 0, function()
      if #game.shells > 0 then return true end
      aimed_s = tank.plan == "aim" and aimed_s + TICK_S or 0
    end))
    between(aimed_s, game.wave.aim_s - TICK_S, 10)
    assert(game.field:is_clear(tank, game.player))
  end
end

function test.nobody_can_drive_away()
  local game = arena()
  local waiting = #game.wave.waiting
  add_target(game, "grunt", { x = 0, z = 100 })
  play(game, 3, 1)
  equal(#game.enemies, 0)
  equal(#game.wave.waiting, waiting + 1)
end

-- Gives what `measure` makes of a grunt straight ahead, without a skill and with it.
local function without_and_with(skill, distance, measure)
  local results = {}
  for i, has_it in ipairs({ false, true }) do
    math.randomseed(2)
    local game = arena()
    game.wave.skills[skill], game.wave.aim_error_m = has_it, 0
    results[i] = measure(game, add_enemy(game, "grunt", { x = 0, z = -distance }))
  end
  return table.unpack(results)
end

function test.enemies_learn_to_flank_and_to_swerve()
  for _, skill in ipairs({ "flanks", "swerves" }) do
    local without, with = without_and_with(skill, 85, function(game, tank)
      play(game, 3, 0)
      return math.abs(tank.x)
    end)
    between(without, 0, 0.5)
    between(with, Tank.RADIUS_M, 30)
  end
end

function test.enemies_learn_to_aim_ahead()
  local without, with = without_and_with("leads", 0, function(game)
    for _, obstacle in ipairs(game.field.pattern) do
      obstacle.kind = { half_x = 0, half_z = 0 }
    end
    local hits = 0
    for _ = 1, 8 do
      game.player.x, game.player.heading, game.player.armour = -20, -math.pi / 2, 4
      game.enemies, game.phase_s, game.shaken_s = {}, 0, 0
      add_enemy(game, "grunt", { x = 10, z = -40 }).loading_s = 0
      assert(play(game, 5, 1, function() return #game.shells > 0 end))
      play(game, 4, 1, function() return #game.shells == 0 end)
      hits = hits + 4 - game.player.armour
    end
    return hits
  end)
  equal(without, 0)
  between(with, 2, 7)
end

function test.enemies_learn_to_hide_while_they_reload()
  local without, with = without_and_with("hides", 50, function(game)
    local hidden = 0
    for _ = 1, 12 do
      game.field, game.enemies, game.shells, game.player.armour = Field.new(), {}, {}, 4
      local tank = add_enemy(game, "raider", { x = 0, z = -50 })
      tank.loading_s = 0
      assert(play(game, 5, 0, function() return #game.shells > 0 end))
      play(game, 5, 0, function() return tank.loading_s < 0.1 end)
      hidden = hidden + (game.field:is_clear(game.player, tank) and 0 or 1)
    end
    return hidden
  end)
  between(without, 0, 6)
  between(with, 9, 12)
end

function test.the_pilot_clears_four_waves_with_little_harm()
  for seed = 1, 4 do
    math.randomseed(seed)
    local game = Game.new()
    assert(within(130, function()
      local turn, drive, fires = steer(game)
      game:update(turn, drive, fires, TICK_S)
      return game.wave.number == 5
    end))
    between(game.player.armour, 3, 4)
    between(game.points, 4000, 10000)
  end
end

return test
