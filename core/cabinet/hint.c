#include "core/cabinet/hint.h"

#include <string.h>

enum { KEYS_SIZE = BUTTON_COUNT * (KEY_NAME_BYTES + 1) };

// In heights of a capital: from the middle to a column of keys, and the room there.
static const float ONE_PITCH = 3.3f, ONE_ROOM = 5.7f, TWO_PITCH = 5, TWO_ROOM = 4.7f;
static const float ACTION_ROOM = 8;

static const key_names_t SHIPPED = { { { "←", "→", "↑", "↓", "SPACE", "ENTER", "P", "ESCAPE" },
                                       { "A", "D", "W", "X", "S" } } };

const char *hint_key_name(const key_names_t *keys, int player, unsigned button)
{
    int bit = 0;
    while (button >> bit != 1) {
        bit++;
    }
    return keys->names[player][bit][0] ? keys->names[player][bit] : SHIPPED.names[player][bit];
}

static const char *name_keys(const hint_t *hint, const key_names_t *keys, int player,
                             char text[KEYS_SIZE])
{
    size_t length = 0;
    for (int bit = 0; bit < BUTTON_COUNT; bit++) {
        if (hint->buttons[player] >> bit & 1) {
            const char *name = hint_key_name(keys, player, 1u << bit);
            const size_t size = strlen(name);
            memcpy(text + length, name, size + 1);
            length += size;
            text[length++] = ' ';
        }
    }
    text[length > 0 ? length - 1 : 0] = '\0';
    return text;
}

void hint_draw(const hint_t *hint, const key_names_t *keys, point_t centre, float height,
               display_list_t *list)
{
    const bool two = hint->buttons[0] && hint->buttons[1];
    const float pitch = (two ? TWO_PITCH : ONE_PITCH) * height,
                room = (two ? TWO_ROOM : ONE_ROOM) * height;
    const point_t left = { centre.x - pitch, centre.y }, right = { centre.x + pitch, centre.y };
    const float action_room = two ? ACTION_ROOM * height : room;
    char text[KEYS_SIZE];
    sketch_text_within(list, hint->action, two ? centre : left, height, action_room,
                       colour_scale(INK_GREEN, 0.7f));
    const char *way = hint->way;
    if (!way) {
        way = name_keys(hint, keys, hint->buttons[0] ? 0 : 1, text);
    }
    sketch_text_within(list, way, right, height, room, INK_CYAN);
    if (two) {
        sketch_text_within(list, name_keys(hint, keys, 1, text), left, height, room, INK_MAGENTA);
    }
}
