#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): it is how glibc offers RTLD_DEFAULT

#include "output/audio/quiet.h"

#include <dlfcn.h>

#include "base/array.h"

static void say_nothing(void)
{
}

// Which of them is loaded depends on how PortAudio was built.
void quieten_audio_libraries(void)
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
