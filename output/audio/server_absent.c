// Stands in for the sound server in a build without libpulse. It has no outputs, so nothing can be
// opened or watched.
#include "output/audio/server.h"

#ifndef HAVE_PULSE
static const char ABSENT[] = "this beamcade was built without libpulse";

bool server_is_supported(void)
{
    return false;
}

void server_add_outputs(device_list_t *list)
{
    (void)list;
}

server_mark_t server_mark(void)
{
    return (server_mark_t){ 0 };
}

bool server_find_new_stream(server_mark_t mark, server_output_t *output, uint32_t *client)
{
    (void)mark, (void)output, (void)client;
    return false;
}

device_search_t server_stream_open(server_stream_t **stream, const server_stream_desc_t *desc,
                                   audio_format_t *format, uint32_t *client, problem_t *problem)
{
    (void)stream, (void)desc, (void)format, (void)client;
    problem_set(problem, "%s", ABSENT);
    return DEVICE_UNSUITABLE;
}

bool server_stream_start(server_stream_t *stream)
{
    (void)stream;
    return false;
}

bool server_stream_is_active(const server_stream_t *stream)
{
    (void)stream;
    return false;
}

void server_stream_stop(server_stream_t *stream)
{
    (void)stream;
}

void server_stream_close(server_stream_t *stream)
{
    (void)stream;
}

server_watch_t *server_watch_start(const server_watch_desc_t *desc, problem_t *problem)
{
    (void)desc;
    problem_set(problem, "%s", ABSENT);
    return NULL;
}

void server_watch_note_start(server_watch_t *watch)
{
    (void)watch;
}

void server_watch_warn(const server_watch_t *watch)
{
    (void)watch;
}

void server_watch_stop(server_watch_t *watch)
{
    (void)watch;
}
#endif
