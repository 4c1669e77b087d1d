// probe.h: asking the installed librsvg what it can read, by having it draw one pixel. It skips
// what it cannot read without a word, and each version reads more than the last.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A zeroed one is ready. Questions that differ only in their numbers are asked once, and past a
// thousand different ones the answer is yes.
typedef struct {
    GHashTable *answers;
} probe_t;

// A value may run on past a ';'.
bool probe_reads_paint(probe_t *probe, const char *value);
bool probe_reads_length(probe_t *probe, const char *value);

// The pixel, as 0xAARRGGBB, that a colour gives; 0 if it cannot be read.
guint32 probe_colour(const char *value);

// Whether it applies the rules inside @media, and the CSS property `d`.
bool probe_reads_conditions(probe_t *probe);
bool probe_reads_css_path(probe_t *probe);

void probe_free(probe_t *probe);
