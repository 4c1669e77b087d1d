#include "tests/support/standin.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"

enum { MAX_TRIES = 60000 };
static const double TICK_S = 0.001;

// In shared memory, so that a forked process can be the one that drives it.
void *standin_create(size_t size, standin_knobs_t knobs)
{
    standin_t *standin =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(standin != MAP_FAILED);
    pthread_mutexattr_t shared;
    pthread_mutexattr_init(&shared);
    pthread_mutexattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_mutex_init(&standin->lock, &shared);
    pthread_mutexattr_destroy(&shared);
    standin->size = size;
    standin->knobs = knobs;
    return standin;
}

static void *run(void *self)
{
    standin_t *standin = self;
    standin->begun = true;
    for (; !standin->ending; clock_sleep_s(TICK_S)) {
        pthread_mutex_lock(&standin->lock);
        standin->tick(standin);
        pthread_mutex_unlock(&standin->lock);
    }
    return NULL;
}

void standin_start(standin_t *standin, void (*tick)(standin_t *), void (*release)(standin_t *))
{
    standin->tick = tick;
    standin->release = release;
    tick(standin);
    assert_int_equal(pthread_create(&standin->thread, NULL, run, standin), 0);
    // A thread that is starting holds the allocator's lock, which a fork would inherit for ever.
    while (!standin->begun) {
        clock_sleep_s(TICK_S);
    }
}

void standin_free(standin_t *standin)
{
    if (standin) {
        standin->ending = true;
        pthread_join(standin->thread, NULL);
        standin->release(standin);
        pthread_mutex_destroy(&standin->lock);
        munmap(standin, standin->size);
    }
}

standin_record_t standin_record(standin_t *standin)
{
    pthread_mutex_lock(&standin->lock);
    standin->tick(standin); // its own thread may be behind
    const standin_record_t record = standin->record;
    pthread_mutex_unlock(&standin->lock);
    assert_string_equal(record.fault, "");
    return record;
}

void standin_set(standin_t *standin, standin_knobs_t knobs)
{
    pthread_mutex_lock(&standin->lock);
    standin->knobs = knobs;
    standin->tick(standin);
    pthread_mutex_unlock(&standin->lock);
}

void standin_pause(unsigned *tries, const char *condition)
{
    if (++*tries > MAX_TRIES) {
        fail_msg("waited in vain for %s", condition);
    }
    clock_sleep_s(TICK_S);
}

void standin_await_light(standin_t *standin, uint64_t points)
{
    const uint64_t before = standin_record(standin).lit;
    STANDIN_AWAIT(standin, seen.lit > before + points);
}

void standin_await_dark_stream(standin_t *standin, uint64_t points)
{
    const uint64_t before = standin_record(standin).played;
    STANDIN_AWAIT(standin, seen.played > before + points && seen.dark_run > points);
}

void standin_await_dark_ending(standin_t *standin)
{
    STANDIN_AWAIT(standin,
                  !seen.playing && seen.dark_run >= STANDIN_DARK_TAIL && !seen.ran_dry_lit);
}

void standin_fault(standin_t *standin, const char *format, ...)
{
    if (!*standin->record.fault) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(standin->record.fault, sizeof standin->record.fault, format, arguments);
        va_end(arguments);
    }
}

void standin_enqueue(standin_t *standin, beam_sample_t point)
{
    if (standin->fill == STANDIN_BUFFER) {
        standin_fault(standin, "points come far ahead of their time");
        return;
    }
    standin->buffer[(standin->first + standin->fill++) % STANDIN_BUFFER] = point;
}

void standin_play(standin_t *standin, double from_s)
{
    if (!standin->record.playing) {
        standin->record.playing = true;
        standin->clock_s = from_s;
    }
}

static void show(standin_t *standin, beam_sample_t point)
{
    standin_record_t *record = &standin->record;
    record->longest_step = fmaxf(record->longest_step, point_distance(standin->beam.at, point.at));
    standin->beam = point;
    if (record->played < STANDIN_LOG) {
        standin->log[record->played] = point;
    }
    record->played++;
    record->dark_run++;
    if (colour_is_lit(point.colour)) {
        record->lit++;
        record->by_green[lrintf(point.colour.g * 255)]++;
        record->dark_run = 0;
    }
}

bool standin_advance(standin_t *standin)
{
    const double now_s = clock_now_s();
    while (standin->record.playing && standin->clock_s < now_s) {
        if (standin->fill == 0) {
            standin->record.underflows++;
            standin->record.ran_dry_lit = colour_is_lit(standin->beam.colour);
            standin_halt(standin, false);
            return false;
        }
        show(standin, standin->buffer[standin->first]);
        standin->first = (standin->first + 1) % STANDIN_BUFFER;
        standin->fill--;
        standin->clock_s += 1 / standin->record.rate_hz;
    }
    return true;
}

void standin_halt(standin_t *standin, bool centre)
{
    standin->record.playing = false;
    standin->fill = 0;
    standin->beam = (beam_sample_t){ .at = centre ? (point_t){ 0, 0 } : standin->beam.at };
}

// All of 127.0.0.0/8 is loopback. No byte is 0 or 255, which a search would take for a broadcast.
static struct in_addr own_address(void)
{
    const uint32_t id = (uint32_t)getpid(), base = 254;
    const uint32_t low = 1 + id % base, middle = 1 + id / base % base, high = 1 + id / base / base;
    return (struct in_addr){ htonl(127U << 24 | high << 16 | middle << 8 | low) };
}

int standin_socket(standin_t *standin, int type, struct sockaddr_in *address)
{
    const int fd = socket(AF_INET, type, 0), on = 1;
    socklen_t size = sizeof *address;
    address->sin_family = AF_INET;
    address->sin_addr = own_address();
    if (fd < 0 || fcntl(fd, F_SETFD, FD_CLOEXEC) != 0 || fcntl(fd, F_SETFL, O_NONBLOCK) != 0 ||
        (type == SOCK_STREAM && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0) ||
        bind(fd, (struct sockaddr *)address, size) != 0 ||
        getsockname(fd, (struct sockaddr *)address, &size) != 0) {
        standin_fault(standin, "the stand-in has no socket");
    }
    if (!*standin->name) {
        char host[INET_ADDRSTRLEN];
        inet_ntop(AF_INET, &address->sin_addr, host, sizeof host);
        snprintf(standin->name, sizeof standin->name, "%s:%d", host, ntohs(address->sin_port));
    }
    return fd;
}
