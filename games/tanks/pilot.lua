-- The demo's pilot. It has a player's controls. It dodges first, and otherwise attacks.

local Tank = require("tank")
local maths = require("maths")

local DANGER_M = 3.2 -- it dodges a shell that would pass nearer than this
local SURE_M = 1.6 -- it fires when it expects to hit this near the middle
local CLOSE_IN_M, AMBUSH_M, BACK_OFF_M = 55, 35, 25
local METRES_PER_RAD = 25 -- a target that takes a turn to face counts as further away
local URGENT_M = 35 -- and one that is about to do harm as nearer

local detour -- the side on which it is passing an obstacle

local function choose_target(game)
  local player, best, best_cost = game.player, nil, math.huge
  for _, tank in ipairs(game.enemies) do
    local turn = maths.turn(player.heading, maths.bearing(player, tank))
    local cost = maths.distance(player, tank) + METRES_PER_RAD * math.abs(turn)
    if tank.plan == "aim" or tank.plan == "charge" then cost = cost - URGENT_M end
    if cost < best_cost then best, best_cost = tank, cost end
  end
  return best
end

-- The shell that would hit first, and how far to its right the player is; or nil.
local function find_threat(game)
  local threat, threat_aside, soonest_s = nil, nil, math.huge
  for _, shell in ipairs(game.shells) do
    local aside, ahead = maths.relative(shell, game.player)
    local is_coming = shell.owner ~= game.player and ahead > 0 and math.abs(aside) < DANGER_M
    local time_s = ahead / shell.speed_m_s
    if is_coming and time_s < soonest_s and game.field:is_clear(shell, game.player) then
      threat, threat_aside, soonest_s = shell, aside, time_s
    end
  end
  return threat, threat_aside
end

-- Turns across the shell's path, and leaves it by the nearer side.
local function dodge(player, shell, aside)
  local angle = maths.turn(shell.heading, player.heading)
  local rightwards = -beam.sin(angle) -- what driving ahead does to `aside`
  local is_across = math.abs(rightwards) > 0.6
  local turn = is_across and 0 or maths.sign(beam.sin(2 * angle))
  local is_moving = math.abs(player.speed_m_s * rightwards) > 2
  return turn, is_moving and maths.sign(player.speed_m_s) or maths.sign(aside * rightwards)
end

local function attack(game, target)
  local player = game.player
  local distance, drive = maths.distance(player, target), 0
  -- It lies in wait for one that is near, since both would otherwise circle the obstacle for ever.
  if not game.field:is_clear(player, target) then
    if distance < AMBUSH_M then return player:turn_to(maths.bearing(player, target)), 0 end
    local heading
    heading, detour = game.field:way(player, target, Tank.RADIUS_M, detour)
    local faces_it = math.abs(maths.turn(player.heading, heading)) < math.rad(40)
    return player:turn_to(heading), faces_it and target.plan ~= "charge" and 1 or 0
  end
  detour = nil
  if distance < BACK_OFF_M or target.plan == "charge" then
    drive = -1
  elseif distance > CLOSE_IN_M then
    drive = 1
  end
  return player:turn_to(maths.bearing(player, player:lead(target))), drive
end

local function would_hit(game, target)
  local player = game.player
  local place = player:lead(target)
  local is_steady = target.turning == 0 or maths.distance(player, target) < CLOSE_IN_M
  return is_steady and math.abs((maths.relative(player, place))) < SURE_M
    and player:has_in_sights(place, game.field)
end

-- Gives `turn`, `drive` and whether to fire.
return function(game)
  local target = choose_target(game)
  local fires = target ~= nil and would_hit(game, target)
  local shell, aside = find_threat(game)
  local turn, drive = 0, 0
  if shell then
    turn, drive = dodge(game.player, shell, aside)
  elseif target then
    turn, drive = attack(game, target)
  end
  return turn, drive, fires
end
