#include "input/text/helper/page.h"

#include <stdlib.h>
#include <string.h>

#include "input/text/helper/font_choice.h"
#include "input/text/line_breaks.h"

// With these the stroke font's small letters match the centre lines of a common sans-serif font.
static const float CAPITAL_HEIGHT = LETTERING_CAPITAL_EMS, HALF_STEM = 0.04f;

static const float LEAST_GAP_BETWEEN_LINES = 0.1f;

// It ends a line but not the paragraph, whose direction goes on.
static const char LINE_SEPARATOR[] = "\u2028";

static const char BOX[] = "\ufffd";

typedef struct {
    PangoLayout *layout;
    lettering_t *lettering;
    page_t page;
    size_t line;
    point_t pen;
    float stroke_baseline; // above that of the installed fonts
} setter_t;

static float in_ems(int pango_units)
{
    return (float)pango_units / (SHAPING_EM_PX * PANGO_SCALE);
}

// Valid and composed UTF-8, with one kind of line end and a BOX for whatever is unprintable.
static char *cleaned(const char *text, lacking_t *lacking)
{
    g_autoptr(GString) clean = g_string_new(NULL);
    while (*text) {
        uint32_t character = font_next_character(&text);
        if (lettering_is_unprintable(character)) {
            lacking_add(lacking, character);
            character = FONT_BAD_BYTE;
        } else if (character == '\t') {
            character = ' ';
        } else if (character == 0x2028 || character == 0x2029) {
            character = '\n';
        }
        if (character != '\r') {
            g_string_append_unichar(clean, character);
        }
    }
    return g_utf8_normalize(clean->str, -1, G_NORMALIZE_NFC);
}

// Without a language, Chinese characters come from whichever font has each. The user's choice
// stays.
static void suggest_language_of_han(const char *text)
{
    bool has_kana = false;
    for (; *text; text = g_utf8_next_char(text)) {
        const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
        has_kana |= script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA;
    }
    g_setenv("PANGO_LANGUAGE", has_kana ? "ja" : "zh-cn", false);
}

// One for each character, and one for the end.
static PangoLogAttr *analyse(const char *text)
{
    const int count = (int)g_utf8_strlen(text, -1) + 1;
    PangoLogAttr *attributes = g_new0(PangoLogAttr, (size_t)count);
    pango_get_log_attrs(text, (int)strlen(text), -1, pango_language_get_default(), attributes,
                        count);
    return attributes;
}

static char *wrapped(const char *text, unsigned most_letters)
{
    PangoLogAttr *attributes = analyse(text);
    text_place_t *places = g_new0(text_place_t, strlen(text) + 1);
    const PangoLogAttr *attribute = attributes;
    for (const char *at = text; *at; at = g_utf8_next_char(at), attribute++) {
        const bool takes_room = !pango_is_zero_width(g_utf8_get_char(at));
        places[at - text] =
            (text_place_t){ attribute->is_cursor_position && takes_room, attribute->is_line_break };
    }
    char *lines = line_breaks_insert(text, places, most_letters, LINE_SEPARATOR);
    g_free(places);
    g_free(attributes);
    return lines;
}

static bool is_all_strokes(const char *text)
{
    while (*text) {
        if (!font_has(font_next_character(&text))) {
            return false;
        }
    }
    return true;
}

// A letter with its accents as the stroke font can draw it, or NULL if it cannot.
static char *stroke_spelling(const char *letter, size_t bytes)
{
    g_autofree char *composed = g_strndup(letter, bytes);
    if (is_all_strokes(composed) || g_str_has_prefix(composed, BOX)) {
        return g_steal_pointer(&composed);
    }
    g_autofree char *decomposed = g_utf8_normalize(composed, -1, G_NORMALIZE_NFD);
    return is_all_strokes(decomposed) ? g_steal_pointer(&decomposed) : NULL;
}

// Makes each letter of the stroke font a shape, which Pango puts in order but does not draw.
static PangoAttrList *mark_stroke_letters(const char *text, bool only_boxes)
{
    PangoAttrList *marks = pango_attr_list_new();
    PangoLogAttr *attributes = analyse(text);
    const PangoLogAttr *attribute = attributes;
    for (const char *start = text, *end = text; *start; start = end) {
        do {
            end = g_utf8_next_char(end);
            attribute++;
        } while (*end && !attribute->is_cursor_position);
        if (only_boxes && !g_str_has_prefix(start, BOX)) {
            continue;
        }
        char *spelling = stroke_spelling(start, (size_t)(end - start));
        if (spelling) {
            const PangoRectangle none = { 0 };
            PangoAttribute *mark =
                pango_attr_shape_new_with_data(&none, &none, spelling, NULL, NULL);
            mark->start_index = (guint)(start - text);
            mark->end_index = (guint)(end - text);
            pango_attr_list_insert(marks, mark);
        }
    }
    g_free(attributes);
    return marks;
}

// NULL if the run is in an installed font.
static const char *stroke_letter_of(const PangoItem *item)
{
    for (const GSList *link = item->analysis.extra_attrs; link; link = link->next) {
        const PangoAttrShape *shape = link->data;
        if (shape->attr.klass->type == PANGO_ATTR_SHAPE) {
            return shape->data;
        }
    }
    return NULL;
}

static void set_stroke_letter(setter_t *setter, const char *letter, bool right_to_left)
{
    const gunichar first = g_utf8_get_char(letter);
    char mirrored[8] = "";
    gunichar mirror;
    if (right_to_left && g_unichar_get_mirror_char(first, &mirror) && font_has(mirror)) {
        g_unichar_to_utf8(mirror, mirrored);
        letter = mirrored;
    }
    if (!font_takes_room(first)) {
        return;
    }
    const float gap = FONT_LETTER_GAP * CAPITAL_HEIGHT;
    font_draw(&setter->lettering->lines, letter,
              point_add(setter->pen, (point_t){ gap / 2, setter->stroke_baseline }),
              (text_style_t){ CAPITAL_HEIGHT, ALIGN_LEFT, LETTERING_PEN });
    setter->pen.x += font_width(letter, CAPITAL_HEIGHT) + gap;
}

static void set_glyph(setter_t *setter, PangoFont *font, const PangoGlyphInfo *info)
{
    if (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
        const gunichar character = info->glyph & ~(PangoGlyph)PANGO_GLYPH_UNKNOWN_FLAG;
        if (g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR) {
            set_stroke_letter(setter, " ", false);
        } else if (character != g_utf8_get_char(LINE_SEPARATOR)) {
            lacking_add(&setter->lettering->lacking, character);
            set_stroke_letter(setter, BOX, false);
        }
        return;
    }
    PangoRectangle ink;
    pango_font_get_glyph_extents(font, info->glyph, &ink, NULL);
    if (ink.width != 0 && ink.height != 0) {
        const point_t offset = { in_ems(info->geometry.x_offset),
                                 -in_ems(info->geometry.y_offset) };
        placed_glyph_t glyph = { font, info->glyph, point_add(setter->pen, offset), box_empty(),
                                 setter->line };
        const point_t corner = point_add(glyph.origin, (point_t){ in_ems(ink.x), -in_ems(ink.y) });
        box_include(&glyph.ink, corner);
        box_include(&glyph.ink,
                    point_add(corner, (point_t){ in_ems(ink.width), -in_ems(ink.height) }));
        g_array_append_val(setter->page.glyphs, glyph);
    }
    setter->pen.x += in_ems(info->geometry.width);
}

// Its runs, and the glyphs of each, come from left to right.
static void set_runs(setter_t *setter, const PangoLayoutLine *line)
{
    for (const GSList *link = line->runs; link; link = link->next) {
        const PangoGlyphItem *run = link->data;
        const char *letter = stroke_letter_of(run->item);
        if (letter) {
            set_stroke_letter(setter, letter, run->item->analysis.level % 2 == 1);
        }
        for (int i = 0; !letter && i < run->glyphs->num_glyphs; i++) {
            set_glyph(setter, run->item->analysis.font, &run->glyphs->glyphs[i]);
        }
    }
}

static void set_line(setter_t *setter, const PangoLayoutLine *line, text_align_t align)
{
    display_list_t *strokes = &setter->lettering->lines;
    GArray *glyphs = setter->page.glyphs;
    const size_t first_stroke = strokes->count, first_glyph = glyphs->len;
    setter->pen.x = 0;
    set_runs(setter, line);
    setter->page.side = fmaxf(setter->page.side, setter->pen.x);

    const point_t shift = { -font_share_left(align) * setter->pen.x, 0 };
    const transform_t move = transform_make(shift, 1, 0);
    display_list_transform(strokes, first_stroke, &move, colour_grey(1));
    for (size_t i = first_glyph; i < glyphs->len; i++) {
        placed_glyph_t *glyph = &g_array_index(glyphs, placed_glyph_t, i);
        glyph->origin.x += shift.x;
        glyph->ink.low.x += shift.x;
        glyph->ink.high.x += shift.x;
    }
}

// The font's own, or more if tall letters would run into the line above.
static float line_pitch(PangoLayout *layout, bool has_font)
{
    float pitch = FONT_LINE_PITCH * CAPITAL_HEIGHT;
    if (has_font) {
        PangoFontMetrics *metrics =
            pango_context_get_metrics(pango_layout_get_context(layout), NULL, NULL);
        pitch = in_ems(metrics->ascent + metrics->descent);
        pango_font_metrics_unref(metrics);
    }
    float depth = -INFINITY; // of the line before
    for (const GSList *link = pango_layout_get_lines_readonly(layout); link; link = link->next) {
        PangoRectangle ink;
        pango_layout_line_get_extents(link->data, &ink, NULL);
        const float height = fmaxf(CAPITAL_HEIGHT, -in_ems(ink.y));
        pitch = fmaxf(pitch, depth + LEAST_GAP_BETWEEN_LINES + height);
        depth = fmaxf(CAPITAL_HEIGHT / 3, in_ems(ink.y + ink.height));
    }
    return pitch;
}

page_t page_lay_out(PangoContext *context, const char *text, const style_t *style,
                    trace_mode_t mode, lettering_t *lettering)
{
    setter_t setter = { .layout = pango_layout_new(context),
                        .lettering = lettering,
                        .page.glyphs = g_array_new(false, false, sizeof(placed_glyph_t)),
                        .stroke_baseline = mode == TRACE_CENTRE ? HALF_STEM : 0 };
    const bool has_font = style_has(style, STYLE_FONT);
    g_autofree char *clean = cleaned(text, &lettering->lacking);
    suggest_language_of_han(clean);
    g_autofree char *lines = wrapped(clean, style->wrap_characters);
    if (!lines) {
        lettering->lines.overflowed = true;
        return setter.page;
    }
    pango_layout_set_text(setter.layout, lines, -1);
    pango_layout_set_attributes(setter.layout, mark_stroke_letters(lines, has_font));
    const float pitch = line_pitch(setter.layout, has_font);
    for (const GSList *link = pango_layout_get_lines_readonly(setter.layout); link;
         link = link->next) {
        set_line(&setter, link->data, lettering_align(style));
        setter.pen.y -= pitch;
        setter.line++;
    }
    setter.page.side = fmaxf(setter.page.side, -setter.pen.y);
    return setter.page;
}
