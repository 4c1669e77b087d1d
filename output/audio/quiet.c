#define _GNU_SOURCE // it is how glibc offers RTLD_DEFAULT

#include "output/audio/quiet.h"

#include <dlfcn.h>

#include "base/array.h"

typedef void handler_t(void);

static const struct {
    const char *variable, *setter;
} HANDLERS[] = { { "snd_lib_error", "snd_lib_error_set_handler" },
                 { "jack_error_callback", "jack_set_error_function" },
                 { "jack_info_callback", "jack_set_info_function" } };

static void say_nothing(void)
{
}

// Which of them is loaded depends on how PortAudio was built. NULL stands for the library's own.
static handler_t *exchange_handler(size_t index, handler_t *handler)
{
    handler_t *const *variable = dlsym(RTLD_DEFAULT, HANDLERS[index].variable);
    handler_t *former = variable ? *variable : NULL;
    void (*set_handler)(handler_t *);
    *(void **)&set_handler = dlsym(RTLD_DEFAULT, HANDLERS[index].setter);
    if (set_handler) {
        set_handler(handler);
    }
    return former;
}

audio_handlers_t quieten_audio_libraries(void)
{
    audio_handlers_t former;
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++) {
        former.handlers[i] = exchange_handler(i, say_nothing);
    }
    return former;
}

void restore_audio_handlers(const audio_handlers_t *former)
{
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++) {
        exchange_handler(i, former->handlers[i]);
    }
}
