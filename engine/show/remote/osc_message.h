// osc_message.h: what each OSC address means.
#pragma once

#include "engine/show/remote/osc.h"

// A decoded message. Its arguments are one text, or else any count of finite numbers.
typedef struct {
    const char *address;
    bytes_t text; // `data` is NULL if there is none
    const float *numbers;
    size_t count;
} osc_message_t;

bool osc_obey(osc_t *osc, const osc_message_t *message, problem_t *problem);
