#include "base/staged_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/pipe_stream.h"

enum { NAME_ATTEMPTS = 1000, DAY_S = 24 * 60 * 60 };
enum { SPARE_BLOCK_BYTES = 4096, MAX_SPARE_BYTES = 1 << 20 };

bool write_failed(problem_t *problem, const char *path)
{
    const int cause = errno ? errno : EIO;
    if (cause == EAGAIN || cause == EPIPE) {
        return FAIL(problem, "cannot write %s: %s", path,
                    cause == EPIPE ? "Broken pipe; its reader has ended"
                                   : "nothing reads the pipe in time");
    }
    const char *remedy = "check the path";
    if (cause == ENOSPC || cause == EDQUOT) {
        remedy = "free some space";
    } else if (cause == EFBIG) {
        remedy = "raise the limit on a file's size";
    }
    return FAIL(problem, "cannot write %s: %s; %s or write elsewhere", path, strerror(cause),
                remedy);
}

bool stream_is_file(FILE *stream)
{
    struct stat info;
    return fstat(fileno(stream), &info) == 0 && S_ISREG(info.st_mode);
}

void stream_cut_back(FILE *stream, off_t size)
{
    if (!stream_is_file(stream)) {
        return;
    }
    fflush(stream);
    if (fseeko(stream, size, SEEK_SET) == 0 && ftruncate(fileno(stream), size) == 0) {
        clearerr(stream);
    }
}

// The process in a name of the form .beamcade-PID-N.part, or 0 for any other name.
static long process_of_part(const char *name)
{
    char digits[10];
    int length = 0;
    if (sscanf(name, ".beamcade-%9[0-9]-%*[0-9].part%n", digits, &length) != 1 || name[length]) {
        return 0;
    }
    return strtol(digits, NULL, 10);
}

// Its writer holds a lock on it, which also shows from another container or computer. A process of
// its number may be one that is just about to lock or rename it, but not for a whole day.
static bool part_is_abandoned(int fd, long process)
{
    struct stat info;
    if (fstat(fd, &info) != 0 || !S_ISREG(info.st_mode) || flock(fd, LOCK_SH | LOCK_NB) != 0) {
        return false;
    }
    const bool has_ended = kill((pid_t)process, 0) != 0 && errno == ESRCH;
    return has_ended || time(NULL) - info.st_mtime > DAY_S;
}

static void remove_abandoned_parts(const char *folder)
{
    DIR *entries = opendir(*folder ? folder : ".");
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        const long process = process_of_part(entry->d_name);
        if (process == 0) {
            continue;
        }
        const int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
        const int fd = openat(dirfd(entries), entry->d_name, flags);
        if (fd < 0) {
            continue;
        }
        if (part_is_abandoned(fd, process)) {
            unlinkat(dirfd(entries), entry->d_name, 0);
        }
        close(fd);
    }
    closedir(entries);
}

// Not mkstemp, whose files are private whatever the umask says.
static int create_beside(staged_file_t *file)
{
    const char *slash = strrchr(file->path, '/');
    const int folder_length = slash ? (int)(slash + 1 - file->path) : 0;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", folder_length, file->path);
    remove_abandoned_parts(folder);

    int fd = -1;
    errno = EEXIST;
    for (int attempt = 0; fd < 0 && errno == EEXIST && attempt < NAME_ATTEMPTS; attempt++) {
        if (snprintf(file->temporary, sizeof file->temporary, "%.*s.beamcade-%ld-%d.part",
                     folder_length, file->path, (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        fd = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (fd < 0) {
        file->temporary[0] = '\0';
        return -1;
    }
    flock(fd, LOCK_EX | LOCK_NB);
    file->folder = open(*folder ? folder : ".", O_RDONLY | O_CLOEXEC);
    file->name_at = (size_t)folder_length;
    if (file->folder < 0) { // it may be written to, but not read
        file->folder = AT_FDCWD;
        file->name_at = 0;
    }
    return fd;
}

static int open_target(staged_file_t *file, const char *path)
{
    struct stat old;
    if (strcmp(path, "-") == 0) {
        return dup(STDOUT_FILENO);
    }
    if (stat(path, &old) != 0) {
        if (errno != ENOENT || !*path) {
            return -1;
        }
        return create_beside(file);
    }
    if (!S_ISREG(old.st_mode)) {
        return open(path, O_WRONLY | O_CLOEXEC);
    }
    // The file behind a link is replaced, not the link, and it keeps its permissions.
    if (access(path, W_OK) != 0 || !realpath(path, file->path)) {
        return -1;
    }
    const int fd = create_beside(file);
    if (fd >= 0) {
        fchmod(fd, old.st_mode & 0777);
    }
    return fd;
}

bool staged_file_open(staged_file_t *file, const char *path, problem_t *problem)
{
    *file = (staged_file_t){ 0 };
    if (snprintf(file->path, sizeof file->path, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return write_failed(problem, path);
    }
    const int fd = open_target(file, path);
    if (fd >= 0) {
        file->stream = fdopen(fd, "wb");
    }
    if (!file->stream) {
        write_failed(problem, path);
        if (fd >= 0) {
            close(fd);
        }
        staged_file_discard(file);
        return false;
    }
    return true;
}

static bool is_pipe(const char *path)
{
    struct stat info;
    if (strcmp(path, "-") == 0) {
        return fstat(STDOUT_FILENO, &info) == 0 &&
               (S_ISFIFO(info.st_mode) || S_ISSOCK(info.st_mode));
    }
    return stat(path, &info) == 0 && S_ISFIFO(info.st_mode);
}

bool staged_file_open_for_run(staged_file_t *file, const char *path, bool live, problem_t *problem)
{
    if (!live || !is_pipe(path)) {
        return staged_file_open(file, path, problem);
    }
    *file = (staged_file_t){ 0 };
    snprintf(file->path, sizeof file->path, "%s", path);
    file->stream = pipe_stream_open(file->path, &file->urgency);
    if (!file->stream) {
        return write_failed(problem, path);
    }
    return true;
}

void staged_file_set_permissions(staged_file_t *file, unsigned permissions)
{
    fchmod(fileno(file->stream), (mode_t)permissions);
}

bool staged_file_has_bytes(const staged_file_t *file)
{
    struct stat info;
    if (!file->temporary[0] || fflush(file->stream) != 0) {
        return true; // committing it tells the rest
    }
    return fstat(fileno(file->stream), &info) != 0 || info.st_size > 0;
}

static bool flush_to_disk(FILE *stream, bool is_file)
{
    if (fflush(stream) != 0 || ferror(stream)) {
        return false;
    }
    if (!is_file) {
        return true;
    }
    return fsync(fileno(stream)) == 0;
}

static bool close_stream(staged_file_t *file, problem_t *problem)
{
    FILE *stream = file->stream;
    if (!stream) {
        return true;
    }
    file->stream = NULL;
    const bool written = flush_to_disk(stream, file->temporary[0] != '\0');
    if (fclose(stream) != 0 || !written) {
        return write_failed(problem, file->path);
    }
    return true;
}

static void forget_temporary(staged_file_t *file)
{
    file->temporary[0] = '\0';
    if (file->folder != AT_FDCWD) {
        close(file->folder);
    }
}

// `path` is in the same folder.
static bool rename_temporary(staged_file_t *file, const char *path, problem_t *problem)
{
    if (!file->temporary[0]) {
        return true;
    }
    const size_t at = file->name_at;
    if (renameat(file->folder, file->temporary + at, file->folder, path + at) != 0) {
        return write_failed(problem, path);
    }
    forget_temporary(file);
    return true;
}

bool staged_file_finish(staged_file_t *file, problem_t *problem)
{
    if (!close_stream(file, problem)) {
        staged_file_discard(file);
        return false;
    }
    return true;
}

bool staged_file_try_commit(staged_file_t *file, problem_t *problem)
{
    if (!close_stream(file, problem)) {
        return false;
    }
    return rename_temporary(file, file->path, problem);
}

bool staged_file_commit(staged_file_t *file, problem_t *problem)
{
    if (!staged_file_try_commit(file, problem)) {
        staged_file_discard(file);
        return false;
    }
    return true;
}

void staged_file_rescue(staged_file_t *file, problem_t *problem)
{
    if (!file->temporary[0]) {
        return;
    }
    char visible[PATH_MAX + 32];
    problem_t stuck;
    snprintf(visible, sizeof visible, "%s.%ld.kept", file->path, (long)getpid());
    if (rename_temporary(file, visible, &stuck)) {
        problem_set(problem, "%s; what was written is in %s", problem->text, visible);
        return;
    }
    problem_set(problem, "%s; copy what was written from %s", problem->text, file->temporary);
    forget_temporary(file);
}

static void unlink_temporary(staged_file_t *file)
{
    if (file->temporary[0]) {
        unlinkat(file->folder, file->temporary + file->name_at, 0);
        forget_temporary(file);
    }
}

void staged_file_hold_spare_room(staged_file_t *spare, const staged_file_t *file)
{
    static const char BLOCK[SPARE_BLOCK_BYTES] = { 0 };
    problem_t no_room;
    struct statvfs disk;
    *spare = (staged_file_t){ 0 };
    if (!file->temporary[0] || statvfs(file->temporary, &disk) != 0) {
        return;
    }
    if (!staged_file_open(spare, file->path, &no_room)) {
        return;
    }
    unlink_temporary(spare);
    const double bytes = fmin(MAX_SPARE_BYTES, (double)disk.f_bavail * (double)disk.f_frsize / 8);
    for (size_t held = 0; (double)held < bytes; held += sizeof BLOCK) {
        fwrite(BLOCK, sizeof BLOCK, 1, spare->stream);
    }
    fflush(spare->stream);
}

void staged_file_discard(staged_file_t *file)
{
    if (file->stream) {
        fclose(file->stream);
        file->stream = NULL;
    }
    unlink_temporary(file);
}
