#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *items_address, size_t *capacity, size_t count, size_t item_bytes)
{
    if (count <= *capacity) {
        return true;
    }
    if (count > SIZE_MAX / 2 / item_bytes) {
        return false;
    }
    const size_t wanted = count > 2 * *capacity ? count : 2 * *capacity;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, wanted * item_bytes);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}
