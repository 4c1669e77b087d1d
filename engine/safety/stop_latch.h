// stop_latch.h: what an emergency stop leaves on the disk. The latch is a file that is there until
// the stop is cleared. The mark is a file that changes at each stop and stays, so that a program
// notices even a stop that was cleared before it could look.
#pragma once

#include <stddef.h>

#include "base/file_info.h"
#include "engine/safety/stop_folders.h"

enum { MAX_LATCHED_DACS = 32, DAC_SPEC_BYTES = 320 };

typedef struct {
    file_time_t times[STOP_FOLDER_COUNT]; // zero where there is no mark
} stop_marks_t;

// The values of --out for the DACs whose own stops are engaged.
typedef struct {
    char specs[MAX_LATCHED_DACS][DAC_SPEC_BYTES];
    size_t count;
} latched_dacs_t;

// A latch that cannot be looked at counts as set.
bool stop_latch_is_set(stop_folder_t folder);

// Each of these also works on a latch that is already as it should be.
bool stop_latch_set(stop_folder_t folder, problem_t *problem);
bool stop_latch_remove(stop_folder_t folder, problem_t *problem);

// Links the runtime folder to the state folder's latch, for programs with another state folder.
// The runtime folder then counts as latched while that latch exists, and removing one removes both.
void stop_latch_link(void);

// Makes and removes a file in the state folder: only that shows a disk with no inodes left.
bool stop_latch_try(problem_t *problem);

// The state folder's latch lists DACs so that they can be released after their program has ended.
// The list is an aid only: a DAC that is missing from it stops the next program that opens it.
void stop_latch_add_dac(const char *spec);
void stop_latch_read_dacs(latched_dacs_t *dacs);

// Does nothing where it cannot write.
void stop_mark_set(stop_folder_t folder);

stop_marks_t stop_marks_read(void);

// Whether a folder's mark has changed since `marks` was read. It brings `marks` up to date.
bool stop_mark_changed(stop_marks_t *marks, stop_folder_t folder);
