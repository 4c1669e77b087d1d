// folder_lock.h: lets one program or thread at a time change the files of a folder.
#pragma once

typedef struct {
    int fd;
} folder_lock_t;

typedef enum {
    FOLDER_LOCK_TAKEN,
    FOLDER_LOCK_BUSY,   // another held it for the whole wait
    FOLDER_LOCK_FAILED, // errno says why
} folder_lock_result_t;

// The lock ends with the process at the latest.
folder_lock_result_t folder_lock_take(folder_lock_t *lock, const char *folder, double wait_s);

// Only for a lock that was taken.
void folder_lock_release(const folder_lock_t *lock);
