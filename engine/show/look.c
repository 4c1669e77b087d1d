#include "engine/show/look.h"

#include "engine/show/show_time.h"

static point_t point_of(curve_value_t value)
{
    return (point_t){ (float)value.parts[0], (float)value.parts[1] };
}

static void set_value(appearance_t *appearance, look_curve_t which, curve_value_t value)
{
    const float first = (float)value.parts[0];
    switch (which) {
    case LOOK_POSITION:
        appearance->position = point_of(value);
        break;
    case LOOK_SCALE:
        appearance->scale = first;
        break;
    case LOOK_ROTATION:
        appearance->rotation_deg = (float)fmod(value.parts[0], 360);
        break;
    case LOOK_COLOUR:
        appearance->recolour =
            (recolour_t){ .given = true,
                          .value = { first, (float)value.parts[1], (float)value.parts[2] } };
        break;
    case LOOK_BRIGHTNESS:
        appearance->brightness = first;
        break;
    default:
        appearance->reveal = first;
    }
}

appearance_t look_at(const look_t *look, int64_t time_us, const music_levels_t *music)
{
    const curve_moment_t moment = { time_us, look->ease, music };
    appearance_t appearance = APPEARANCE_PLAIN;
    for (look_curve_t which = 0; which < LOOK_CURVE_COUNT; which++) {
        if (look->curves[which].kind != CURVE_NONE) {
            set_value(&appearance, which, curve_at(&look->curves[which], &moment));
        }
    }
    appearance.rotation_deg += (float)fmod(look->spin_deg_per_s * seconds_of(time_us), 360);
    return appearance;
}

bool look_leaves(const look_t *look, box_t canvas)
{
    const curve_t *position = &look->curves[LOOK_POSITION];
    for (size_t i = 0; position->count > 1 && i < position->count; i++) {
        const point_t place = point_of(position->keys[i].value);
        if (!box_contains(canvas, (box_t){ place, place })) {
            return true;
        }
    }
    return false;
}

box_t look_crossed_edges(const look_t *look, int64_t time_us, box_t canvas)
{
    box_t edges = { { -LOOK_NO_EDGE, -LOOK_NO_EDGE }, { LOOK_NO_EDGE, LOOK_NO_EDGE } };
    const curve_t *position = &look->curves[LOOK_POSITION];
    if (position->count < 2) {
        return edges;
    }
    const curve_span_t span = curve_span(position, time_us);
    box_t way = box_empty();
    box_include(&way, point_of(span.from->value));
    box_include(&way, point_of(span.to->value));
    edges.low.x = way.low.x < canvas.low.x ? canvas.low.x : edges.low.x;
    edges.low.y = way.low.y < canvas.low.y ? canvas.low.y : edges.low.y;
    edges.high.x = way.high.x > canvas.high.x ? canvas.high.x : edges.high.x;
    edges.high.y = way.high.y > canvas.high.y ? canvas.high.y : edges.high.y;
    return edges;
}

float look_largest_scale(const look_t *look)
{
    const curve_t *scale = &look->curves[LOOK_SCALE];
    double largest = scale->count > 0 ? 0 : 1;
    for (size_t i = 0; i < scale->count; i++) {
        largest = fmax(largest, scale->keys[i].value.parts[0]);
    }
    return (float)largest;
}

void look_free(look_t *look)
{
    for (size_t i = 0; i < LOOK_CURVE_COUNT; i++) {
        curve_free(&look->curves[i]);
    }
}
