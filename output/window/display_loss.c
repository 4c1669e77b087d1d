#include "output/window/display_loss.h"

#include <SDL_syswm.h>
#include <dlfcn.h>

#ifdef SDL_VIDEO_DRIVER_X11

typedef int error_handler_t(Display *);
typedef void exit_handler_t(Display *, void *);

// Xlib's own would print a message and exit.
static int pass_over_error(Display *display)
{
    (void)display;
    return 0;
}

static void note_loss(Display *display, void *lost)
{
    (void)display;
    *(bool *)lost = true;
}

// SDL loads Xlib only when there is an X server, and so it is not linked here either.
void display_loss_watch(SDL_Window *window, bool *lost)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return;
    }
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib) {
        return;
    }
    error_handler_t *(*set_error_handler)(error_handler_t *) = dlsym(xlib, "XSetIOErrorHandler");
    void (*set_exit_handler)(Display *, exit_handler_t *, void *) =
        dlsym(xlib, "XSetIOErrorExitHandler");
    if (set_error_handler && set_exit_handler) {
        set_error_handler(pass_over_error);
        set_exit_handler(info.info.x11.display, note_loss, lost);
    }
    dlclose(xlib);
}

#else

void display_loss_watch(SDL_Window *window, bool *lost)
{
    (void)window, (void)lost;
}

#endif
