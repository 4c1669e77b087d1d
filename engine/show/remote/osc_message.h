// osc_message.h: what each OSC address means.
#pragma once

#include "base/whole_file.h"
#include "engine/show/remote/osc.h"

// A decoded message. Its arguments are at most one text, and then any count of finite numbers.
typedef struct {
    const char *address;
    bytes_t text; // `data` is NULL if there is none
    const float *numbers;
    size_t count;
} osc_message_t;

bool osc_obey(osc_t *osc, const osc_message_t *message, problem_t *problem);

// The rest is shared by the files that obey.

// `part` is what follows the address's name and a slash, or "". `layer` is NULL unless the address
// is under /layer/NAME.
typedef struct {
    const osc_message_t *message;
    const char *part;
    osc_layer_t *layer;
} osc_call_t;

typedef bool osc_handler_t(osc_t *osc, const osc_call_t *call, problem_t *problem);

enum { OSC_WORD_BYTES = 64 };

// Copies the message's text, which must fit with its NUL and have no other.
bool osc_read_text(const osc_message_t *message, char *text, size_t size, problem_t *problem);

// A bare address is on, as from a button that sends no value.
bool osc_read_switch(const osc_message_t *message, bool *on, problem_t *problem);

// In osc_values.c. For the last, the part is the name of a plain number, such as "scale".
osc_handler_t osc_set_position, osc_set_colour, osc_set_param, osc_reset, osc_set_number;

// A change to the call's layer, or else to the whole picture.
remote_change_t osc_change_for(const osc_call_t *call, change_kind_t kind);

// In osc_pictures.c.
osc_handler_t osc_send_frame, osc_send_overlay, osc_send_text;
void osc_end_picture(osc_t *osc, remote_place_t place);

// Drops the words of one layer that are set or waiting to be, or with NULL those of all.
void osc_forget_words(osc_t *osc, osc_layer_t *layer);
