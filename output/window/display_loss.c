#include "output/window/display_loss.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <dlfcn.h>

#ifdef SDL_VIDEO_DRIVER_X11

typedef int error_handler_t(Display *);
typedef void exit_handler_t(Display *, void *);

// Xlib's error handler is the process's and takes no context, so its state cannot be a caller's.
static struct {
    unsigned window_count;
    Display *display; // NULL unless the handlers are set
    error_handler_t *former_handler;
    error_handler_t *(*set_error_handler)(error_handler_t *);
    void (*set_exit_handler)(Display *, exit_handler_t *, void *);
    bool lost;
} watch;

// Xlib's own would print a message and exit.
static int pass_over_error(Display *display)
{
    if (display != watch.display && watch.former_handler) {
        return watch.former_handler(display);
    }
    return 0;
}

static void note_loss(Display *display, void *unused)
{
    (void)display, (void)unused;
    watch.lost = true;
}

// SDL loads Xlib only when there is an X server, and so it is not linked here either.
void display_loss_watch(SDL_Window *window)
{
    watch.window_count++;
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (watch.display || !SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return;
    }
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib) {
        return;
    }
    watch.set_error_handler = dlsym(xlib, "XSetIOErrorHandler");
    watch.set_exit_handler = dlsym(xlib, "XSetIOErrorExitHandler");
    if (watch.set_error_handler && watch.set_exit_handler) {
        watch.display = info.info.x11.display;
        watch.former_handler = watch.set_error_handler(pass_over_error);
        watch.set_exit_handler(watch.display, note_loss, NULL);
    }
    dlclose(xlib);
}

void display_loss_unwatch(void)
{
    watch.window_count--;
    if (watch.window_count == 0 && watch.display) {
        watch.set_error_handler(watch.former_handler);
        watch.set_exit_handler(watch.display, NULL, NULL);
        watch.display = NULL;
    }
}

bool display_is_lost(void)
{
    return watch.lost;
}

#else

void display_loss_watch(SDL_Window *window)
{
    (void)window;
}

void display_loss_unwatch(void)
{
}

bool display_is_lost(void)
{
    return false;
}

#endif
