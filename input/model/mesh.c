#include "input/model/mesh.h"

#include <stdlib.h>

void mesh_free(mesh_t *mesh)
{
    free(mesh->vertices);
    free(mesh->corners);
    free(mesh->elements);
    *mesh = (mesh_t){ 0 };
}

// Each is a turn, so that nothing is mirrored.
static void stand_up(double v[3], up_axis_t up)
{
    const double x = v[0], y = v[1], z = v[2];
    const double turned[][3] = {
        [UP_Y] = { x, y, z },         [UP_X] = { -y, x, z },       [UP_Z] = { x, z, -y },
        [UP_MINUS_Y] = { x, -y, -z }, [UP_MINUS_X] = { y, -x, z }, [UP_MINUS_Z] = { x, -z, y },
    };
    for (int axis = 0; axis < 3; axis++) {
        v[axis] = turned[up][axis];
    }
}

float mesh_normalise(mesh_t *mesh, up_axis_t up)
{
    // By the vertices that are drawn; strays do not count.
    vertex_t low = mesh->vertices[mesh->corners[0]], high = low;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        const vertex_t v = mesh->vertices[mesh->corners[i]];
        low = (vertex_t){ fminf(low.x, v.x), fminf(low.y, v.y), fminf(low.z, v.z) };
        high = (vertex_t){ fmaxf(high.x, v.x), fmaxf(high.y, v.y), fmaxf(high.z, v.z) };
    }
    const vertex_t centre = vertex_scale(vertex_add(low, high), 0.5f);
    const float half_diagonal = vertex_length(vertex_sub(high, low)) / 2;
    const float radius = half_diagonal > 0 ? half_diagonal : 1;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vertex_t v = vertex_scale(vertex_sub(mesh->vertices[i], centre), 1 / radius);
        double place[] = { v.x, v.y, v.z };
        stand_up(place, up);
        mesh->vertices[i] = (vertex_t){ (float)place[0], (float)place[1], (float)place[2] };
    }
    mesh->origin[0] += centre.x;
    mesh->origin[1] += centre.y;
    mesh->origin[2] += centre.z;
    stand_up(mesh->origin, up);
    return radius;
}

vertex_t mesh_area(const mesh_t *mesh, const element_t *element)
{
    const uint32_t *corners = mesh->corners + element->first;
    const vertex_t first = mesh->vertices[corners[0]];
    vertex_t sum = { 0, 0, 0 };
    for (size_t i = 1; element->is_face && i + 1 < element->count; i++) {
        const vertex_t a = mesh->vertices[corners[i]], b = mesh->vertices[corners[i + 1]];
        sum = vertex_add(sum, vertex_cross(vertex_sub(a, first), vertex_sub(b, first)));
    }
    return sum;
}
