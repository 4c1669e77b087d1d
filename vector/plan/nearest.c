#include "vector/plan/nearest.h"

// The middle of each stretch of the array splits it, by x and by y in turn.
enum { LEAF_SIZE = 8 };

static float coordinate(point_t p, bool by_y)
{
    return by_y ? p.y : p.x;
}

// Hoare's selection, which stays linear when many values are equal.
static void move_median_to_middle(tree_point_t *items, ptrdiff_t count, bool by_y)
{
    const ptrdiff_t middle = count / 2;
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const float pivot = coordinate(items[middle].at, by_y);
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (coordinate(items[i].at, by_y) < pivot) {
                i++;
            }
            while (coordinate(items[j].at, by_y) > pivot) {
                j--;
            }
            if (i <= j) {
                const tree_point_t held = items[i];
                items[i] = items[j];
                items[j] = held;
                i++;
                j--;
            }
        }
        if (j < middle) {
            low = i;
        }
        if (middle < i) {
            high = j;
        }
    }
}

static void arrange(tree_point_t *items, size_t count, bool by_y)
{
    if (count > LEAF_SIZE) {
        move_median_to_middle(items, (ptrdiff_t)count, by_y);
        arrange(items, count / 2, !by_y);
        arrange(items + count / 2 + 1, count - count / 2 - 1, !by_y);
    }
}

void nearest_index(tree_point_t *tree, size_t count)
{
    arrange(tree, count, false);
}

static bool could_take(const nearest_t *found, float distance_squared)
{
    return distance_squared < found->distances_squared[NEAREST_COUNT - 1];
}

static void consider(nearest_t *found, const tree_point_t *point, point_t p)
{
    const point_t offset = point_sub(point->at, p);
    const float distance_squared = point_dot(offset, offset);
    if (!could_take(found, distance_squared)) {
        return;
    }
    if (found->count < NEAREST_COUNT) {
        found->count++;
    }
    size_t i = found->count - 1;
    for (; i > 0 && found->distances_squared[i - 1] > distance_squared; i--) {
        found->distances_squared[i] = found->distances_squared[i - 1];
        found->owners[i] = found->owners[i - 1];
    }
    found->distances_squared[i] = distance_squared;
    found->owners[i] = point->owner;
}

static void search(nearest_t *found, const tree_point_t *items, size_t count, point_t p, bool by_y)
{
    if (count <= LEAF_SIZE) {
        for (size_t i = 0; i < count; i++) {
            consider(found, &items[i], p);
        }
        return;
    }
    const size_t middle = count / 2;
    const tree_point_t *halves[] = { items, items + middle + 1 };
    const size_t counts[] = { middle, count - middle - 1 };
    const float beyond = coordinate(p, by_y) - coordinate(items[middle].at, by_y);
    const bool own = beyond > 0;
    search(found, halves[own], counts[own], p, !by_y);
    if (could_take(found, beyond * beyond)) {
        consider(found, &items[middle], p);
        search(found, halves[!own], counts[!own], p, !by_y);
    }
}

nearest_t nearest_within(const tree_point_t *tree, size_t count, point_t p, float reach)
{
    nearest_t found = { 0 };
    found.distances_squared[NEAREST_COUNT - 1] = reach * reach;
    search(&found, tree, count, p, false);
    return found;
}
