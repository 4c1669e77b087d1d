#include "tests/support/models.h"

#include <stdlib.h>
#include <string.h>

#include "engine/sources/drawing_loader.h"
#include "input/model/model_make.h"
#include "input/model/obj.h"
#include "tests/support/art.h"

vertex_t surface_ball(float along, float across)
{
    const float round = 2 * PI_F * along, down = PI_F * across;
    return (vertex_t){ sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round) };
}

vertex_t surface_torus(float along, float across)
{
    const float radius = 1 + 0.3f * cosf(2 * PI_F * across);
    return (vertex_t){ radius * cosf(2 * PI_F * along), 0.3f * sinf(2 * PI_F * across),
                       radius * sinf(2 * PI_F * along) };
}

vertex_t surface_linked_ring(float along, float across)
{
    const vertex_t v = surface_torus(along, across);
    return (vertex_t){ v.x + 1, v.z, v.y };
}

static vertex_t trefoil(float along)
{
    const float angle = 2 * PI_F * along, radius = 2 + cosf(3 * angle);
    return (vertex_t){ radius * cosf(2 * angle), radius * sinf(2 * angle), sinf(3 * angle) };
}

vertex_t surface_knot(float along, float across)
{
    const vertex_t way = vertex_unit(vertex_sub(trefoil(along + 0.01f), trefoil(along - 0.01f)));
    const vertex_t out = vertex_unit(vertex_cross(way, (vertex_t){ 0, 0, 1 }));
    const vertex_t offset =
        vertex_add(vertex_scale(out, cosf(2 * PI_F * across)),
                   vertex_scale(vertex_cross(way, out), sinf(2 * PI_F * across)));
    return vertex_add(trefoil(along), vertex_scale(offset, 0.45f));
}

static void write_patch(FILE *file, const patch_t *patch, uint64_t *seed)
{
    const int row = patch->across + 1;
    for (int i = 0; i <= patch->along; i++) {
        for (int k = 0; k <= patch->across; k++) {
            const bool is_seam = i == 0 || i == patch->along || k == 0 || k == patch->across;
            const float most = is_seam ? 0 : patch->unevenness;
            const float along = (float)i + random_between(seed, -most, most);
            const float across = (float)k + random_between(seed, -most, most);
            const vertex_t v =
                patch->surface(along / (float)patch->along, across / (float)patch->across);
            fprintf(file, "v %.6f %.6f %.6f\n", v.x, v.y, v.z);
            if (i == 0 || k == 0) {
                continue;
            }
            if (patch->unevenness > 0 && random_between(seed, 0, 1) < 0.5f) {
                fprintf(file, "f -1 -2 -%d\nf -2 -%d -%d\n", row + 1, row + 2, row + 1);
            } else {
                fprintf(file, "f -1 -2 -%d\nf -1 -%d -%d\n", row + 2, row + 2, row + 1);
            }
        }
    }
}

char *patches_as_obj(const patch_t *patches, size_t count)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    assert_non_null(file);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        write_patch(file, &patches[i], &seed);
    }
    fclose(file);
    return text;
}

drawing_options_t model_options(const char *profile, const char *style)
{
    const rig_t rig = test_rig(profile, "");
    drawing_options_t options = drawing_options_for(&rig, 0, true);
    char name[16], value[32];
    for (int used = 0; sscanf(style, "%15[a-z]=%31[^;]%n", name, value, &used) == 2;) {
        problem_t problem;
        assert_true(style_set_named(&options.style, name, value, &problem));
        style += used + (style[used] == ';');
    }
    assert_string_equal(style, "");
    return options;
}

model_t model_of(const char *text, const drawing_options_t *options, findings_t *findings)
{
    mesh_t mesh = { 0 };
    findings_t unwanted = { 0 };
    problem_t problem;
    if (!obj_parse(bytes_of(text), "a.obj", &mesh, &unwanted, &problem)) {
        fail_msg("%s", problem.text);
    }
    model_t model;
    assert_true(model_make(&model, &mesh, options, findings ? findings : &unwanted));
    mesh_free(&mesh);
    return model;
}

display_list_t model_view(const model_t *model, model_pose_t pose)
{
    model_scratch_t scratch = { 0 };
    display_list_t list = { 0 };
    model_draw(model, pose, &scratch, &list);
    assert_false(list.overflowed);
    model_scratch_free(&scratch);
    return list;
}

size_t count_strokes(const display_list_t *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += i == 0 || !point_equal(list->segments[i - 1].to, list->segments[i].from);
    }
    return count;
}
