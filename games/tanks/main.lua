-- title: TANKS
-- A placeholder.

beam.hint("SCORE", "fire")

local points = 0

function update()
  if beam.pressed("fire") then
    points = points + 10
    beam.score(points)
  end
end

function pilot()
  return { fire = math.random() < 0.01 }
end

function draw()
  beam.text(points, 0, 0, 0.2)
end
