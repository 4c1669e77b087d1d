// The functions of `beam` that load artists' files and draw them.
#include "input/script/helper/arguments.h"
#include "input/script/helper/budget.h"
#include "input/script/helper/folder.h"
#include "input/script/helper/replies.h"

static const char DRAWING[] = "drawing";

static size_t bytes_held_by(const drawing_t *drawing)
{
    size_t bytes = model_bytes(&drawing->model);
    for (size_t i = 0; i < drawing->animation.count; i++) {
        bytes += sizeof(display_list_t) + drawing->animation.frames[i].count * sizeof(segment_t);
    }
    return bytes;
}

static void warn(void *lua, const char *words)
{
    reply_warning(lua, words);
}

// Whether it is dark or still depends on what the script makes of it, and is judged there.
static void tell_losses(lua_State *lua, const drawing_t *drawing, const char *name)
{
    findings_t losses = drawing->findings;
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (finding_verdict(kind) > VERDICT_MISSING) {
            losses.of[kind] = (finding_t){ 0 };
        }
    }
    if (drawing->remark.text[0]) {
        reply_warning(lua, drawing->remark.text);
    }
    findings_report(&losses, name, &(reporter_t){ warn, lua });
    reply_findings(runtime_of(lua), &losses);
}

// The value on top of the stack as a show file would spell it: a word, a number, or two numbers.
static const char *push_spelling(lua_State *lua)
{
    const int value = lua_gettop(lua);
    if (!lua_istable(lua, value) || lua_rawlen(lua, value) != 2) {
        return luaL_tolstring(lua, value, NULL);
    }
    for (int i = 1; i <= 2; i++) {
        lua_rawgeti(lua, value, i);
        luaL_tolstring(lua, -1, NULL);
        lua_remove(lua, -2);
        lua_pushstring(lua, i == 1 ? "," : "");
    }
    lua_concat(lua, 4);
    return lua_tostring(lua, -1);
}

// The second argument is a table of a style's choices, which may be left out.
static drawing_options_t options_with_style(lua_State *lua)
{
    drawing_options_t options = runtime_of(lua)->setup.drawing_options;
    options.holds_films = true;
    if (lua_isnoneornil(lua, 2)) {
        return options;
    }
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 2)) {
        luaL_argcheck(lua, lua_type(lua, -2) == LUA_TSTRING, 2, "each choice needs its name");
        const char *name = lua_tostring(lua, -2);
        problem_t problem;
        if (!style_set_named(&options.style, name, push_spelling(lua), &problem)) {
            luaL_error(lua, "%s: %s", name, problem.text);
        }
    }
    return options;
}

// The upvalue holds each drawing by its name and style until the script ends, so that none is read
// twice or freed. This pushes that key, and then the drawing or nil.
static bool find_loaded(lua_State *lua, const char *kind, const char *name, const style_t *style)
{
    lua_pushlstring(lua, (const char *)style, sizeof *style);
    lua_pushstring(lua, kind);
    lua_pushstring(lua, name);
    lua_concat(lua, 3);
    lua_pushvalue(lua, -1);
    return lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL;
}

// Keeps the new drawing on top of the stack under the key below it.
static int keep_loaded(lua_State *lua, const drawing_t *drawing, const char *name)
{
    luaL_setmetatable(lua, DRAWING);
    budget_spend_memory(lua, bytes_held_by(drawing));
    tell_losses(lua, drawing, name);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, lua_upvalueindex(1));
    return 1;
}

static int load(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    const char *name = folder_name_argument(lua);
    const drawing_options_t options = options_with_style(lua);
    if (find_loaded(lua, "file ", name, &options.style)) {
        return 1;
    }
    lua_pop(lua, 1);
    const script_file_t file = folder_find(lua, name);
    folder_tell(runtime, &file);
    drawing_t *drawing = lua_newuserdatauv(lua, sizeof *drawing, 1);
    problem_t problem;
    if (!drawing_load(drawing, name, &options, &problem)) {
        return luaL_error(lua, "%s", problem.text);
    }
    return keep_loaded(lua, drawing, name);
}

static int load_text(lua_State *lua)
{
    const char *words = luaL_checkstring(lua, 1);
    const drawing_options_t options = options_with_style(lua);
    if (find_loaded(lua, "text ", words, &options.style)) {
        return 1;
    }
    lua_pop(lua, 1);
    drawing_t *drawing = lua_newuserdatauv(lua, sizeof *drawing, 0);
    problem_t problem;
    if (!drawing_from_text(drawing, words, &options, &(reporter_t){ warn, lua }, &problem)) {
        return luaL_error(lua, "%s", problem.text);
    }
    return keep_loaded(lua, drawing, "the text");
}

// The script's colour tints a drawing, and its priority counts unless it is the usual one.
static pen_t pen_for(pen_t own, pen_t script)
{
    const colour_t tint = script.colour;
    return (pen_t){
        .colour = { own.colour.r * tint.r, own.colour.g * tint.g, own.colour.b * tint.b },
        .priority = (int16_t)(script.priority == PRIORITY_NORMAL ? own.priority : script.priority)
    };
}

// What `beamcade show` would draw at the time that the second argument gives.
static const display_list_t *frame_of(lua_State *lua, const drawing_t *drawing)
{
    const animation_t *animation = &drawing->animation;
    const double time_s = fmax(0, optional_number(lua, 2, runtime_of(lua)->time_s));
    if (animation->count == 0) {
        display_list_t *view = &easel_of(lua)->scratch;
        display_list_clear(view);
        const model_pose_t pose = { .turns = (float)model_turns_at(&drawing->model, time_s) };
        model_draw(&drawing->model, pose, &runtime_of(lua)->model_scratch, view);
        return view;
    }
    // A time that is a whole number of frames must count as that, however it was rounded.
    const double late_s = fmin(time_s, 1e9) + 1e-6;
    const double frame = animation->ends_s ? animation_frames_ended(animation, late_s)
                                           : floor(late_s * ANIMATION_USUAL_FPS);
    return &animation->frames[(size_t)fmod(frame, (double)animation->count)];
}

static void draw_frame(lua_State *lua, const drawing_t *drawing, int dimensions)
{
    const pen_t pen = easel_of(lua)->pen;
    const display_list_t *frame = frame_of(lua, drawing);
    for (size_t i = 0; i < frame->count; i++) {
        const segment_t *s = &frame->segments[i];
        draw_line(lua, dimensions, (vector_t){ s->from.x, s->from.y, 0 },
                  (vector_t){ s->to.x, s->to.y, 0 }, pen_for(s->pen, pen));
    }
}

static int draw(lua_State *lua)
{
    draw_frame(lua, luaL_checkudata(lua, 1, DRAWING), 2);
    return 0;
}

// Loading has told only of what beam.draw loses, so this tells the rest, once.
static void tell_wireframe_losses(lua_State *lua, const model_t *model)
{
    const bool is_told = lua_getiuservalue(lua, 1, 1) != LUA_TNIL;
    if (!is_told && model->lines != LINES_ALL && reduction_is_lossy(&model->wireframe_reduction)) {
        problem_t message;
        reduction_describe(&model->wireframe_reduction, "a model in beam.draw3", &message);
        reply_warning(lua, message.text);
        lua_pushboolean(lua, true);
        lua_setiuservalue(lua, 1, 1);
    }
}

static int draw3(lua_State *lua)
{
    const drawing_t *drawing = luaL_checkudata(lua, 1, DRAWING);
    if (drawing->animation.count > 0) {
        draw_frame(lua, drawing, 3);
        return 0;
    }
    const pen_t pen = easel_of(lua)->pen;
    const wireframe_t *wireframe = &drawing->model.wireframe;
    tell_wireframe_losses(lua, &drawing->model);
    for (size_t i = 0; i < wireframe->count; i++) {
        const vertex_t from = wireframe->edges[i].from, to = wireframe->edges[i].to;
        draw_line(lua, 3, (vector_t){ from.x, from.y, from.z }, (vector_t){ to.x, to.y, to.z },
                  pen);
    }
    return 0;
}

void beam_open_drawings(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = { { "load", load },
                                          { "load_text", load_text },
                                          { "draw", draw },
                                          { "draw3", draw3 },
                                          { NULL, NULL } };
    // A script must not get at the metatable, and add a finaliser to it.
    luaL_newmetatable(lua, DRAWING);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
    lua_createtable(lua, 0, 0);
    luaL_setfuncs(lua, FUNCTIONS, 1);
}
