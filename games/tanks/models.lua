-- The shapes of things, in metres, standing on y = 0 and facing along -z. A model has `solids`,
-- which hide what is behind them, and `paths`, which are drawn.

local Field = require("field")

local models = {}

-- A level rectangle at height y, from its front to its back.
local function deck(y, half_width, front, back)
  return { -half_width, y, front, half_width, y, front, half_width, y, back, -half_width, y, back }
end

local function closed(points)
  return table.move(points, 1, 3, #points + 1, { table.unpack(points) })
end

-- A convex body with its corners on these decks. A deck with no width is a ridge or a point.
local function body(...)
  local decks, solid, paths = { ... }, {}, {}
  for _, points in ipairs(decks) do
    table.move(points, 1, #points, #solid + 1, solid)
    if points[1] ~= 0 then
      paths[#paths + 1] = closed(points)
    elseif points[3] ~= points[9] then
      paths[#paths + 1] = { table.unpack(points, 4, 9) }
    end
  end
  for corner = 1, 12, 3 do
    local edge = {}
    for _, points in ipairs(decks) do
      table.move(points, corner, corner + 2, #edge + 1, edge)
    end
    paths[#paths + 1] = edge
  end
  return { solids = { solid }, paths = paths }
end

local function lines(...)
  return { solids = {}, paths = { ... } }
end

local function join(...)
  local model = { solids = {}, paths = {} }
  for _, part in ipairs({ ... }) do
    table.move(part.solids, 1, #part.solids, #model.solids + 1, model.solids)
    table.move(part.paths, 1, #part.paths, #model.paths + 1, model.paths)
  end
  return model
end

-- A part moved to the right, and its twin on the left.
local function pair(part, x)
  local function moved(lists, side)
    local copies = {}
    for i, points in ipairs(lists) do
      copies[i] = { table.unpack(points) }
      for j = 1, #points, 3 do
        copies[i][j] = side * (points[j] + x)
      end
    end
    return copies
  end
  return join({ solids = moved(part.solids, 1), paths = moved(part.paths, 1) },
              { solids = moved(part.solids, -1), paths = moved(part.paths, -1) })
end

local function barrel(y, from, to)
  return body(deck(y - 0.16, 0.16, to, from), deck(y + 0.16, 0.16, to, from))
end

local function gun(y, from, to)
  return lines({ 0, y, from, 0, y, to })
end

local function tracks(x, half_length)
  local belt = body(deck(0, 0.5, 0.8 - half_length, half_length - 0.8),
                    deck(1, 0.5, -half_length, half_length))
  return pair(belt, x)
end

-- Everything that can kill is low and sloping, and every obstacle is tall and upright, so they
-- differ even in one colour. Each enemy has a `simple` model and a `fine` one.
local grunt_turret = body(deck(1.4, 1.2, -1, 1.8), deck(2.7, 0.8, -0.4, 1.5))
local heavy_turret = body(deck(1.4, 2, -1.6, 2.4), deck(3, 1.5, -0.8, 2))

models.enemies = {
  grunt = {
    simple = join(body(deck(0, 2.5, -3, 3), deck(1.4, 1.9, -1.6, 2.6)), grunt_turret,
                  gun(2.1, -0.7, -4.5)),
    fine = join(tracks(2, 3), body(deck(1, 2.3, -2.8, 2.9), deck(1.4, 1.9, -1.6, 2.6)),
                grunt_turret, barrel(2.1, -0.7, -4.5), lines({ 0.6, 2.7, 1.3, 0.6, 4.4, 1.7 })),
  },
  raider = {
    simple = join(body(deck(0, 2.5, -3.4, 2.8), deck(2, 0, 0, 2.2)), gun(1.6, -0.7, -4.5),
                  lines({ -2, 3, 3, 0, 2, 2.2, 2, 3, 3 })),
    fine = join(body(deck(0.4, 1.6, -3.4, 2.8), deck(2, 0.5, 0, 2.2)), barrel(1.6, -0.8, -4.5),
                pair(body(deck(0, 0.4, -2.6, 3), deck(0.9, 0, -1, 2.6)), 2.2),
                pair(lines({ 0, 2, 1, 1.5, 3.1, 3, 0, 2, 2.2 }), 0.5)),
  },
  heavy = {
    simple = join(body(deck(0, 2.9, -3.2, 3.2), deck(1.4, 2.6, -2.4, 3)), heavy_turret,
                  pair(gun(2.2, -1.2, -5), 0.7)),
    fine = join(tracks(2.4, 3.3), body(deck(1, 2.9, -3, 3.2), deck(1.4, 2.6, -2.4, 3)),
                heavy_turret, pair(barrel(2.2, -1.2, -5), 0.7),
                body(deck(3, 0.5, 0.4, 1.4), deck(3.3, 0.4, 0.5, 1.3))),
  },
  ram = {
    simple = lines({ 0, 0.3, 0, 2.2, 1.5, 0, 0, 2.7, 0, -2.2, 1.5, 0, 0, 0.3, 0,
                     0, 1.5, -3, 0, 2.7, 0, 0, 1.5, 2, 0, 0.3, 0 }),
    fine = join(body(deck(0.3, 0, 0, 0), deck(1.5, 2, -2.6, 2), deck(2.7, 0, 0, 0)),
                pair(lines({ 0, 1.5, -2.6, 0.9, 1.5, -3.8, 0, 1.5, -1.4 },
                           { 0, 1.5, 2, 0.9, 2.6, 2.8, 0, 1.5, 0.6 }), 2)),
  },
}

-- What the player can see of their own.
models.own_gun = join(body(deck(1.7, 0.2, -5.4, -2), deck(1.95, 0.08, -5.4, -2)),
                      body(deck(1.5, 0.75, -4.1, -2), deck(2, 0.4, -3.9, -2)))

local HEIGHTS_M = { block = 7, spire = 7, wall = 5 }
local SPIRE_TIP_M = 14

local function obstacle(kind, detail)
  local function floor(y)
    return deck(y, kind.half_x, -kind.half_z, kind.half_z)
  end
  local height = HEIGHTS_M[kind.name]
  local model = body(floor(0), floor(height))
  if kind.name == "spire" and detail ~= "lean" then
    model = body(floor(0), floor(height), deck(SPIRE_TIP_M, 0, 0, 0))
  end
  if detail == "rich" then
    model = join(model, lines(closed(floor(height - 0.8))))
  end
  return model
end

-- By the field's own table for the kind, and then by detail.
models.obstacles = {}
for _, kind in ipairs(Field.KINDS) do
  models.obstacles[kind] = {
    lean = obstacle(kind, "lean"),
    plain = obstacle(kind, "plain"),
    rich = obstacle(kind, "rich"),
  }
end

return models
