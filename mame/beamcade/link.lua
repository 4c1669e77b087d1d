-- link.lua: the way from the plugin to beamcade, which the launcher gives in the environment.
--
-- BEAMCADE_MAME_PIPE names a pipe or a file. Alone, it takes the frames themselves, and MAME waits
-- for its reader. A live game must never wait, but Lua cannot write without blocking. So if
-- BEAMCADE_MAME_SPOOL names a folder, each frame goes into a file there, and the pipe takes only
-- that file's name. The launcher passes the file on and empties it. While no file is empty,
-- frames are skipped, so the pipe never holds more than a few names. The launcher removes the pipe
-- when it wants MAME to end.

local link = {}

local SPOOL_FILES = 4
local NO_SUCH_FILE = 2 -- ENOENT

local function write_now(file, text)
    local written, problem = file:write(text)
    if not written then
        return nil, problem
    end
    return file:flush()
end

-- Returns whether the file was empty and now holds the text, or nil and a problem.
local function fill_if_empty(path, text)
    local file, problem = io.open(path, "ab")
    if not file then
        return nil, problem
    end
    local filled = false
    if file:seek("end") == 0 then
        filled, problem = write_now(file, text)
    end
    file:close()
    return filled, problem
end

-- Returns the functions `send`, which takes a frame's text, `report_skipped` and `is_removed`; or
-- nil and a problem. `tell` takes messages for the user.
function link.open(tell)
    local pipe_path, spool = os.getenv("BEAMCADE_MAME_PIPE"), os.getenv("BEAMCADE_MAME_SPOOL")
    if not pipe_path then
        return nil, "the plugin has nowhere to send its frames; start MAME with beamcade-mame."
    end
    local pipe, open_problem = io.open(pipe_path, "wb")
    if not pipe then
        return nil, "cannot open " .. open_problem
    end
    local spooled, skipped, broken = 0, 0, false

    local function deliver(text)
        if not spool then
            return write_now(pipe, text)
        end
        local name = tostring(spooled % SPOOL_FILES)
        local filled, problem = fill_if_empty(spool .. "/" .. name, text)
        if not filled then
            return filled, problem
        end
        spooled = spooled + 1
        return write_now(pipe, name .. "\n")
    end

    local function send(text)
        if broken then
            return
        end
        local sent, problem = deliver(text)
        if problem then
            broken = true
            tell("no more frames are sent: " .. problem)
        elseif not sent then
            skipped = skipped + 1
        end
    end

    local function report_skipped()
        if skipped > 0 then
            tell(("%d frames came faster than they were read, and were skipped."):format(skipped))
        end
        skipped = 0
    end

    -- Unlike opening it, renaming a pipe to itself never waits.
    local function is_removed()
        local _, _, code = os.rename(pipe_path, pipe_path)
        return code == NO_SUCH_FILE
    end

    return { send = send, report_skipped = report_skipped, is_removed = is_removed }
end

return link
