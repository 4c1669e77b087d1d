#define _GNU_SOURCE // it is how glibc offers fopencookie

#include "app/portaudio_noise.h"

#include <stdio.h>
#include <string.h>

#ifdef __GLIBC__
static ssize_t write_unless_noise(void *real, const char *text, size_t size)
{
    static const char NOISE[] = "Expression '";
    if (size >= strlen(NOISE) && memcmp(text, NOISE, strlen(NOISE)) == 0) {
        return (ssize_t)size;
    }
    return (ssize_t)fwrite(text, 1, size, real);
}
#endif

// PortAudio's ALSA back end takes no handler, and prints from its own threads at any time.
void portaudio_noise_filter(void)
{
#ifdef __GLIBC__
    FILE *filter = fopencookie(stderr, "w", (cookie_io_functions_t){ .write = write_unless_noise });
    if (filter) {
        setvbuf(filter, NULL, _IONBF, 0);
        stderr = filter;
    }
#endif
}
