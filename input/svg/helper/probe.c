#include "input/svg/helper/probe.h"

#include <librsvg/rsvg.h>
#include <string.h>

enum { MOST_QUESTIONS = 1000, VALUE_MAX_BYTES = 256 };

// Each question leaves the pixel in this colour unless librsvg reads what is asked about.
#define UNREAD "#010203"
static const guint32 UNREAD_PIXEL = 0xff010203;

static guint32 draw_pixel(const char *content)
{
    char *text = g_strconcat("<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'>",
                             content, "</svg>", NULL);
    guint32 pixel = 0;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, sizeof pixel);
    cairo_t *cairo = cairo_create(surface);
    RsvgHandle *handle = rsvg_handle_new_from_data((const guint8 *)text, strlen(text), NULL);
    if (handle) {
        rsvg_handle_render_document(handle, cairo, &(RsvgRectangle){ 0, 0, 1, 1 }, NULL);
        g_object_unref(handle);
    }
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    g_free(text);
    return pixel;
}

// The caller frees the text.
static char *without_numbers(const char *text)
{
    GString *key = g_string_new(NULL);
    for (; *text; text++) {
        if (!g_ascii_isdigit(*text)) {
            g_string_append_c(key, *text);
        } else if (!g_ascii_isdigit(text[1])) {
            g_string_append_c(key, '0');
        }
    }
    return g_string_free(key, FALSE);
}

static bool ask(probe_t *probe, const char *content)
{
    if (!probe->answers) {
        probe->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    char *key = without_numbers(content);
    void *answer;
    if (g_hash_table_lookup_extended(probe->answers, key, NULL, &answer)) {
        g_free(key);
        return answer != NULL;
    }
    if (g_hash_table_size(probe->answers) == MOST_QUESTIONS) {
        g_free(key);
        return true;
    }
    const bool reads = draw_pixel(content) != UNREAD_PIXEL;
    g_hash_table_insert(probe->answers, key, reads ? key : NULL);
    return reads;
}

// The question is the first `length` bytes of the value, between `before` and `after`.
static bool ask_about(probe_t *probe, const char *before, const char *value, size_t length,
                      const char *after)
{
    if (length > VALUE_MAX_BYTES) {
        return true;
    }
    char *escaped = g_markup_escape_text(value, (gssize)length);
    char *content = g_strconcat(before, escaped, after, NULL);
    const bool reads = ask(probe, content);
    g_free(content);
    g_free(escaped);
    return reads;
}

bool probe_reads_paint(probe_t *probe, const char *value)
{
    const size_t length = strcspn(value, ";!");
    if (*value == '#' && 1 + strspn(value + 1, "0123456789abcdefABCDEF") == length) {
        const size_t digits = length - 1;
        return digits == 3 || digits == 4 || digits == 6 || digits == 8;
    }
#define FILLED "<rect width='1' height='1' style='fill:"
    if (ask_about(probe, FILLED UNREAD ";fill:", value, length, "'/>")) {
        return true;
    }
    // It may have been that very colour.
    return !ask_about(probe, FILLED "white;fill:", value, length, "'/>");
}

guint32 probe_colour(const char *value)
{
    char *escaped = g_markup_escape_text(value, (gssize)strcspn(value, ";!"));
    char *content = g_strconcat(FILLED "none;fill:", escaped, "'/>", NULL);
    const guint32 pixel = draw_pixel(content);
    g_free(content);
    g_free(escaped);
    return pixel;
}

bool probe_reads_length(probe_t *probe, const char *value)
{
#define COVER "<rect width='1' height='1' fill='" UNREAD "'/><rect height='1' width='"
    char *unit;
    g_ascii_strtod(value, &unit);
    if (unit == value) {
        return ask_about(probe, COVER, value, strlen(value), "'/>");
    }
    size_t letters = 0;
    while (g_ascii_isalpha(unit[letters])) {
        letters++;
    }
    if (letters == 0) {
        return true;
    }
    return ask_about(probe, COVER "999", unit, letters, "'/>");
}

bool probe_reads_conditions(probe_t *probe)
{
    return ask(probe, "<style>@media screen{rect{fill:red}}</style>"
                      "<rect width='1' height='1' fill='" UNREAD "'/>");
}

bool probe_reads_css_path(probe_t *probe)
{
    return ask(probe, "<rect width='1' height='1' fill='" UNREAD "'/>"
                      "<path style='d:path(\"M0 0H1V1H0z\")'/>");
}

void probe_free(probe_t *probe)
{
    if (probe->answers) {
        g_hash_table_destroy(probe->answers);
    }
    *probe = (probe_t){ 0 };
}
