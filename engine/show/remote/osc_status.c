#include "engine/show/remote/osc_status.h"

#ifdef HAVE_LIBLO

#include <lo/lo.h>
#include <stdio.h>

enum { NAME_BYTES = 60 };

// NULL if memory runs out.
static lo_message add_message(lo_bundle bundle, const char *address)
{
    lo_message message = lo_message_new();
    if (message && lo_bundle_add_message(bundle, address, message) != 0) {
        return NULL;
    }
    return message;
}

// Takes a type string and the arguments that it announces.
#define ADD(bundle, address, ...)                                                                  \
    do {                                                                                           \
        lo_message added = add_message(bundle, address);                                           \
        if (added) {                                                                               \
            lo_message_add(added, __VA_ARGS__);                                                    \
        }                                                                                          \
    } while (false)

static void add_device(lo_bundle bundle, const device_summary_t *device)
{
    char sink[NAME_BYTES], output[NAME_BYTES];
    snprintf(sink, sizeof sink, "%s", device->sink);
    snprintf(output, sizeof output, "%s", device->output);
    ADD(bundle, "/status/device", "sssi", sink, device->state, output,
        (int)(device->underruns % INT32_MAX));
}

size_t osc_status_write(const osc_status_t *status, uint8_t packet[OSC_STATUS_MAX_BYTES])
{
    const transport_place_t *place = &status->place;
    const output_status_t *outputs = &status->outputs;
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    if (!bundle) {
        return 0;
    }
    ADD(bundle, "/status/item", "is", (int)place->item, place->name);
    ADD(bundle, "/status/time", "fff", place->time_s, place->length_s, place->item_time_s);
    ADD(bundle, "/status/paused", "i", place->paused);
    ADD(bundle, "/status/blackout", "i", place->blackout);
    ADD(bundle, "/status/closed", "i", place->closed);
    ADD(bundle, "/status/arming", "s", outputs->arming);
    for (size_t i = 0; i < outputs->device_count; i++) {
        add_device(bundle, &outputs->devices[i]);
    }
    size_t size = 0;
    if (lo_bundle_length(bundle) <= OSC_STATUS_MAX_BYTES) {
        lo_bundle_serialise(bundle, packet, &size);
    }
    lo_bundle_free_recursive(bundle);
    return size;
}

#else

size_t osc_status_write(const osc_status_t *status, uint8_t packet[OSC_STATUS_MAX_BYTES])
{
    (void)status, (void)packet;
    return 0;
}

#endif
