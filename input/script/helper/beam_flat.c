// The functions of `beam` that draw on the screen, and set the pen and the transform.
#include "input/script/helper/arguments.h"
#include "input/script/helper/replies.h"
#include "input/text/text.h"
#include "vector/font.h"

enum { FEWEST_SIDES = 12, MOST_SIDES = 360 };

// How far a curve's sides may stray from it, on the screen.
static const double CURVE_TOLERANCE = 0.001;

static int line(lua_State *lua)
{
    draw_given_line(lua, 2);
    return 0;
}

static int dot(lua_State *lua)
{
    draw_given_dot(lua, 2);
    return 0;
}

static int path(lua_State *lua)
{
    draw_path(lua, 2);
    return 0;
}

static int rectangle(lua_State *lua)
{
    const vector_t low = vector_argument(lua, 1, 2);
    const vector_t high = vector_argument(lua, 3, 2);
    const vector_t corners[] = { low, { high.x, low.y, 0 }, high, { low.x, high.y, 0 }, low };
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        draw_line(lua, 2, corners[i - 1], corners[i], easel_of(lua)->pen);
    }
    return 0;
}

// Of a whole circle. It is a multiple of four, so that the circle reaches its radius on each axis.
static double sides_for(const easel_t *easel, double radius)
{
    const basis_t *flat = &easel->transforms.flat;
    const double scale =
        fmax(hypot(flat->x_axis.x, flat->x_axis.y), hypot(flat->y_axis.x, flat->y_axis.y));
    const double sides = PI * sqrt(fabs(radius) * scale / (2 * CURVE_TOLERANCE));
    return 4 * ceil(fmin(fmax(sides, FEWEST_SIDES), MOST_SIDES) / 4);
}

// The first three arguments are the centre and the radius.
static void draw_arc(lua_State *lua, double start_rad, double sweep_rad)
{
    const easel_t *easel = easel_of(lua);
    const vector_t centre = vector_argument(lua, 1, 2);
    const double radius = number_argument(lua, 3);
    const double turns = fabs(sweep_rad) / (2 * PI);
    const int sides = radius == 0 ? 1 : (int)ceil(sides_for(easel, radius) * turns);
    vector_t from = centre;
    for (int i = 0; i <= sides && sides > 0; i++) {
        // A whole circle must end exactly where it began, to be drawn as one closed stroke.
        const int step = turns == 1 ? i % sides : i;
        const double angle_rad = start_rad + sweep_rad * step / sides;
        const vector_t to = { centre.x + radius * cos(angle_rad),
                              centre.y + radius * sin(angle_rad), 0 };
        if (i > 0) {
            draw_line(lua, 2, from, to, easel->pen);
        }
        from = to;
    }
}

static int circle(lua_State *lua)
{
    draw_arc(lua, 0, 2 * PI);
    return 0;
}

static int arc(lua_State *lua)
{
    const double start_rad = number_argument(lua, 4);
    const double sweep_rad = number_argument(lua, 5) - start_rad;
    draw_arc(lua, start_rad, fmax(-2 * PI, fmin(sweep_rad, 2 * PI)));
    return 0;
}

static const char *words_argument(lua_State *lua)
{
    size_t length;
    const char *words = luaL_checklstring(lua, 1, &length);
    if (length > TEXT_MAX_BYTES) {
        luaL_argerror(lua, 1, lua_pushfstring(lua, "it is over %d bytes long", TEXT_MAX_BYTES));
    }
    return words;
}

static void warn_of_missing_glyph(lua_State *lua, const char *words)
{
    runtime_t *runtime = runtime_of(lua);
    while (*words && runtime->findings.of[FINDING_GLYPH].count == 0) {
        const uint32_t character = font_next_character(&words);
        if (!font_has(character)) {
            problem_t warning;
            problem_set(&warning,
                        "the stroke font has no U+%04lX, and draws a box; try beam.load_text",
                        (unsigned long)character);
            reply_warning(lua, warning.text);
            reply_findings(runtime, &(findings_t){ .of[FINDING_GLYPH].count = 1 });
        }
    }
}

static int text(lua_State *lua)
{
    static const char *const ALIGNMENTS[] = {
        [ALIGN_LEFT] = "left", [ALIGN_CENTRE] = "centre", [ALIGN_RIGHT] = "right", "center", NULL
    };
    easel_t *easel = easel_of(lua);
    const char *words = words_argument(lua);
    const vector_t anchor = vector_argument(lua, 2, 2);
    const double height = number_argument(lua, 4);
    const int chosen = lua_isnoneornil(lua, 5) ? ALIGN_CENTRE : word_argument(lua, 5, ALIGNMENTS);
    const text_align_t align = chosen > ALIGN_RIGHT ? ALIGN_CENTRE : (text_align_t)chosen;
    warn_of_missing_glyph(lua, words);
    display_list_clear(&easel->scratch);
    font_draw(&easel->scratch, words, (point_t){ 0, 0 }, (text_style_t){ 1, align, easel->pen });
    for (size_t i = 0; i < easel->scratch.count; i++) {
        const segment_t *s = &easel->scratch.segments[i];
        const vector_t from = { anchor.x + height * s->from.x, anchor.y + height * s->from.y, 0 };
        const vector_t to = { anchor.x + height * s->to.x, anchor.y + height * s->to.y, 0 };
        draw_line(lua, 2, from, to, s->pen);
    }
    return 0;
}

static int text_width(lua_State *lua)
{
    const float width = font_width(words_argument(lua), 1);
    lua_pushnumber(lua, width * number_argument(lua, 2));
    return 1;
}

static float level_argument(lua_State *lua, int index)
{
    return (float)fmax(0, fmin(number_argument(lua, index), 1));
}

static int colour(lua_State *lua)
{
    colour_t chosen = colour_grey(level_argument(lua, 1));
    if (lua_gettop(lua) > 1) {
        chosen.g = level_argument(lua, 2);
        chosen.b = level_argument(lua, 3);
    }
    easel_of(lua)->pen.colour = chosen;
    return 0;
}

static int priority(lua_State *lua)
{
    static const char *const NAMES[] = { "scenery", "normal", "essential", NULL };
    easel_of(lua)->pen.priority = (int16_t)(PRIORITY_SCENERY + word_argument(lua, 1, NAMES));
    return 0;
}

static int clip(lua_State *lua)
{
    easel_t *easel = easel_of(lua);
    if (lua_gettop(lua) == 0) {
        easel->clips = false;
        return 0;
    }
    const vector_t a = vector_argument(lua, 1, 2);
    const vector_t b = vector_argument(lua, 3, 2);
    easel->clips = true;
    easel->clip_low = (vector_t){ fmin(a.x, b.x), fmin(a.y, b.y), 0 };
    easel->clip_high = (vector_t){ fmax(a.x, b.x), fmax(a.y, b.y), 0 };
    return 0;
}

static int push(lua_State *lua)
{
    easel_t *easel = easel_of(lua);
    if (easel->depth == EASEL_MAX_DEPTH) {
        return luaL_error(lua, "beam.push() is more than %d deep; is a beam.pop() missing?",
                          EASEL_MAX_DEPTH);
    }
    easel->pushed[easel->depth++] = easel->transforms;
    return 0;
}

static int pop(lua_State *lua)
{
    easel_t *easel = easel_of(lua);
    if (easel->depth == 0) {
        return luaL_error(lua, "this beam.pop() has no beam.push() before it");
    }
    easel->transforms = easel->pushed[--easel->depth];
    return 0;
}

static int translate(lua_State *lua)
{
    apply_given_move(lua, 2);
    return 0;
}

static int rotate(lua_State *lua)
{
    apply_first(lua, 2, basis_turned((vector_t){ 0, 0, 1 }, number_argument(lua, 1)));
    return 0;
}

static int scale(lua_State *lua)
{
    basis_t scaled = BASIS_PLAIN;
    scaled.x_axis.x = number_argument(lua, 1);
    scaled.y_axis.y = optional_number(lua, 2, scaled.x_axis.x);
    apply_first(lua, 2, scaled);
    return 0;
}

void beam_open_flat(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = {
        { "line", line },         { "dot", dot },
        { "path", path },         { "rectangle", rectangle },
        { "circle", circle },     { "arc", arc },
        { "text", text },         { "text_width", text_width },
        { "colour", colour },     { "color", colour },
        { "priority", priority }, { "push", push },
        { "pop", pop },           { "translate", translate },
        { "rotate", rotate },     { "scale", scale },
        { "clip", clip },         { NULL, NULL },
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
