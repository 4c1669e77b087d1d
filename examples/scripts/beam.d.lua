---@meta
-- What a beamcade script can call, for the Lua language server. docs/scripts.md says the rest.

---@alias beam.Button "left"|"right"|"thrust"|"hyperspace"|"fire"|"up"|"down"|"start"|"pause"|"back"
---@alias beam.Player 1|2
---@alias beam.Wave "sine"|"triangle"|"square"|"noise"

---@alias beam.Effect
---| "shot"
---| "enemy_shot"
---| "explosion_small"
---| "explosion_medium"
---| "explosion_large"
---| "beat_low"
---| "beat_high"
---| "hyperspace"
---| "extra_life"
---| "blip"
---| "thrust"
---| "saucer_large"
---| "saucer_small"

---What `beam.load` or `beam.load_text` has made.
---@class beam.Drawing

---@class beam.Camera
---@field x? number 0 if left out
---@field y? number 0 if left out
---@field z? number 3 if left out
---@field yaw? number radians to the left
---@field pitch? number radians upwards
---@field roll? number radians anticlockwise
---@field fov? number the width of the view in radians; pi / 4 if left out
---@field near? number nothing nearer is drawn; 0.05 if left out

---@class beam.Note
---@field to? number the pitch in Hz that it slides to
---@field volume? number from 0 to 1; 0.5 if left out
---@field delay? number seconds before it starts

---What `pilot` returns: the buttons that are down, the pointer and the stick.
---@class beam.Controls
---@field [beam.Button] boolean
---@field x? number
---@field y? number
---@field pointer? boolean
---@field stick_x? number
---@field stick_y? number

---The screen runs from -1 to 1, with y up. Angles are radians, anticlockwise.
beam = {}

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
function beam.line(x0, y0, x1, y1) end

---@param x number
---@param y number
function beam.dot(x, y) end

---Draws lines through points.
---@param points number[] x0, y0, x1, y1 and so on
---@param closed? boolean whether the last point joins the first
function beam.path(points, closed) end

---Draws the rectangle with these opposite corners.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
function beam.rectangle(x0, y0, x1, y1) end

---@param x number
---@param y number
---@param radius number
function beam.circle(x, y, radius) end

---Draws the part of a circle between two angles.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
function beam.arc(x, y, radius, from, to) end

---Writes words that stand on y.
---@param words string|number
---@param x number
---@param y number
---@param height number of a capital letter
---@param align? "left"|"centre"|"center"|"right" centred on x if left out
function beam.text(words, x, y, height, align) end

---@param words string|number
---@param height number
---@return number width
function beam.text_width(words, height) end

---Sets the colour of what follows. Each part is from 0 to 1, and one number alone is a grey.
---@param red number
---@param green? number
---@param blue? number
function beam.colour(red, green, blue) end

beam.color = beam.colour

---Says how soon an overloaded rig gives up what follows.
---@param priority "scenery"|"normal"|"essential"
function beam.priority(priority) end

---Cuts off what follows at the edges of a rectangle on the screen, whatever the transform.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@overload fun()
function beam.clip(x0, y0, x1, y1) end

---Says how much the rig has time to draw. Only `draw` may ask.
---@return "lean"|"plain"|"rich"
function beam.detail() end

---Says whether the beam goes dark between strokes. Only `draw` may ask.
---@return boolean
function beam.blanks() end

---Remembers the 2D and 3D transforms.
function beam.push() end

---Brings back the transforms of the last `beam.push`.
function beam.pop() end

---@param x number
---@param y number
function beam.translate(x, y) end

---@param angle number
function beam.rotate(angle) end

---@param x number
---@param y? number the same as x if left out
function beam.scale(x, y) end

---Reads a drawing, a folder of frames or a short film from below the script's folder.
---@param name string
---@param choices? { lines?: string, view?: number[], up?: string, turn?: number, trace?: string }
---@return beam.Drawing
function beam.load(name, choices) end

---Makes a drawing of text in any font or script, as `beamcade show --text` would.
---@param words string
---@param choices? { font?: string, trace?: string, align?: string, wrap?: integer }
---@return beam.Drawing
function beam.load_text(words, choices) end

---Draws it as `beamcade show` would, tinted by the colour.
---@param drawing beam.Drawing
---@param time? number seconds into an animation; `beam.time()` if left out
function beam.draw(drawing, time) end

---Places the camera. With no turn it looks along -z, with y up.
---@param camera? beam.Camera
function beam.camera(camera) end

---@param x0 number
---@param y0 number
---@param z0 number
---@param x1 number
---@param y1 number
---@param z1 number
function beam.line3(x0, y0, z0, x1, y1, z1) end

---@param x number
---@param y number
---@param z number
function beam.dot3(x, y, z) end

---@param points number[] x0, y0, z0, x1, y1, z1 and so on
---@param closed? boolean
function beam.path3(points, closed) end

---Makes the convex shape with these corners hide the 3D lines that follow. It draws nothing.
---@param corners number[] x0, y0, z0, x1, y1, z1 and so on, for 3 to 32 corners
function beam.solid(corners) end

---Draws a model within a radius of 1, or a flat drawing at z = 0.
---@param drawing beam.Drawing
---@param time? number
function beam.draw3(drawing, time) end

---@param x number
---@param y number
---@param z number
function beam.translate3(x, y, z) end

---Turns about the axis x, y, z, anticlockwise as seen from its tip.
---@param angle number
---@param x number
---@param y number
---@param z number
function beam.rotate3(angle, x, y, z) end

---@param x number
---@param y? number
---@param z? number
function beam.scale3(x, y, z) end

---Gives where the camera shows a point, or nil if it is not in front.
---@param x number
---@param y number
---@param z number
---@return number? x
---@return number y
---@return number distance
function beam.project(x, y, z) end

---@param button beam.Button
---@param player? beam.Player
---@return boolean down whether it is held
function beam.down(button, player) end

---@param button beam.Button
---@param player? beam.Player
---@return boolean pressed whether it has just gone down
function beam.pressed(button, player) end

---Gives the mouse or the finger.
---@return number x
---@return number y
---@return boolean down
function beam.pointer() end

---Gives a pad's stick, from -1 to 1.
---@return number x
---@return number y
function beam.stick() end

---Adds a line to the card of controls. Call it at the top of the script.
---@param action string
---@param ... beam.Button none stands for the pointer
function beam.hint(action, ...) end

---@return beam.Player count how many are playing
function beam.players() end

---Sets a player's score.
---@param points number
---@param player? beam.Player
function beam.score(points, player) end

---Gives the top of the game's high-score table, or 0. Only `draw` may ask.
---@return integer points
function beam.best_score() end

---Ends the game, and hands its scores to the high-score table.
function beam.game_over() end

---Plays an effect or a note.
---@param wave beam.Wave
---@param hz? number 440 if left out
---@param seconds? number 0.2 if left out
---@param note? beam.Note
---@overload fun(effect: beam.Effect)
function beam.sound(wave, hz, seconds, note) end

---As `math.sin`, but the same to the last digit on every computer.
---@param angle number
---@return number
function beam.sin(angle) end

---As `math.cos`, but the same to the last digit on every computer.
---@param angle number
---@return number
function beam.cos(angle) end

---As `math.atan`, but the same to the last digit on every computer.
---@param y number
---@param x? number 1 if left out
---@return number angle from -pi to pi
function beam.atan(y, x) end

---@return number seconds of signal since the script began
function beam.time() end

---@return number? seconds since midnight, or nil without `--clock`
function beam.time_of_day() end

---@return number level how loud the music is, from 0 to 1
function beam.level() end

---@return number[] bands eight levels, from the bass to the treble
function beam.bands() end

---Gives a value from `--param`, a show file or OSC, of the same kind as the default.
---@generic T
---@param name string
---@param default? T
---@return T
function beam.param(name, default) end
