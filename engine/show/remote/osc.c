#include "engine/show/remote/osc.h"

#include <string.h>

void osc_free(osc_t *osc)
{
    osc_names_free(&osc->names);
    remote_free(&osc->remote);
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        reducer_free(&osc->reducers[i]);
    }
}

void osc_set_time(osc_t *osc, double now_s)
{
    osc->now_s = now_s;
    if (now_s > osc->last_button_s + OSC_BUTTON_TIMEOUT_S) {
        memset(osc->remote.settings.held, 0, sizeof osc->remote.settings.held);
    }
}

#ifdef HAVE_LIBLO

#include <float.h>
#include <lo/lo.h>
#include <stdlib.h>

#include "base/letter_case.h"
#include "engine/show/remote/osc_message.h"

enum { ALIGNMENT = 4, BUNDLE_HEADER_BYTES = 16, SHORT_MESSAGE_BYTES = 32 };

// A long message counts as one more for each of these.
static const double COSTLY_BYTES = 4096;

bool osc_init(osc_t *osc, osc_names_t names, size_t frame_budget, problem_t *problem)
{
    (void)problem;
    *osc = (osc_t){ .names = names,
                    .frame_budget = frame_budget,
                    .limit = { .burst = OSC_BURST_MESSAGES, .per_s = OSC_MESSAGES_PER_S },
                    .answer_limit = { .burst = OSC_BURST_ANSWERS, .per_s = OSC_ANSWERS_PER_S } };
    return true;
}

// OSC aligns arguments to four bytes, which is less than an lo_arg's own alignment.
static bool read_number(char type, const void *argument, float *number, problem_t *problem)
{
    lo_arg copy = { .i = type != LO_FALSE };
    if (lo_is_numerical_type((lo_type)type)) {
        memcpy(&copy, argument, lo_arg_size((lo_type)type, NULL));
    } else if (type == LO_TRUE || type == LO_FALSE || type == LO_INFINITUM) {
        type = LO_INT32;
    } else {
        return FAIL(problem, "its arguments must be numbers, after at most one text");
    }
    const double value = (double)lo_hires_val((lo_type)type, &copy);
    if (!(fabs(value) <= FLT_MAX)) {
        return FAIL(problem, "%g is not a usable number", value);
    }
    *number = (float)value;
    return true;
}

static bool read_numbers(const char *types, lo_arg *const *arguments, size_t count, float *numbers,
                         problem_t *problem)
{
    for (size_t i = 0; i < count; i++) {
        if (!read_number(types[i], arguments[i], &numbers[i], problem)) {
            return false;
        }
    }
    return true;
}

static bytes_t read_text(char type, const char *argument)
{
    if (type != LO_BLOB) {
        return (bytes_t){ argument, strlen(argument) };
    }
    uint32_t size;
    memcpy(&size, argument, sizeof size);
    return (bytes_t){ argument + sizeof size, size };
}

static bool obey_decoded(osc_t *osc, const char *address, lo_message decoded, problem_t *problem)
{
    const char *types = lo_message_get_types(decoded);
    lo_arg **arguments = lo_message_get_argv(decoded);
    size_t count = strcmp(types, "N") == 0 ? 0 : strlen(types);
    osc_message_t message = { .address = address };
    if (count > 0 && strchr("sSb", types[0])) {
        message.text = read_text(types[0], (const char *)arguments[0]);
        types++;
        arguments++;
        count--;
    }
    float *numbers = calloc(count + 1, sizeof *numbers);
    if (!numbers) {
        return FAIL(problem, "out of memory");
    }
    message.numbers = numbers;
    message.count = count;
    bool obeyed = false;
    if (read_numbers(types, arguments, count, numbers, problem)) {
        obeyed = osc_obey(osc, &message, problem);
    }
    free(numbers);
    return obeyed;
}

// NULL if it is no message. The address points into the bytes.
static lo_message decode(const uint8_t *bytes, size_t size, const char **address)
{
    if (size == 0 || size % ALIGNMENT != 0 || bytes[0] != '/') {
        return NULL;
    }
    // liblo only reads the bytes, though it does not say so.
    void *data = (void *)bytes;
    *address = lo_get_path(data, (ssize_t)size);
    if (!*address) {
        return NULL;
    }
    return lo_message_deserialise(data, size, NULL);
}

static bool obey(osc_t *osc, const uint8_t *bytes, size_t size, problem_t *problem)
{
    const char *address = NULL;
    lo_message decoded = decode(bytes, size, &address);
    if (!decoded) {
        return FAIL(problem, "%zu bytes that are not an OSC message", size);
    }
    const bool obeyed = obey_decoded(osc, address, decoded, problem);
    lo_message_free(decoded);
    if (!obeyed) {
        return FAIL(problem, "%.60s: %s", address, problem->text);
    }
    return true;
}

static bool is_blackout(const uint8_t *bytes, size_t size)
{
    static const char ADDRESS[] = "/blackout";
    return size >= sizeof ADDRESS && size <= SHORT_MESSAGE_BYTES &&
           same_start((const char *)bytes, ADDRESS, sizeof ADDRESS);
}

static void take_message(osc_t *osc, const uint8_t *bytes, size_t size)
{
    const bool allowed = rate_limit_spend(&osc->limit, 1 + (double)size / COSTLY_BYTES, osc->now_s);
    if (allowed) {
        if (!obey(osc, bytes, size, &osc->last_bad)) {
            osc->bad_count++;
        }
        return;
    }
    // No flood may keep the operator from putting the light out.
    const remote_settings_t *settings = &osc->remote.settings;
    if (!settings->blackout && is_blackout(bytes, size)) {
        problem_t ignored;
        obey(osc, bytes, size, &ignored);
        if (settings->blackout) {
            return;
        }
    }
    osc->flood_count++;
}

static uint32_t read_big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void take_element(osc_t *osc, const uint8_t *bytes, size_t size, int depth)
{
    if (size < BUNDLE_HEADER_BYTES || memcmp(bytes, "#bundle", sizeof "#bundle") != 0) {
        take_message(osc, bytes, size);
        return;
    }
    if (depth == OSC_MAX_BUNDLE_DEPTH) {
        problem_set(&osc->last_bad, "bundles more than %d deep", OSC_MAX_BUNDLE_DEPTH);
        osc->bad_count++;
        return;
    }
    for (size_t at = BUNDLE_HEADER_BYTES; at < size;) {
        uint32_t length = UINT32_MAX;
        if (size - at >= sizeof length) {
            length = read_big_endian(bytes + at);
            at += sizeof length;
        }
        if (length > size - at || length % ALIGNMENT != 0) {
            problem_set(&osc->last_bad, "a bundle that is cut short");
            osc->bad_count++;
            return;
        }
        take_element(osc, bytes + at, length, depth + 1);
        at += length;
    }
}

void osc_take_packet(osc_t *osc, const uint8_t *packet, size_t size)
{
    osc->wants_status = false;
    take_element(osc, packet, size, 0);
}

#else

bool osc_init(osc_t *osc, osc_names_t names, size_t frame_budget, problem_t *problem)
{
    *osc = (osc_t){ .names = names, .frame_budget = frame_budget };
    return FAIL(problem, "this beamcade was built without liblo, which OSC needs; install it "
                         "(liblo-dev) and build again, or turn OSC off with --osc off");
}

void osc_take_packet(osc_t *osc, const uint8_t *packet, size_t size)
{
    (void)osc, (void)packet, (void)size;
}

#endif
