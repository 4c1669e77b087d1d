#include "input/text/helper/font_choice.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <stdlib.h>

// A beam cannot draw bitmaps or coloured layers, and Pango cannot shape with Type 1.
static const char UNUSABLE_FONTS[] =
    "<fontconfig><selectfont><rejectfont>"
    "<pattern><patelt name='outline'><bool>false</bool></patelt></pattern>"
    "<pattern><patelt name='color'><bool>true</bool></patelt></pattern>"
    "<pattern><patelt name='fontformat'><string>Type 1</string></patelt></pattern>"
    "</rejectfont></selectfont></fontconfig>";

// NULL or empty if there are none.
static const FcFontSet *load_usable_fonts(void)
{
    FcConfig *config = FcInitLoadConfig();
    if (!config || !FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)UNUSABLE_FONTS, true) ||
        !FcConfigSetCurrent(config)) {
        return NULL;
    }
    return FcConfigGetFonts(config, FcSetSystem);
}

// A name without its case, its spacing, and the makers' different words for one style.
static char *essence_of(const char *name)
{
    static const char *const SYNONYMS[][2] = {
        { " ", "" },       { "-", "" },    { "oblique", "italic" },
        { "regular", "" }, { "book", "" }, { "normal", "" },
    };
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    GString *essence = g_string_new(folded);
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++) {
        g_string_replace(essence, SYNONYMS[i][0], SYNONYMS[i][1], 0);
    }
    return g_string_free(essence, false);
}

static bool spells(const char *essence, const char *family, const char *style)
{
    g_autofree char *name = g_strconcat(family, style, NULL);
    g_autofree char *own = essence_of(name);
    return g_str_equal(own, essence);
}

// A font may have several of each name. NULL past the last.
static const char *name_of(const FcPattern *font, const char *kind, int index)
{
    FcChar8 *name;
    return FcPatternGetString(font, kind, index, &name) == FcResultMatch ? (char *)name : NULL;
}

static bool answers_to(const FcPattern *font, const char *essence)
{
    bool answers = false;
    for (int i = 0; name_of(font, FC_FAMILY, i); i++) {
        const char *family = name_of(font, FC_FAMILY, i);
        answers |= spells(essence, family, "");
        for (int k = 0; name_of(font, FC_STYLE, k); k++) {
            answers |= spells(essence, family, name_of(font, FC_STYLE, k));
        }
    }
    const char *const kinds[] = { FC_FULLNAME, FC_POSTSCRIPT_NAME };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = name_of(font, kinds[i], 0);
        answers |= name && spells(essence, name, "");
    }
    return answers;
}

// How far from regular it is. A variable font's range comes last, after its named styles.
static int oddness_of(const FcPattern *font)
{
    int weight = 1000, slant = FC_SLANT_ROMAN, width = FC_WIDTH_NORMAL;
    FcPatternGetInteger(font, FC_WEIGHT, 0, &weight);
    FcPatternGetInteger(font, FC_SLANT, 0, &slant);
    FcPatternGetInteger(font, FC_WIDTH, 0, &width);
    return abs(weight - FC_WEIGHT_REGULAR) + 2 * slant + 4 * abs(width - FC_WIDTH_NORMAL);
}

static FcPattern *find_font(const FcFontSet *fonts, const char *name)
{
    g_autofree char *essence = essence_of(name);
    FcPattern *best = NULL;
    for (int i = 0; i < fonts->nfont; i++) {
        FcPattern *font = fonts->fonts[i];
        if (answers_to(font, essence) && (!best || oddness_of(font) < oddness_of(best))) {
            best = font;
        }
    }
    return best;
}

// NULL unless `name` is a generic family, with or without a style.
static PangoFontDescription *describe_generic(const char *name)
{
    static const char *const FAMILIES[] = { "serif", "sansserif", "sans", "monospace", "mono" };
    g_autoptr(PangoFontDescription) description = pango_font_description_from_string(name);
    const char *family = pango_font_description_get_family(description);
    const bool has_size = pango_font_description_get_size(description) != 0;
    for (size_t i = 0; family && !has_size && i < COUNT_OF(FAMILIES); i++) {
        if (spells(FAMILIES[i], family, "")) {
            return g_steal_pointer(&description);
        }
    }
    return NULL;
}

// Pango asks by family, weight, slant and width, which two fonts can share.
static void insist_on_file(FcPattern *wanted, void *font)
{
    FcPatternAddString(wanted, FC_FILE, (const FcChar8 *)name_of(font, FC_FILE, 0));
}

static PangoContext *make_context(PangoFontMap *map, PangoFontDescription *description)
{
    PangoContext *context = pango_font_map_create_context(map);
    pango_font_description_set_absolute_size(description, SHAPING_EM_PX * PANGO_SCALE);
    pango_context_set_font_description(context, description);
    // Each other script then gets a usual language of its own, and so a font that is made for it.
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(context, false);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    return context;
}

fonts_result_t font_choose(const char *name, PangoContext **context, problem_t *problem)
{
    const FcFontSet *fonts = load_usable_fonts();
    if (!fonts || fonts->nfont == 0) {
        problem_set(problem, "no fonts are installed; install some, such as fonts-dejavu-core");
        return FONTS_NONE;
    }
    g_autoptr(PangoFontMap) map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    g_autoptr(PangoFontDescription) description = describe_generic(name);
    if (!description) {
        FcPattern *font = find_font(fonts, name);
        if (!font) {
            problem_set(
                problem,
                "the font \"%s\" is not installed, or is a colour, bitmap or Type 1 font; `fc-list "
                ": family style` lists the fonts, and serif, sans-serif and monospace always work",
                name);
            return FONTS_FAILED;
        }
        description = pango_fc_font_description_from_pattern(font, false);
        pango_fc_font_map_set_default_substitute(PANGO_FC_FONT_MAP(map), insist_on_file, font,
                                                 NULL);
    }
    *context = make_context(map, description);
    return FONTS_OK;
}
