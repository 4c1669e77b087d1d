// frame_writer.h: writes a document as it is at one moment, with only what shows and what that
// refers to. The work grows with what is written, and not with the frames that are hidden.
#pragma once

#include "input/svg/helper/timeline.h"

typedef struct frame_writer frame_writer_t;

// The styles must have been inlined. The writer changes the attributes of the slots' targets.
frame_writer_t *frame_writer_open(xml_tree_t *tree, const GArray *slots);
void frame_writer_close(frame_writer_t *writer);

void frame_writer_change(frame_writer_t *writer, const change_t *change);

// A hash of the values of all the slots.
guint64 frame_writer_state(const frame_writer_t *writer);

// The caller frees the text.
GString *frame_writer_write(frame_writer_t *writer);
