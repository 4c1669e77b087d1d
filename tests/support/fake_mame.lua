#!/usr/bin/env lua5.4
-- fake_mame.lua: a stand-in for the program `mame`, which behaves as MAME's source says.
-- It writes its arguments to the file `arguments`, loads the plugins, and runs GAME.lua, which
-- plays the machine's part through the functions in `game` below.
-- FAKE_MAME_AGE is "no-notifiers" or "no-vectors" for an old MAME, or "no-screen" for a late one.
-- luacheck: globals emu manager

local AGE = os.getenv("FAKE_MAME_AGE")
local FLIP_X, FLIP_Y, SWAP_XY = 1, 2, 4

-- What a screen and a driver say of each combination of those flags.
local ORIENTATIONS = {
    [0] = { 0, false, "rot0" },
    [FLIP_X] = { 0, true, "undefined" },
    [FLIP_Y] = { 180, true, "undefined" },
    [FLIP_X | FLIP_Y] = { 180, false, "rot180" },
    [SWAP_XY] = { 90, true, "undefined" },
    [SWAP_XY | FLIP_X] = { 90, false, "rot90" },
    [SWAP_XY | FLIP_Y] = { 270, false, "rot270" },
    [SWAP_XY | FLIP_X | FLIP_Y] = { 270, true, "undefined" },
}

local options = { pluginspath = "/own plugins", rompath = "/own roms", plugin = "", gamma = "1" }
for i, word in ipairs(arg) do
    if options[word:sub(2)] and word:sub(1, 1) == "-" then
        options[word:sub(2)] = arg[i + 1]
    end
end

if arg[#arg] == "-showconfig" then
    assert(not table.concat(arg, " "):find("-cart", 1, true), "unknown option: -cart")
    for name, value in pairs(options) do
        print(("%-25s %s"):format(name, value:find(" ") and '"' .. value .. '"' or value))
    end
    return
end

local function write_file(path, text)
    local file = assert(io.open(path, "w"))
    file:write(text)
    file:close()
end

-- A subscription lasts until it is ended or collected.
local function notifier()
    local callbacks = setmetatable({}, { __mode = "k" })
    local function add(callback)
        local subscription = {}
        function subscription.unsubscribe(self)
            callbacks[self] = nil
        end
        callbacks[subscription] = callback
        return subscription
    end
    local function notify(...)
        for _, callback in pairs(callbacks) do
            callback(...)
        end
    end
    return add, notify
end

local function enumerator(device)
    return {
        at = function(_, index)
            return index == 1 and device or nil
        end,
    }
end

local add_reset, notify_reset = notifier()
local add_stop, notify_stop = notifier()
local periodic, exit_pending = {}, false
emu = {
    register_periodic = function(callback)
        table.insert(periodic, callback)
    end,
    app_version = function()
        return "0.999"
    end,
    print_error = function(text)
        io.stderr:write(text, "\n")
    end,
}
if AGE == "no-notifiers" then
    emu.register_start = function(callback)
        emu.started = add_reset(callback)
    end
else
    emu.add_machine_reset_notifier, emu.add_machine_stop_notifier = add_reset, add_stop
end
manager = {}

local game = { FLIP_X = FLIP_X, FLIP_Y = FLIP_Y, SWAP_XY = SWAP_XY, write_file = write_file }
local notify, width, height
local last_x, last_y = 0.0, 0.0

local function vector_device()
    local device = {}
    notify = {}
    for _, event in ipairs({ "frame_begin", "frame_end", "move", "line" }) do
        local add
        add, notify[event] = notifier()
        device["add_" .. event .. "_notifier"] = function(self, callback)
            assert(self == device)
            return add(callback)
        end
    end
    return device
end

function game.soft_reset()
    notify_reset()
    collectgarbage()
end

-- Starts a machine in the place of the last. `driver` may have a name, flags, a width and a height,
-- and say that it is raster.
function game.start(driver)
    if manager.machine then
        notify_stop()
    end
    local degrees, mirrored, word = table.unpack(ORIENTATIONS[driver.flags or 0])
    local screen = {
        orientation = function()
            return degrees, mirrored, false
        end,
    }
    local gamma = {
        value = function()
            return tonumber(options.gamma)
        end,
    }
    width, height = driver.width or 400, driver.height or 300
    manager.machine = {
        system = { name = driver.name or "game", parent = "0", orientation = word },
        options = { entries = { gamma = gamma } },
        screens = enumerator(AGE ~= "no-screen" and screen),
        exit = function()
            exit_pending = true
        end,
        popmessage = function(_, text)
            print("on the screen: " .. text)
        end,
    }
    local device = vector_device()
    if AGE ~= "no-notifiers" and AGE ~= "no-vectors" then
        manager.machine.vector_devices = enumerator(not driver.raster and device)
    end
    game.soft_reset()
end

-- Each point is { x, y, intensity, colour }, and ends a line from the point before it, even if that
-- was in the last frame. With no intensity it is a move. Colours come with an opaque alpha.
function game.frame(points)
    notify.frame_begin()
    for _, point in ipairs(points) do
        local x, y, intensity = point[1] + 0.0, point[2] + 0.0, point[3] or 0
        local argb = 0xff000000 | (point[4] or 0xffffff)
        if intensity > 0 then
            notify.line(last_x, last_y, x, y, argb, intensity, width, height)
        else
            notify.move(x, y, argb, width, height)
        end
        last_x, last_y = x, y
    end
    notify.frame_end()
end

-- Plays until the machine is told to exit.
function game.repeat_frame(points)
    while not exit_pending do
        game.frame(points)
        for _, callback in ipairs(periodic) do
            callback()
        end
        os.execute("sleep 0.01")
    end
end

write_file("arguments", table.concat(arg, "\n") .. "\n")
package.path = options.pluginspath:gsub("[^;]+", "%0/?.lua;%0/?/init.lua")
if options.plugin:find("beamcade") then
    require("beamcade").startplugin()
end
local name = arg[1] == "-window" and arg[2] or arg[1]
assert(loadfile(name .. ".lua", "t", setmetatable(game, { __index = _G })))()
notify_stop()
