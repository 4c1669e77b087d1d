-- init.lua: the MAME plugin. It follows each machine's vector device, and sends its frames on.
-- An old MAME has to load these files to be told that it is too old, so they keep to Lua 5.3.
-- luacheck: read globals emu manager

local link = require("beamcade/link")
local orientation = require("beamcade/orientation")
local picture = require("beamcade/picture")

local plugin = { name = "beamcade" }

-- MAME ends a subscription when it is collected, so these must outlive startplugin.
local subscriptions = { machines = {}, vectors = {} }

local function tell(message)
    emu.print_error("beamcade: " .. message)
end

-- MAME's window may hide the terminal.
local function show(message)
    manager.machine:popmessage("beamcade: " .. message)
end

local function tell_and_show(message)
    tell(message)
    show(message)
end

local function too_old()
    return ("MAME %s is too old to pass on its vectors, so nothing is drawn.\n"
        .. "Use a MAME from March 2026 or later."):format(emu.app_version())
end

local function unsubscribe()
    for _, subscription in ipairs(subscriptions.vectors) do
        subscription:unsubscribe()
    end
    subscriptions.vectors = {}
end

local function subscribe(device, send)
    local machine = manager.machine
    local gamma = machine.options.entries.gamma:value()
    local frame = picture.new(orientation.of(machine), gamma)
    subscriptions.vectors = {
        device:add_frame_begin_notifier(frame.clear),
        device:add_line_notifier(frame.add_line),
        device:add_frame_end_notifier(function()
            send(frame.text())
        end),
    }
end

-- A hard reset or another game brings new devices. A soft reset keeps the old ones.
local function follow_machine(send)
    unsubscribe()
    local machine = manager.machine
    if not machine.vector_devices then
        tell_and_show(too_old())
        return
    end
    local device = machine.vector_devices:at(1)
    if device then
        subscribe(device, send)
        return
    end
    send(picture.EMPTY)
    local is_menu = machine.system.name == "___empty"
    if not is_menu then
        tell_and_show(machine.system.name .. " is not a vector game, so nothing is drawn.")
    end
end

function plugin.startplugin()
    local beamcade, problem = link.open(tell)
    if not beamcade then
        tell(problem)
        return
    end
    -- This runs in pauses and menus too.
    emu.register_periodic(function()
        if beamcade.is_removed() then
            manager.machine:exit()
        end
    end)
    if not emu.add_machine_reset_notifier then
        tell(too_old())
        emu.register_start(function()
            show(too_old())
        end)
        return
    end
    subscriptions.machines = {
        emu.add_machine_reset_notifier(function()
            follow_machine(beamcade.send)
        end),
        emu.add_machine_stop_notifier(function()
            unsubscribe()
            beamcade.report_skipped()
        end),
    }
end

return plugin
