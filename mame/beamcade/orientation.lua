-- orientation.lua: how a game's tube is mounted. The hooks give coordinates before that is applied.
-- An orientation turns the picture clockwise by `degrees`, and then mirrors it left to right.

local orientation = {}

-- A driver's orientation is "undefined" if it mirrors. All such vector games but these are upside
-- down.
local MIRRORED_UPRIGHT = { barrier = true, sundance = true, tacscan = true }

local function of_driver(system)
    local degrees = tonumber(system.orientation:match("^rot(%d+)$"))
    if degrees then
        return { degrees = degrees, mirrored = false }
    end
    local upright = MIRRORED_UPRIGHT[system.name] or MIRRORED_UPRIGHT[system.parent]
    return { degrees = upright and 270 or 180, mirrored = true }
end

-- In later versions of MAME a vector game has no screen device.
function orientation.of(machine)
    local screen = machine.screens:at(1)
    if not screen then
        return of_driver(machine.system)
    end
    local degrees, mirrored = screen:orientation()
    return { degrees = degrees, mirrored = mirrored }
end

-- Both points are from the centre of the picture, with y up.
function orientation.apply(mounting, x, y)
    for _ = 1, mounting.degrees // 90 do
        x, y = y, -x
    end
    return mounting.mirrored and -x or x, y
end

return orientation
