#include "engine/sources/stream_port.h"

#include <string.h>

#include "base/letter_case.h"

static const char BLENDER_PREFIX[] = "blender:";

bool stream_port_names_blender(const char *text)
{
    return same_word(text, "blender") || same_start(text, BLENDER_PREFIX, strlen(BLENDER_PREFIX));
}

static bool parse_blender(const char *text, ip_address_t *address, problem_t *problem)
{
    const char *colon = strchr(text, ':');
    if (!colon) {
        *address = ip_address_loopback(BLENDER_USUAL_PORT);
        return true;
    }
    if (!ip_address_parse(address, colon + 1)) {
        return FAIL(problem, "\"%.60s\" is not blender, or blender and a port such as blender:%d",
                    text, BLENDER_USUAL_PORT + 1);
    }
    return true;
}

bool stream_port_parse(const char *text, stream_port_t *port, problem_t *problem)
{
    if (stream_port_names_blender(text)) {
        port->format = STREAM_OF_BLENDER;
        return parse_blender(text, &port->address, problem);
    }
    port->format = STREAM_OF_VEC;
    if (!ip_address_parse(&port->address, text)) {
        return FAIL(problem,
                    "\"%.60s\" is not a port such as 9000, or one of this computer's IPv4 "
                    "addresses and a port such as 192.0.2.7:9000",
                    text);
    }
    return true;
}
