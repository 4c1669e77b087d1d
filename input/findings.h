// findings.h: the ways in which the picture falls short of what its file holds.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/report.h"

typedef enum {
    VERDICT_NOTE, // every line is there, though it looks different
    VERDICT_MISSING,
    VERDICT_STILL,
    VERDICT_DARK,
} verdict_t;

typedef enum {
    FINDING_EMPTY,
    FINDING_BLACK,
    FINDING_OFF_SCREEN,
    FINDING_NEVER_SHOWN,
    FINDING_OFF_REGIONS,
    FINDING_NO_POWER,
    FINDING_NO_Z,
    FINDING_NO_COLOUR,
    FINDING_SILENT_LIGHT,
    FINDING_NEGATED_Z,
    FINDING_NEGATED_COLOURS,
    FINDING_OFF_FIELD,
    FINDING_KEPT_OUT,
    FINDING_GUARDED,

    FINDING_STILL_BEAM,
    FINDING_HOT_SPOT,

    FINDING_LOST_COLOUR,
    FINDING_UNUSED_BLANKING,
    FINDING_STUCK_Z,
    FINDING_DEPTH_AS_Z,
    FINDING_UNUSED_LIGHT,
    FINDING_NEGATIVE_COLOUR,
    FINDING_SWINGING_COLOUR,
    FINDING_CLIPPED_SAMPLES,
    FINDING_PAST_FIELD,
    FINDING_GLYPH, // the first that loading finds
    FINDING_FAILED_LAYER,
    FINDING_STREAM_FRAME,
    FINDING_OTHER_KIND,
    FINDING_DAMAGED_FILM,
    FINDING_DAMAGED_SOUND,
    FINDING_SHORT_FACE,
    FINDING_FREE_FORM,
    FINDING_DAMAGED_PICTURE,
    FINDING_PNG_ANIMATION,
    FINDING_OTHER_FILE,
    FINDING_TEXT_PATH,
    FINDING_FLOWED_TEXT,
    FINDING_BITMAP,
    FINDING_MOVING_BITMAP,
    FINDING_FOREIGN_OBJECT,
    FINDING_SMIL_ANIMATION,
    FINDING_CSS_ANIMATION,
    FINDING_SCRIPT,
    FINDING_MASK,
    FINDING_PATTERN,
    FINDING_UNKNOWN_ELEMENT,
    FINDING_UNREAD_PAINT,
    FINDING_UNREAD_GEOMETRY,
    FINDING_PATH_ERROR,

    FINDING_DEPTH_IGNORED,
    FINDING_SIXTH_AS_Z,
    FINDING_UNUSED_CHANNEL,
    FINDING_LOW_Z,
    FINDING_OTHER_COLOUR,
    FINDING_FILTER,
    FINDING_DASHES,
    FINDING_WHITE_ON_WHITE,
    FINDING_NOTHING_TRACED,
    FINDING_NO_FRAME,
    FINDING_UNEXAMINED,
    FINDING_OUT_OF_VIEW,
    FINDING_VISIBLE_LINES,
    FINDING_OUTLINE,
    FINDING_HUGE_FACE,
    FINDING_KIND_COUNT
} finding_kind_t;

enum { FINDING_FILE_BYTES = 64 };

typedef struct {
    uint64_t count;                // 0 if it was not found
    uint64_t line;                 // of the first, in its file; 0 if it has none
    double from_s;                 // in the piece; 0 if it has no time
    uint64_t channels;             // of X-Y audio: a bit for each, from the lowest
    char file[FINDING_FILE_BYTES]; // in a folder: the start of the first one's name
} finding_t;

// A zeroed one holds none. It has no pointers, so it may be copied or sent through a pipe.
typedef struct {
    finding_t of[FINDING_KIND_COUNT];
} findings_t;

// Counts one more. `line` may be 0.
void findings_add(findings_t *findings, finding_kind_t kind, uint64_t line);

// Counts one more channel of X-Y audio. The first is 0.
void findings_add_channel(findings_t *findings, finding_kind_t kind, size_t channel);

// Takes over each kind that `more` has.
void findings_merge(findings_t *findings, const findings_t *more);

// Counts in what was found in one more file of a folder.
void findings_add_of_file(findings_t *findings, const findings_t *found, const char *name);

// Those that hold wherever the piece is placed, and however its light meets the rig.
findings_t findings_of_loading(const findings_t *findings);

bool findings_have(const findings_t *findings, verdict_t verdict);

// Reports each one about the piece `name`, but for those that their reader reports in more detail.
void findings_report(const findings_t *findings, const char *name, const reporter_t *reporter);

// Adds what is missing to the problem, for a file that has nothing else.
void findings_explain(const findings_t *findings, problem_t *problem);

// For programs, such as "text_path".
const char *finding_name(finding_kind_t kind);

// The same, such as "missing".
const char *verdict_name(verdict_t verdict);

verdict_t finding_verdict(finding_kind_t kind);

// What is wrong, where, and the remedy. It does not name the file.
problem_t finding_describe(const findings_t *findings, finding_kind_t kind);
