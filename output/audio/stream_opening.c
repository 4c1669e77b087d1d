// Which device a stream gets, and whether it may have it.
#include "output/audio/stream_state.h"

#include <math.h>
#include <string.h>

static device_search_t ask_client(const audio_stream_t *stream, const audio_device_t *device,
                                  bool is_open, problem_t *problem)
{
    const audio_stream_desc_t *desc = &stream->desc;
    if (!desc->client->accept) {
        return DEVICE_FOUND;
    }
    return desc->client->accept(desc->self, device, is_open, problem);
}

// A name such as `default` leads to the loudspeakers once the beam's card has been unplugged.
static device_search_t check_link(audio_stream_t *stream, problem_t *problem)
{
    const audio_device_t *device = &stream->link.device;
    const char *first = stream->known ? stream->first_device.output.name : "";
    if (stream->desc.use != USE_SOUND && *first && strcmp(device->output.name, first) != 0) {
        problem_set(problem, "\"%s\" no longer leads to the output \"%s\"", device->name, first);
        return DEVICE_UNSUITABLE;
    }
    const device_search_t result = ask_client(stream, device, true, problem);
    if (result == DEVICE_FOUND && !link_watch(&stream->link, problem)) {
        return DEVICE_BUSY;
    }
    return result;
}

device_search_t stream_open_link(audio_stream_t *stream, const audio_device_t *device, int number,
                                 bool has_clock, problem_t *problem)
{
    device_search_t result = link_open(&stream->link, &stream->link_user, device, number,
                                       stream->desc.format, has_clock, problem);
    if (result != DEVICE_FOUND) {
        return result;
    }
    result = check_link(stream, problem);
    if (result != DEVICE_FOUND) {
        link_close(&stream->link);
    }
    return result;
}

static device_search_t choose(const audio_stream_t *stream, const device_list_t *list, int *number,
                              problem_t *problem)
{
    const audio_stream_desc_t *desc = &stream->desc;
    if (stream->known) {
        *number = device_list_find_again(list, &stream->memo);
        return *number == NO_DEVICE ? DEVICE_MISSING : DEVICE_FOUND;
    }
    if (desc->client->choose) {
        return desc->client->choose(desc->self, list, number, problem);
    }
    if (desc->by_whole_name) {
        return device_list_choose_whole(list, stream->wanted, desc->format.direction, number,
                                        problem);
    }
    return device_list_choose(list, stream->wanted, desc->format.direction, number, problem);
}

static device_search_t open_listed(audio_stream_t *stream, const device_list_t *list,
                                   problem_t *problem)
{
    int number = NO_DEVICE;
    device_search_t result = choose(stream, list, &number, problem);
    if (result != DEVICE_FOUND) {
        return result;
    }
    const audio_device_t *device = &list->devices[number];
    result = ask_client(stream, device, false, problem);
    if (result != DEVICE_FOUND) {
        return result;
    }
    if (stream->desc.format.rate_hz == 0) {
        stream->desc.format.rate_hz = (uint32_t)lround(device->default_rate_hz);
    }
    result = stream_open_link(stream, device, number, false, problem);
    if (result == DEVICE_FOUND) {
        stream->memo = device_list_remember(list, number);
    }
    return result;
}

device_search_t stream_open_device(audio_stream_t *stream, problem_t *problem)
{
    const device_list_t *list = host_lock(problem);
    if (!list) {
        return DEVICE_MISSING;
    }
    const device_search_t result = open_listed(stream, list, problem);
    if (result == DEVICE_MISSING && (stream->known || stream->desc.patient)) {
        host_look_for_new_cards();
    }
    stream->list_requests = host_list_requests();
    host_unlock();
    return result;
}
