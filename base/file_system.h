// file_system.h: making, removing and listing files, folders and links. None of these waits for
// the other end of a pipe. Each that fails leaves the cause in errno, for the caller's own message.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

// Each makes an empty file, unless there is a file already. An empty file needs no free block and
// cannot be half written. The second waits until it is on the disk, and the third sets its time of
// writing to now.
bool file_create(const char *path);
bool file_create_synced(const char *path);
bool file_touch(const char *path);

// Succeeds if there is no such file.
bool file_remove(const char *path);

// Neither makes the file. NULL on failure.
FILE *file_open_to_read(const char *path);
FILE *file_open_to_append(const char *path);

// The folder is for this user alone. Succeeds if anything has that name already.
bool folder_create(const char *path);

// Makes it the working folder of the whole process.
bool folder_make_current(const char *path);

// Waits until the names in it are on the disk.
void folder_sync(const char *path);

// Calls `visit` with each name in the folder, in no order. It may remove that file.
bool folder_list(const char *path, void (*visit)(void *context, const char *name), void *context);

// Makes `path` a link to `target`. There is no moment at which an earlier link is missing.
bool link_replace(const char *path, const char *target);

bool link_read(const char *path, char target[PATH_MAX]);
