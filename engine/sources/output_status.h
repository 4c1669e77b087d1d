// output_status.h: what a source may know of a live run's devices and arming. It is only words and
// numbers, so nothing can be changed through it. The strings outlive the source.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { OUTPUT_STATUS_MAX_DEVICES = 32 };

typedef struct {
    const char *output; // its label; "" if it has none
    const char *sink;   // its value of --out
    const char *state;  // "connected", "away", or "failed" once its output has stopped
    uint64_t underruns;
} device_summary_t;

typedef struct {
    const char *arming; // "no laser", or a laser_state_word
    device_summary_t devices[OUTPUT_STATUS_MAX_DEVICES];
    size_t device_count;
} output_status_t;
