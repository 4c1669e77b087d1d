-- What an enemy decides to do. It hunts until it has a clear shot, stops to aim, fires, and moves
-- off while it reloads. Stopping is what makes it fair: that is the warning, and the time to shoot.

local Tank = require("tank")
local maths = require("maths")

local enemy = {}

local FIRING_RANGE_M = 62
local CLOSEST_M = 22
local FLANK_RAD = math.rad(38)
local SWERVE_AFTER_S, SWERVE_M = 0.25, 20
local COVER_WITHIN_M, BEHIND_COVER_M = 45, 12
local WEAVE_RAD, WEAVE_S, CHARGE_M = math.rad(30), 1.1, 38
local SHARP_TURN_RAD = math.rad(50) -- it stops for a turn that is sharper than this
local PATIENCE_S = 50 -- in a wave that lasts longer, they all learn to aim ahead
local LONGEST_MOVE_S = 4

local function enter(tank, plan)
  tank.plan, tank.plan_s, tank.detour = plan, 0, nil
end

function enemy.new(kind, place, heading)
  local tank = Tank.new(kind, place, heading)
  tank.side = math.random(2) == 1 and -1 or 1 -- which way it likes to go round
  tank.age_s = 0
  tank.watched_s = 0 -- how long the player's sights have been on it
  tank.loading_s = kind.reload_s
  enter(tank, kind.shell_m_s and "hunt" or "charge")
  return tank
end

local function drive_to(tank, goal, game, dt)
  local heading
  heading, tank.detour = game.field:way(tank, goal, Tank.RADIUS_M, tank.detour)
  local drive = math.abs(maths.turn(tank.heading, heading)) < SHARP_TURN_RAD and 1 or 0
  tank:move(tank:turn_to(heading), drive, game.field, dt)
end

-- A place on the way to the player, but off to one side by this angle.
local function slant(tank, player, angle)
  local distance = math.min(maths.distance(tank, player), CLOSEST_M)
  return maths.ahead(tank, maths.bearing(tank, player) + angle, distance)
end

local function move_to(tank, goal)
  tank.goal = goal
  enter(tank, "move")
end

local function sidestep(tank, player)
  tank.side = -tank.side
  local heading = maths.bearing(tank, player) + tank.side * math.rad(70)
  move_to(tank, maths.ahead(tank, heading, SWERVE_M))
end

-- The nearest place that has an obstacle between it and the player, or nil.
local function find_cover(tank, game)
  local best, best_distance = nil, math.huge
  for _, obstacle in ipairs(game.field:obstacles_near(tank, COVER_WITHIN_M)) do
    local place = maths.ahead(obstacle, maths.bearing(game.player, obstacle), BEHIND_COVER_M)
    local distance = maths.distance(tank, place)
    if distance < best_distance then best, best_distance = place, distance end
  end
  return best
end

-- Each of these carries out a plan for one tick.
local plans = {}

function plans.hunt(tank, game, dt)
  local player, skills = game.player, game.wave.skills
  local distance = maths.distance(tank, player)
  local has_shot = distance < FIRING_RANGE_M and game.field:is_clear(tank, player)
  local flank = skills.flanks and distance > 2 * CLOSEST_M
    and slant(tank, player, tank.side * FLANK_RAD)
  if has_shot and distance < CLOSEST_M then
    tank:move(tank:turn_to(maths.bearing(tank, player)), 0, game.field, dt)
  elseif flank and not game.field:first_between(tank, flank, Tank.RADIUS_M) then
    drive_to(tank, flank, game, dt)
  else
    drive_to(tank, player, game, dt)
  end

  tank.watched_s = player:has_in_sights(tank, game.field) and tank.watched_s + dt or 0
  if has_shot and tank.loading_s == 0 then
    tank.error_m = game.wave.aim_error_m * (2 * math.random() - 1)
    -- If it always aimed ahead, stopping would always be safe.
    tank.leads = (skills.leads or game.phase_s > PATIENCE_S) and math.random() < 0.6
    tank.steady_s = 0
    enter(tank, "aim")
  elseif skills.swerves and tank.watched_s > SWERVE_AFTER_S then
    tank.watched_s = 0
    sidestep(tank, player)
  end
end

function plans.aim(tank, game, dt)
  local player = game.player
  local target = tank.leads and tank:lead(player) or player
  local heading = maths.bearing(tank, target) + tank.error_m / FIRING_RANGE_M
  tank:move(tank:turn_to(heading), 0, game.field, dt)
  if math.abs(maths.turn(tank.heading, heading)) < math.rad(4) then
    tank.steady_s = tank.steady_s + dt
  end

  if maths.distance(tank, player) > Tank.RANGE_M or not game.field:is_clear(tank, player) then
    enter(tank, "hunt")
  elseif tank.steady_s >= game.wave.aim_s then
    game:fire(tank)
    local cover = game.wave.skills.hides and find_cover(tank, game)
    if cover then
      move_to(tank, cover)
    else
      sidestep(tank, player)
    end
  end
end

-- If it ends up in cover, it stays there until it has reloaded.
function plans.move(tank, game, dt)
  local has_arrived = maths.distance(tank, tank.goal) < Tank.RADIUS_M
  if has_arrived and tank.loading_s > 0 and not game.field:is_clear(tank, game.player) then
    tank:move(0, 0, game.field, dt)
    return
  end
  drive_to(tank, tank.goal, game, dt)
  if has_arrived or tank.plan_s > LONGEST_MOVE_S then enter(tank, "hunt") end
end

-- A ram weaves, but comes straight for the last stretch.
function plans.charge(tank, game, dt)
  local goal = game.player
  if maths.distance(tank, goal) > CHARGE_M and game.field:is_clear(tank, goal) then
    local swing = tank.plan_s // WEAVE_S % 2 == 0 and 1 or -1
    goal = slant(tank, goal, swing * tank.side * WEAVE_RAD)
  end
  drive_to(tank, goal, game, dt)
end

function enemy.update(tank, game, dt)
  tank.age_s, tank.plan_s = tank.age_s + dt, tank.plan_s + dt
  plans[tank.plan](tank, game, dt)
end

return enemy
