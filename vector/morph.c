#include "vector/morph.h"

void morpher_free(morpher_t *morpher)
{
    *morpher = (morpher_t){ 0 };
}

void morpher_reset(morpher_t *morpher)
{
    morpher->begun = false;
}

// The part of a list's segment that lies `index` of the way through `count` equal shares of it.
static segment_t piece_of(const display_list_t *list, size_t index, size_t count)
{
    const size_t own = index * list->count / count;
    const size_t first = (own * count + list->count - 1) / list->count;
    const size_t end = ((own + 1) * count + list->count - 1) / list->count;
    const segment_t *whole = &list->segments[own];
    const float step = 1 / (float)(end - first), start = step * (float)(index - first);
    return (segment_t){ point_lerp(whole->from, whole->to, start),
                        point_lerp(whole->from, whole->to, start + step), whole->pen };
}

bool morph_lists(morpher_t *morpher, const display_list_t *from, const display_list_t *to,
                 float share, display_list_t *out)
{
    morpher->begun = true;
    if (!(share > 0 && share < 1) || from->count == 0 || to->count == 0) {
        display_list_append(out, share < 0.5f ? from : to);
        return !out->overflowed;
    }
    const size_t count = from->count > to->count ? from->count : to->count;
    for (size_t i = 0; i < count; i++) {
        const segment_t a = piece_of(from, i, count), b = piece_of(to, i, count);
        display_list_add_line(out, point_lerp(a.from, b.from, share), point_lerp(a.to, b.to, share),
                              share < 0.5f ? a.pen : b.pen);
    }
    return !out->overflowed;
}
