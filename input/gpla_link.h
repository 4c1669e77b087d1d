// gpla_link.h: what osci-render's Blender add-on sends. Each message is a line: one frame of binary
// GPLA in base64, one frame of JSON, or the word CLOSE.
#pragma once

#include "input/gpla.h"

enum { GPLA_LINK_MAX_MEGABYTES = 16 }; // of a message

// Reads text that comes in pieces. A zeroed link is ready.
typedef struct {
    display_list_t
        frame;           // whole from GPLA_LINK_FRAME until the next call; the caller may change it
    findings_t findings; // of that frame

    char *line;
    size_t length, capacity;
    bool spoiled;    // the rest of this line is passed over
    uint64_t number; // of the messages that have ended
} gpla_link_t;

typedef enum {
    GPLA_LINK_HUNGRY, // the input is used up
    GPLA_LINK_FRAME,
    GPLA_LINK_BAD_MESSAGE, // the problem says why. Reading on starts with the next message
    GPLA_LINK_CLOSED,
} gpla_link_event_t;

// Takes bytes from the front of `input` until something happens. `name` is for messages.
gpla_link_event_t gpla_link_next(gpla_link_t *link, bytes_t *input, const char *name,
                                 problem_t *problem);

// Leaves it zeroed.
void gpla_link_free(gpla_link_t *link);
