#include "input/findings.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *name;
    verdict_t verdict;
    const char *cause, *remedy;
} KINDS[FINDING_KIND_COUNT] = {
    [FINDING_EMPTY] = { "empty", VERDICT_DARK, "nothing is lit, because it has nothing to draw",
                        "export it again" },
    [FINDING_BLACK] = { "black", VERDICT_DARK,
                        "nothing is lit, because every line is black or blanked",
                        "give the lines a brightness above 0" },
    [FINDING_OFF_SCREEN] = { "off_screen", VERDICT_DARK,
                             "nothing is lit, because all of it is off the screen",
                             "the screen runs from -1 to 1" },
    [FINDING_NEVER_SHOWN] = { "never_shown", VERDICT_DARK,
                              "nothing is lit on any output, because nothing is ever drawn",
                              "see its brightness, colour, scale, position, reveal and start" },
    [FINDING_OFF_REGIONS] = { "off_regions", VERDICT_DARK,
                              "nothing is lit on any output, because it lies outside every region",
                              "see its position and scale" },
    [FINDING_NO_POWER] = { "no_power", VERDICT_DARK,
                           "nothing is lit, because this rig gives no light in any colour",
                           "see its max_power, its colours' gains and its channels" },
    [FINDING_NO_Z] = { "no_z", VERDICT_DARK,
                       "nothing is lit, because this rig's Z channel stays at its dark level",
                       "see its z_gain and z_offset" },
    [FINDING_NO_COLOUR] = { "no_colour", VERDICT_DARK,
                            "nothing is lit, because this rig has no diode for any of its colours",
                            "set substitute_colours = yes to draw them with the others" },
    [FINDING_SILENT_LIGHT] = { "silent_light", VERDICT_DARK,
                               "nothing is lit, because the channels that are read as brightness "
                               "or colour are silent",
                               "--channels \"x y\" draws it without them" },
    [FINDING_NEGATED_Z] = { "negated_z", VERDICT_DARK,
                            "nothing is lit, because the brightness channel is negative",
                            "if it is inverted, use --channels \"x y -z\"" },
    [FINDING_NEGATED_COLOURS] = { "negated_colours", VERDICT_DARK,
                                  "nothing is lit, because the colour channels are negative",
                                  "if every channel is inverted, as LaserBoy writes them, use "
                                  "--channels \"-x -y -r -g -b\"" },
    [FINDING_OFF_FIELD] = { "off_field", VERDICT_DARK,
                            "nothing is lit, because none of it lands in the projector's field",
                            "see the rig's size, offsets and max_range" },
    [FINDING_KEPT_OUT] = { "kept_out", VERDICT_DARK,
                           "nothing is lit, because all of it is in a keep-out zone",
                           "move the picture with x_offset and y_offset" },
    [FINDING_GUARDED] = { "guarded", VERDICT_DARK,
                          "nothing stays lit, because the guard blanks all of it",
                          "the guard's figures say why" },

    [FINDING_STILL_BEAM] = { "still_beam", VERDICT_STILL,
                             "a lit beam stands still, which can burn a tube or a screen",
                             "cut that part out, or blank it" },
    [FINDING_HOT_SPOT] = { "hot_spot", VERDICT_STILL,
                           "much of the beam's time goes to one small place, which can burn a tube",
                           "draw more or larger, or cut that part out" },

    [FINDING_LOST_COLOUR] = { "lost_colour", VERDICT_MISSING,
                              "colours that this rig has no diode for are left out",
                              "set substitute_colours = yes to draw them with the others" },
    [FINDING_UNUSED_BLANKING] = { "unused_blanking", VERDICT_MISSING,
                                  "its blanking is left out, so its dark moves are drawn",
                                  "this rig cannot blank; that needs a z channel, as in scope-z" },
    [FINDING_STUCK_Z] = { "stuck_z", VERDICT_MISSING,
                          "this rig's Z channel stays at one level, so blanking and brightness are "
                          "left out",
                          "see its z_gain and z_offset" },
    [FINDING_DEPTH_AS_Z] = { "depth_as_z", VERDICT_MISSING,
                             "channel 3 is read as brightness but swings like depth, and what is "
                             "under zero is left out",
                             "--channels \"x y\" draws it all, and \"x y z\" says that it is "
                             "brightness" },
    [FINDING_UNUSED_LIGHT] = { "unused_light", VERDICT_MISSING,
                               "a channel that looks like brightness or colour is left out",
                               "name each channel with --channels, as in \"x y - z\" or \"x y r g "
                               "b z\"" },
    [FINDING_NEGATIVE_COLOUR] = { "negative_colour", VERDICT_MISSING,
                                  "a colour is negative, so its lines are left out",
                                  "if it is inverted, negate it with --channels, as in \"x y r -g "
                                  "b\"" },
    [FINDING_SWINGING_COLOUR] = { "swinging_colour", VERDICT_MISSING,
                                  "what is read as a colour swings like sound, and what is under "
                                  "zero is left out",
                                  "--channels \"x y\" draws it all, and \"x y r g b\" says that it "
                                  "is colour" },
    [FINDING_CLIPPED_SAMPLES] = { "clipped_samples", VERDICT_MISSING,
                                  "what lies past full scale is left out",
                                  "lower its level, or the rig's gains and offsets" },
    [FINDING_PAST_FIELD] = { "past_field", VERDICT_MISSING,
                             "lines that reach past the rig's range are cut short",
                             "see its size, gains and offsets, and a laser's max_range" },
    [FINDING_GLYPH] = { "glyph", VERDICT_MISSING, "a character that no font has is a box",
                        "install a font that has it, and in a script use beam.load_text" },
    [FINDING_FAILED_LAYER] = { "failed_layer", VERDICT_MISSING,
                               "a script or a film of this item has failed", "mend its error" },
    [FINDING_STREAM_FRAME] = { "stream_frame", VERDICT_MISSING,
                               "a frame with a bad line is skipped", "mend the line" },
    [FINDING_OTHER_KIND] = { "other_kind", VERDICT_MISSING,
                             "a file of another kind than the frames is left out",
                             "convert it, or move it out of the folder" },
    [FINDING_DAMAGED_FILM] = { "damaged_film", VERDICT_MISSING,
                               "the film is damaged or cut short, so frames may be missing",
                               "export or copy it again" },
    [FINDING_DAMAGED_SOUND] = { "damaged_sound", VERDICT_MISSING,
                                "ffmpeg cannot decode all of the film's sound",
                                "export or copy it again" },
    [FINDING_SHORT_FACE] = { "short_face", VERDICT_MISSING,
                             "a face or line with too few corners is skipped",
                             "a face needs 3 and a line 2" },
    [FINDING_DAMAGED_PICTURE] = { "damaged_picture", VERDICT_MISSING,
                                  "the file is damaged or cut short, so a part may be missing",
                                  "copy or export it again" },
    [FINDING_PNG_ANIMATION] = { "png_animation", VERDICT_MISSING,
                                "only the first picture of an animated PNG is drawn",
                                "export it as a GIF, or as a folder of numbered frames" },
    [FINDING_FREE_FORM] = { "free_form", VERDICT_MISSING,
                            "a free-form curve or surface is left out",
                            "export it as a polygon mesh" },
    [FINDING_OTHER_FILE] = { "other_file", VERDICT_MISSING,
                             "what it takes from another file is left out",
                             "put everything in one file" },
    [FINDING_TEXT_PATH] = { "text_path", VERDICT_MISSING,
                            "text on a path, <textPath>, is left out, because its path is not in "
                            "the file or there are over 1000",
                            "convert the text to paths" },
    [FINDING_FLOWED_TEXT] = { "flowed_text", VERDICT_MISSING,
                              "flowed text, <flowRoot>, is left out", "convert the text to paths" },
    [FINDING_BITMAP] = { "bitmap", VERDICT_MISSING,
                         "a bitmap is left out, because it is linked, cannot be read, is in a "
                         "filter or is past the limits",
                         "embed it as a PNG or JPEG <image>" },
    [FINDING_MOVING_BITMAP] = { "moving_bitmap", VERDICT_MISSING,
                                "only the first picture of an animated <image> is drawn",
                                "show it as a file of its own" },
    [FINDING_FOREIGN_OBJECT] = { "foreign_object", VERDICT_MISSING,
                                 "embedded HTML, <foreignObject>, is left out",
                                 "export it as plain text or paths" },
    [FINDING_SMIL_ANIMATION] = { "smil_animation", VERDICT_MISSING,
                                 "SMIL animation, such as <animate>, is left out where it is not a "
                                 "part of a flip book",
                                 "export its frames as a folder of numbered files" },
    [FINDING_CSS_ANIMATION] = { "css_animation", VERDICT_MISSING,
                                "CSS animation is left out where it is not a part of a flip book",
                                "export its frames as a folder of numbered files" },
    [FINDING_SCRIPT] = { "script", VERDICT_MISSING, "whatever its <script> would do is left out",
                         "export a plain SVG" },
    [FINDING_MASK] = { "mask", VERDICT_MISSING, "a <mask> is left out, so what it hides is drawn",
                       "use a clip path instead" },
    [FINDING_PATTERN] = { "pattern", VERDICT_MISSING,
                          "the lines of a <pattern> are left out, and only its outline is drawn",
                          "convert the pattern to paths" },
    [FINDING_UNKNOWN_ELEMENT] = { "unknown_element", VERDICT_MISSING,
                                  "an element that cannot be drawn, such as <video> or <mesh>, is "
                                  "left out",
                                  "convert it to paths" },
    [FINDING_UNREAD_PAINT] = { "unread_paint", VERDICT_MISSING,
                               "a shape is left out, because librsvg cannot read the colour or "
                               "rule that paints it",
                               "give it a plain colour such as #ff0000, outside any @media" },
    [FINDING_UNREAD_GEOMETRY] = { "unread_geometry", VERDICT_MISSING,
                                  "a shape is left out or out of place, because librsvg cannot "
                                  "read its size, place or path",
                                  "give them as attributes, in plain numbers" },
    [FINDING_PATH_ERROR] = { "path_error", VERDICT_MISSING,
                             "a path's data has an error, and what follows it is left out",
                             "mend the data, or export it again" },

    [FINDING_DEPTH_IGNORED] = { "depth_ignored", VERDICT_NOTE,
                                "channel 3 swings like depth, so it is not read as brightness",
                                "--channels \"x y z\" says that it is" },
    [FINDING_SIXTH_AS_Z] = { "sixth_as_z", VERDICT_NOTE, "channel 6 is read as blanking",
                             "--channels \"x y r g b\" draws what it blanks" },
    [FINDING_UNUSED_CHANNEL] = { "unused_channel", VERDICT_NOTE,
                                 "a channel that holds a signal is not used",
                                 "if it is a part of the picture, name it with --channels" },
    [FINDING_LOW_Z] = { "low_z", VERDICT_NOTE,
                        "this rig's Z channel never rises above 0, which is dark through the Z "
                        "amplifier",
                        "if the tube stays dark, raise z_offset" },
    [FINDING_OTHER_COLOUR] = { "other_colour", VERDICT_NOTE,
                               "a shape is drawn in another colour, because librsvg cannot read "
                               "its own",
                               "give it a plain colour such as #ff0000" },
    [FINDING_FILTER] = { "filter", VERDICT_NOTE, "a <filter> is ignored",
                         "its shapes are drawn without the effect" },
    [FINDING_DASHES] = { "dashes", VERDICT_NOTE,
                         "dashes that are too fine or too many for a beam are drawn solid",
                         "make them longer" },
    [FINDING_WHITE_ON_WHITE] = { "white_on_white", VERDICT_NOTE,
                                 "a white shape is not drawn, because the page is taken to be "
                                 "white",
                                 "to see it, give the page a dark background" },
    [FINDING_NO_FRAME] = { "no_frame", VERDICT_NOTE, "what is not a drawing is passed over",
                           "only drawings become frames" },
    [FINDING_NOTHING_TRACED] = { "nothing_traced", VERDICT_NOTE,
                                 "`trace` does nothing, because no bitmap in it is traced",
                                 "its own shapes are always drawn along their strokes and round "
                                 "their fills" },
    [FINDING_UNEXAMINED] = { "unexamined", VERDICT_NOTE,
                             "it could not be examined for what is left out",
                             "save it as plain SVG in UTF-8" },
    [FINDING_OUT_OF_VIEW] = { "out_of_view", VERDICT_NOTE,
                              "segments that leave the camera's view are cut off there",
                              "to see them, move the camera or shorten its lens" },
    [FINDING_VISIBLE_LINES] = { "lines_visible", VERDICT_NOTE,
                                "this rig has no time for every edge, so hidden lines are removed",
                                "that is --lines visible" },
    [FINDING_OUTLINE] = { "lines_outline", VERDICT_NOTE,
                          "this rig has no time for every visible edge, so only silhouettes and "
                          "creases are drawn",
                          "that is --lines outline" },
    [FINDING_HUGE_FACE] = { "huge_face", VERDICT_NOTE,
                            "a concave face has too many corners, and may hide the wrong lines",
                            "triangulate it" },
};

void findings_add(findings_t *findings, finding_kind_t kind, uint64_t line)
{
    finding_t *finding = &findings->of[kind];
    if (finding->count == 0) {
        finding->line = line;
    }
    finding->count++;
}

void findings_add_channel(findings_t *findings, finding_kind_t kind, size_t channel)
{
    findings->of[kind].channels |= (uint64_t)1 << channel;
    findings->of[kind].count++;
}

void findings_merge(findings_t *findings, const findings_t *more)
{
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (more->of[kind].count > 0) {
            findings->of[kind] = more->of[kind];
        }
    }
}

void findings_add_of_file(findings_t *findings, const findings_t *found, const char *name)
{
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        finding_t *finding = &findings->of[kind];
        if (finding->count == 0 && found->of[kind].count > 0) {
            *finding = found->of[kind];
            snprintf(finding->file, sizeof finding->file, "%s", name);
        } else {
            finding->count += found->of[kind].count;
        }
    }
}

findings_t findings_of_loading(const findings_t *findings)
{
    findings_t kept = { 0 };
    for (finding_kind_t kind = FINDING_GLYPH; kind < FINDING_KIND_COUNT; kind++) {
        if (kind != FINDING_LOW_Z) {
            kept.of[kind] = findings->of[kind];
        }
    }
    return kept;
}

bool findings_have(const findings_t *findings, verdict_t verdict)
{
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count > 0 && KINDS[kind].verdict == verdict) {
            return true;
        }
    }
    return false;
}

static bool is_reported_by_reader(finding_kind_t kind)
{
    return kind == FINDING_GLYPH || kind == FINDING_STREAM_FRAME;
}

void findings_report(const findings_t *findings, const char *name, const reporter_t *reporter)
{
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count > 0 && !is_reported_by_reader(kind)) {
            const problem_t message = finding_describe(findings, kind);
            report(reporter, "%s%s: %s",
                   KINDS[kind].verdict == VERDICT_NOTE ? "" : "warning: ", name, message.text);
        }
    }
}

void findings_explain(const findings_t *findings, problem_t *problem)
{
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count > 0 && KINDS[kind].verdict == VERDICT_MISSING) {
            const problem_t message = finding_describe(findings, kind);
            problem_set(problem, "%s; %s", problem->text, message.text);
        }
    }
}

const char *finding_name(finding_kind_t kind)
{
    return KINDS[kind].name;
}

const char *verdict_name(verdict_t verdict)
{
    static const char *const NAMES[] = { [VERDICT_NOTE] = "note",
                                         [VERDICT_MISSING] = "missing",
                                         [VERDICT_STILL] = "still",
                                         [VERDICT_DARK] = "dark" };
    return NAMES[verdict];
}

verdict_t finding_verdict(finding_kind_t kind)
{
    return KINDS[kind].verdict;
}

static problem_t name_channels(const finding_t *finding)
{
    problem_t names;
    problem_set(&names, " (channel%s", finding->count > 1 ? "s" : "");
    const char *separator = " ";
    int number = 1;
    for (uint64_t left = finding->channels; left > 0; left >>= 1, number++) {
        if (left & 1) {
            problem_set(&names, "%s%s%d", names.text, separator, number);
            separator = ", ";
        }
    }
    problem_set(&names, "%s)", names.text);
    return names;
}

// Such as "f2.svg, line 3, and 4 more". It is empty if there is neither a file nor a line.
static problem_t name_first(const finding_t *finding)
{
    problem_t words = { "" };
    if (finding->file[0]) {
        problem_list_add(&words, "%s", finding->file);
    }
    if (finding->line > 0) {
        problem_list_add(&words, "line %" PRIu64, finding->line);
    }
    if (words.text[0] && finding->count > 1) {
        problem_list_add(&words, "and %" PRIu64 " more", finding->count - 1);
    }
    return words;
}

problem_t finding_describe(const findings_t *findings, finding_kind_t kind)
{
    const finding_t *finding = &findings->of[kind];
    const problem_t first = name_first(finding);
    problem_t place = { "" }, message;
    if (finding->channels) {
        place = name_channels(finding);
    } else if (first.text[0]) {
        problem_set(&place, " (%s)", first.text);
    } else if (finding->count > 1) {
        problem_set(&place, " (%" PRIu64 " in all)", finding->count);
    } else if (finding->from_s > 0) {
        problem_set(&place, " (from %.2f s)", finding->from_s);
    }
    problem_set(&message, "%s%s; %s", KINDS[kind].cause, place.text, KINDS[kind].remedy);
    return message;
}
