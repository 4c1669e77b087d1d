#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): it is how glibc offers fopencookie

#include "output/audio/quiet.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "vector/geometry.h"

static void say_nothing(void)
{
}

// ALSA and JACK take a handler. Which of them is loaded depends on how PortAudio was built.
static void set_handlers(void)
{
    static const char *const SETTERS[] = { "snd_lib_error_set_handler", "jack_set_error_function",
                                           "jack_set_info_function" };
    for (size_t i = 0; i < COUNT_OF(SETTERS); i++) {
        void (*set_handler)(void (*)(void));
        *(void **)&set_handler = dlsym(RTLD_DEFAULT, SETTERS[i]);
        if (set_handler) {
            set_handler(say_nothing);
        }
    }
}

#ifdef __GLIBC__
static ssize_t write_unless_portaudios(void *real, const char *text, size_t size)
{
    static const char NOISE[] = "Expression '";
    const bool noise = size >= strlen(NOISE) && memcmp(text, NOISE, strlen(NOISE)) == 0;
    return (ssize_t)(noise ? size : fwrite(text, 1, size, real));
}
#endif

void quieten_audio_libraries(void)
{
    set_handlers();
#ifdef __GLIBC__
    // PortAudio's ALSA back end takes none, and prints from its own threads at any time. Pointing
    // stderr at /dev/null would lose our messages too, so it gets a filter.
    FILE *filter =
        fopencookie(stderr, "w", (cookie_io_functions_t){ .write = write_unless_portaudios });
    if (filter) {
        setvbuf(filter, NULL, _IONBF, 0);
        stderr = filter;
    }
#endif
}
