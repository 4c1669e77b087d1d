-- picture.lua: turns the lines of one of MAME's frames into .vec text.

local orientation = require("beamcade/orientation")

local picture = { EMPTY = "frame\n" }

-- Numbers are written as whole ten-thousandths. That is quicker than writing fractions, and no
-- locale can put a decimal comma in them.
local UNIT = 10000
local SEGMENT = "%de-4 %de-4 %de-4 %de-4 %s\n"
local COLOUR = "%de-4 %de-4 %de-4"

-- Every tube is 4:3, whatever the range of the game's coordinates.
local TUBE_WIDTH, TUBE_HEIGHT = 2 * UNIT, 1.5 * UNIT

local function round(value)
    return (value + 0.5) // 1
end

-- MAME's levels are meant for an sRGB display.
local function linear_light(level)
    if level <= 0.04045 then
        return level / 12.92
    end
    return ((level + 0.055) / 1.055) ^ 2.4
end

local function colour_text(rgb, intensity, gamma)
    local function channel(shift)
        local level = (rgb >> shift & 0xff) / 255 * intensity / 255
        return round(UNIT * linear_light(level ^ (1 / gamma)))
    end
    return COLOUR:format(channel(16), channel(8), channel(0))
end

-- Narrows the shares `enter` to `leave` of a line to where one coordinate is from 0 to 1.
local function narrow(enter, leave, from, to)
    if from == to then
        return enter, (from >= 0 and from <= 1) and leave or -1
    end
    local at_0, at_1 = from / (from - to), (from - 1) / (from - to)
    return math.max(enter, math.min(at_0, at_1)), math.min(leave, math.max(at_0, at_1))
end

-- The part of a line within the unit square, or nil. A line that only touches it is no dot.
local function clip(x0, y0, x1, y1)
    if x0 >= 0 and x0 <= 1 and y0 >= 0 and y0 <= 1 and
        x1 >= 0 and x1 <= 1 and y1 >= 0 and y1 <= 1 then
        return x0, y0, x1, y1
    end
    local enter, leave = narrow(0, 1, x0, x1)
    enter, leave = narrow(enter, leave, y0, y1)
    if enter >= leave then
        return nil
    end
    local dx, dy = x1 - x0, y1 - y0
    return x0 + enter * dx, y0 + enter * dy, x0 + leave * dx, y0 + leave * dy
end

-- Returns the functions `clear`, `add_line`, which takes the arguments of MAME's line notifier,
-- and `text`. `gamma` is MAME's option of that name.
function picture.new(mounting, gamma)
    local right_x, right_y = orientation.apply(mounting, TUBE_WIDTH, 0)
    local down_x, down_y = orientation.apply(mounting, 0, -TUBE_HEIGHT)
    local lines, colours = {}, {}
    local frame = {}

    local function place(across, down)
        across, down = across - 0.5, down - 0.5
        return round(across * right_x + down * down_x), round(across * right_y + down * down_y)
    end

    function frame.clear()
        lines, colours = {}, {}
    end

    function frame.add_line(from_x, from_y, to_x, to_y, argb, intensity, width, height)
        local rgb = argb & 0xffffff
        local x0, y0, x1, y1 = clip(from_x / width, from_y / height, to_x / width, to_y / height)
        if not x0 or rgb == 0 or intensity == 0 then
            return
        end
        x0, y0 = place(x0, y0)
        x1, y1 = place(x1, y1)
        local key = rgb << 8 | intensity
        colours[key] = colours[key] or colour_text(rgb, intensity, gamma)
        lines[#lines + 1] = SEGMENT:format(x0, y0, x1, y1, colours[key])
    end

    function frame.text()
        return table.concat(lines) .. picture.EMPTY
    end

    return frame
end

return picture
