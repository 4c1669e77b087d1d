-- title: BOUNCE
beam.hint("MOVE", "left", "right")

local FLOOR, WALL, REACH = -0.8, 0.9, 0.2
local bat = 0
local ball = { x = 0, y = 0.4, dx = math.random() - 0.5, dy = 0 }
local points = 0

function update(dt)
  if beam.down("left") then bat = bat - 2 * dt end
  if beam.down("right") then bat = bat + 2 * dt end
  local x, _, held = beam.pointer()
  if held then bat = x end
  bat = math.max(REACH - WALL, math.min(bat, WALL - REACH))

  ball.dy = ball.dy - 2 * dt
  ball.x, ball.y = ball.x + ball.dx * dt, ball.y + ball.dy * dt
  if math.abs(ball.x) > WALL and ball.x * ball.dx > 0 then
    ball.dx = -ball.dx
    beam.sound("blip")
  end
  if ball.y < FLOOR and ball.y > FLOOR - 0.05 and math.abs(ball.x - bat) < REACH then
    points = points + 1
    ball.y, ball.dy = FLOOR, 2.2
    ball.dx = (math.random() - 0.5) * (2 + points / 2)
    beam.score(points)
    beam.sound("square", 220 + 20 * points, 0.1)
  elseif ball.y < -1 then
    beam.game_over()
  end
end

function draw()
  beam.colour(0.2, 0.5, 1)
  beam.path({ -0.95, -0.9, -0.95, 0.9, 0.95, 0.9, 0.95, -0.9 })
  beam.text(points, 0, 0.65, 0.15)
  beam.priority("essential")
  beam.colour(0, 1, 0.5)
  beam.rectangle(bat - REACH, FLOOR - 0.1, bat + REACH, FLOOR - 0.05)
  beam.colour(1, 0.8, 0)
  if ball.y > -0.95 then beam.circle(ball.x, ball.y, 0.05) end
end

function pilot()
  return { left = ball.x < bat - 0.05, right = ball.x > bat + 0.05 }
end
