-- Runs a table of test cases as a script. They take more work than one tick may do, so they run in
-- a coroutine.

local cases = { TICK_S = 1 / 120 }

function cases.equal(got, expected)
  if got ~= expected then error(("got %s, not %s"):format(got, expected), 2) end
end

function cases.between(got, low, high)
  if got < low or got > high then error(("got %s, not %s to %s"):format(got, low, high), 2) end
end

-- Calls `tick` for up to this many seconds of a game, until it gives true. Gives the time of that.
function cases.within(seconds, tick)
  for count = 1, seconds / cases.TICK_S do
    if tick() then return count * cases.TICK_S end
    if count % 120 == 1 then coroutine.yield() end
  end
  return nil
end

function cases.run(all)
  local runner = coroutine.create(function()
    local count = 0
    for name, case in pairs(all) do
      math.randomseed(1)
      case()
      print("passed: " .. name)
      count = count + 1
    end
    beam.score(count)
  end)
  function update()
    if coroutine.status(runner) == "suspended" then assert(coroutine.resume(runner)) end
  end
  function draw()
    beam.circle(0, 0, 0.5)
  end
end

return cases
