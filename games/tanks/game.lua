-- One game: its waves, shells, damage and score.

local Field = require("field")
local Tank = require("tank")
local enemy = require("enemy")
local maths = require("maths")
local sounds = require("sounds")
local waves = require("waves")

local Game = { BURST_S = 1.4, SHAKEN_S = 2 }
Game.__index = Game

local PLAYER = {
  armour = 4,
  speed_m_s = 14,
  turn_rad_s = math.rad(85),
  shell_m_s = 90,
  reload_s = 0.8,
}

-- The player is a smaller target than an enemy, since a near miss should feel like one.
local PLAYER_RADIUS_M = 2
local MOST_MULTIPLIER = 4
local UNHARMED_POINTS = 200 -- times the wave's number

local READY_S, CLEARED_S, WRECKED_S = 2.5, 2.5, 2
local ARRIVAL_M, ARRIVAL_GAP_S = 100, 1.5
local LEFT_BEHIND_M = 130

function Game.new()
  local game = setmetatable({
    phase = nil, -- "ready", "fighting" and "cleared" for each wave, then "wrecked" and "over"
    phase_s = 0, -- how long that has lasted
    points = 0,
    multiplier = 1,
    field = Field.new(),
    player = Tank.new(PLAYER, { x = 0, z = 0 }, math.rad(20)),
    shaken_s = 0, -- after a hit, nothing can do harm for this long
    enemies = {},
    shells = {},
    bursts = {}, -- each has a place and an `age_s`, and the `kind` of any tank that it was
  }, Game)
  game:begin_wave(1)
  return game
end

function Game:enter(phase)
  self.phase, self.phase_s = phase, 0
end

function Game:begin_wave(number)
  self.wave = waves.new(number)
  self.bonus = UNHARMED_POINTS * number
  self.next_arrival_s = 0
  self:enter("ready")
end

function Game:burst(place, kind)
  table.insert(self.bursts, { x = place.x, z = place.z, heading = place.heading, kind = kind,
                              age_s = 0 })
end

function Game:fire(tank)
  table.insert(self.shells, tank:fire())
  sounds.shot(tank, self.player)
end

function Game:harm_player()
  if self.shaken_s > 0 or self.phase ~= "fighting" then return end
  self.player.armour = self.player.armour - 1
  self.shaken_s, self.multiplier, self.bonus = Game.SHAKEN_S, 1, 0
  sounds.harm()
  if self.player.armour == 0 then self:enter("wrecked") end
end

function Game:destroy(index)
  local tank = table.remove(self.enemies, index)
  self.next_arrival_s = ARRIVAL_GAP_S
  self:burst(tank, tank.kind)
  sounds.explosion(tank, self.player)
end

-- An enemy that is lured into shooting another earns the player its plain points.
function Game:harm_enemy(index, shell)
  local tank, is_players = self.enemies[index], shell.owner == self.player
  tank.armour = tank.armour - 1
  if tank.armour > 0 then
    self:burst(shell)
    sounds.clang()
    return
  end
  self:destroy(index)
  self.points = self.points + tank.kind.points * (is_players and self.multiplier or 1)
  if is_players then self.multiplier = math.min(self.multiplier + 1, MOST_MULTIPLIER) end
end

-- Gives whether the shell flies on.
function Game:fly(shell, dt)
  local step_m = shell.speed_m_s * dt
  shell.x = shell.x - beam.sin(shell.heading) * step_m
  shell.z = shell.z - beam.cos(shell.heading) * step_m
  shell.flown_m = shell.flown_m + step_m

  if shell.owner ~= self.player and maths.distance(shell, self.player) < PLAYER_RADIUS_M then
    self:harm_player()
    return false
  end
  for index, tank in ipairs(self.enemies) do
    if tank ~= shell.owner and maths.distance(shell, tank) < Tank.RADIUS_M then
      self:harm_enemy(index, shell)
      return false
    end
  end
  local is_blocked = self.field:is_solid_at(shell)
  if is_blocked then
    self:burst(maths.ahead(shell, shell.heading, -step_m))
    sounds.ricochet(shell, self.player)
  end
  local has_missed = is_blocked or shell.flown_m >= Tank.RANGE_M
  if has_missed and shell.owner == self.player then self.multiplier = 1 end
  return not has_missed
end

-- The very first comes from in front, and later ones from further and further round.
function Game:bring_enemy()
  local spread_rad = math.min(0.2 + 0.8 * (self.wave.number - 1) + self.phase_s / 8, math.pi)
  local bearing = self.player.heading + spread_rad * (2 * math.random() - 1)
  local place = maths.ahead(self.player, bearing, ARRIVAL_M)
  self.field:push_out(place, Tank.RADIUS_M)
  local kind = table.remove(self.wave.waiting, 1)
  table.insert(self.enemies, enemy.new(kind, place, bearing + math.pi))
  self.next_arrival_s = ARRIVAL_GAP_S
  sounds.arrival()
end

-- Moves a tank out of another's way.
function Game:part(tank, other)
  local overlap_m = 2 * Tank.RADIUS_M - maths.distance(tank, other)
  if overlap_m > 0 then
    local place = maths.ahead(tank, maths.bearing(other, tank), overlap_m)
    tank.x, tank.z = place.x, place.z
    self.field:push_out(tank, Tank.RADIUS_M)
  end
end

function Game:move_enemies(dt)
  -- Backwards, so that one can be removed on the way.
  for index = #self.enemies, 1, -1 do
    local tank = self.enemies[index]
    enemy.update(tank, self, dt)
    for other = 1, index - 1 do
      self:part(tank, self.enemies[other])
    end
    local distance = maths.distance(tank, self.player)
    if tank.plan == "charge" and distance < 2 * Tank.RADIUS_M then
      self:destroy(index)
      self:harm_player()
    elseif distance > LEFT_BEHIND_M then
      -- It comes back from another side, so nobody can just drive away.
      table.insert(self.wave.waiting, 1, table.remove(self.enemies, index).kind)
    else
      self:part(self.player, tank)
    end
  end
end

function Game:fight(dt)
  self.next_arrival_s = self.next_arrival_s - dt
  local has_room = #self.enemies < self.wave.at_once and self.next_arrival_s <= 0
  if #self.wave.waiting > 0 and has_room then self:bring_enemy() end
  self:move_enemies(dt)
  if self.phase == "fighting" and #self.enemies + #self.wave.waiting == 0 then
    self.points = self.points + self.bonus
    self.player.armour = math.min(self.player.armour + 1, PLAYER.armour)
    self:enter("cleared")
    sounds.cleared(self.bonus > 0)
  end
end

-- `turn` and `drive` are as for Tank:move.
function Game:update(turn, drive, fires, dt)
  self.phase_s = self.phase_s + dt
  self.shaken_s = math.max(self.shaken_s - dt, 0)
  if self.player.armour > 0 then
    self.player:move(turn, drive, self.field, dt)
    if fires and self.player.loading_s == 0 then self:fire(self.player) end
    sounds.battle(self, dt)
  end
  for index = #self.shells, 1, -1 do
    if not self:fly(self.shells[index], dt) then table.remove(self.shells, index) end
  end
  for index = #self.bursts, 1, -1 do
    local burst = self.bursts[index]
    burst.age_s = burst.age_s + dt
    if burst.age_s >= Game.BURST_S then table.remove(self.bursts, index) end
  end

  if self.phase == "fighting" then
    self:fight(dt)
  elseif self.phase == "ready" and self.phase_s >= READY_S then
    self:enter("fighting")
  elseif self.phase == "cleared" and self.phase_s >= CLEARED_S then
    self:begin_wave(self.wave.number + 1)
  elseif self.phase == "wrecked" and self.phase_s >= WRECKED_S then
    self:enter("over")
    sounds.game_over()
  end
end

return Game
