#include "output/window/desktop.h"

#include "output/window/display_loss.h"

enum { USUAL_MONITOR_HZ = 60, MIN_MONITOR_HZ = 24, MAX_MONITOR_HZ = 144 };

// A little over 2560 x 1600. Past it, each pixel is drawn as a square of four or more.
static const double MAX_CANVAS_PIXELS = 4.2e6;

static bool driver_is(const char *name)
{
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// With nowhere to look for a compositor, libwayland prints an error of its own. The hint is spelt
// out because SDL before 2.0.22 lacks it, and it yields to the user's SDL_VIDEODRIVER.
static void pass_over_wayland(void)
{
    char others[256] = "";
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++) {
        if (SDL_strcmp(SDL_GetVideoDriver(i), "wayland") != 0) {
            SDL_strlcat(others, *others ? "," : "", sizeof others);
            SDL_strlcat(others, SDL_GetVideoDriver(i), sizeof others);
        }
    }
    SDL_SetHint("SDL_VIDEODRIVER", others);
}

static bool start_video(problem_t *problem)
{
    const char *remedy = "write to a file with --out FILE.png, or run this on a desktop";
    if (display_is_lost()) {
        return FAIL(problem, "cannot open a window: the display has gone away");
    }
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY")) {
        pass_over_wayland();
    }
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return FAIL(problem, "cannot open a window: no display (%s); %s", SDL_GetError(), remedy);
    }
    const bool unseen = driver_is("offscreen") || driver_is("dummy") || driver_is("evdev");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (unseen && !(asked && SDL_strstr(asked, SDL_GetCurrentVideoDriver()))) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return FAIL(problem, "cannot open a window: there is no display; %s", remedy);
    }
    // These drivers take pixels as they are. By default SDL would pass them through OpenGL, which
    // without a GPU costs more than drawing them did.
    if (unseen || driver_is("x11")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    // The compositor is what keeps the picture from tearing.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    return true;
}

SDL_Window *desktop_open(int width, int height, bool fullscreen, problem_t *problem)
{
    if (!start_video(problem)) {
        return NULL;
    }
    const Uint32 flags = SDL_WINDOW_RESIZABLE | (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *window = SDL_CreateWindow("beamcade", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, width, height, flags);
    if (!window || !SDL_GetWindowSurface(window)) {
        problem_set(problem, "cannot open a window of %dx%d: %s; try a smaller --window", width,
                    height, SDL_GetError());
        SDL_DestroyWindow(window);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return NULL;
    }
    display_loss_watch(window);
    // Or an input method could hold back the keys of a game.
    SDL_StopTextInput();
    SDL_ShowCursor(!fullscreen);
    return window;
}

// The display may have gone since it was last used, and SDL would then exit as it closed it.
static bool display_answers(void)
{
    if (!display_is_lost()) {
        SDL_PumpEvents();
    }
    return !display_is_lost();
}

void desktop_close(SDL_Window *window)
{
    if (!window || !display_answers()) {
        return;
    }
    SDL_DestroyWindow(window);
    if (display_answers()) {
        display_loss_unwatch();
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
}

Uint32 desktop_window_id_of(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_WINDOWEVENT:
        return event->window.windowID;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event->key.windowID;
    case SDL_MOUSEMOTION:
        return event->motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.windowID;
    case SDL_MOUSEWHEEL:
        return event->wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return event->tfinger.windowID;
    default:
        return 0;
    }
}

typedef struct {
    Uint32 window_id;
    SDL_Event *event;
    bool found;
} event_search_t;

// Returns whether the event stays in the queue.
static int take_first(void *context, SDL_Event *event)
{
    event_search_t *search = context;
    if (search->found || desktop_window_id_of(event) != search->window_id) {
        return 1;
    }
    *search->event = *event;
    search->found = true;
    return 0;
}

bool desktop_take_event(SDL_Window *window, SDL_Event *event)
{
    event_search_t search = { .window_id = SDL_GetWindowID(window), .event = event };
    SDL_PumpEvents();
    SDL_FilterEvents(take_first, &search);
    return search.found;
}

bool desktop_is_visible(SDL_Window *window)
{
    return !(SDL_GetWindowFlags(window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED));
}

double desktop_period_s(SDL_Window *window)
{
    SDL_DisplayMode mode;
    const bool known = SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 &&
                       mode.refresh_rate >= MIN_MONITOR_HZ;
    return 1.0 / (known ? SDL_min(mode.refresh_rate, MAX_MONITOR_HZ) : USUAL_MONITOR_HZ);
}

SDL_Point desktop_canvas_size(SDL_Window *window)
{
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    const int divisor = (int)fmax(1, ceil(sqrt((double)width * height / MAX_CANVAS_PIXELS)));
    return (SDL_Point){ SDL_max(1, width / divisor), SDL_max(1, height / divisor) };
}

void desktop_show(SDL_Window *window, const canvas_t *canvas)
{
    // Either can fail while the window is changing. The next picture will do.
    SDL_Surface *target = SDL_GetWindowSurface(window);
    SDL_Surface *source = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas->pixels, canvas->width, canvas->height, 32,
        canvas->width * (int)sizeof *canvas->pixels, SDL_PIXELFORMAT_RGB888);
    if (target && source && SDL_BlitScaled(source, NULL, target, NULL) == 0) {
        SDL_UpdateWindowSurface(window);
    }
    SDL_FreeSurface(source);
}

void desktop_resize(SDL_Window *window, int width, int height)
{
    SDL_Rect room = { .w = width, .h = height };
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room);
    SDL_SetWindowSize(window, SDL_min(width, room.w), SDL_min(height, room.h));
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

bool desktop_is_fullscreen(SDL_Window *window)
{
    return SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
}

void desktop_set_fullscreen(SDL_Window *window, bool fullscreen)
{
    SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_ShowCursor(!fullscreen);
}
