#include "engine/calibrate/photo_advice.h"

bool photo_suits_rig(const rig_t *rig, problem_t *problem)
{
    const rig_traits_t *traits = rig_traits(rig);
    if (!traits->has_mirrors && !traits->has_card_filters) {
        return FAIL(problem, "a %s has nothing to measure; give a scope's or a laser's --profile",
                    traits->name);
    }
    return true;
}

// The shutter speed, of those that cameras offer, that holds the pattern one and a half times.
static int shutter_per_s(double repeat_s)
{
    static const int SPEEDS[] = { 30, 15, 8, 4, 2 };
    size_t i = 0;
    while (i + 1 < COUNT_OF(SPEEDS) && 1.5 * repeat_s * SPEEDS[i] > 1) {
        i++;
    }
    return SPEEDS[i];
}

void photo_instruct(const rig_t *rig, double repeat_s, const reporter_t *reporter)
{
    report(reporter, "photograph the pattern, which repeats every %.0f ms:", 1000 * repeat_s);
    if (rig_traits(rig)->hazardous) {
        report(reporter, "  Stay out of the beam, and never point a camera into it.");
    }
    report(reporter, "  Dim the room, and turn the phone's flash off.");
    report(reporter, "  Face the picture. Get all four rings in, and fill most of the frame.");
    report(reporter,
           "  In the camera's manual or night mode, choose 1/%d s or longer, and a low ISO.",
           shutter_per_s(repeat_s));
    report(reporter, "  Prop the phone up, focus on the lines, and use the timer.");
    report(reporter, "  Check that every line shows and is thin, and save it as a JPEG or PNG.");
}

static problem_t advice_for(const measurement_t *measurement, const rig_t *rig)
{
    const int shutter = shutter_per_s(measurement->repeat_s);
    problem_t advice = { "" };
    switch (measurement->inspection.verdict) {
    case PHOTO_GOOD:
    case PHOTO_NO_PATTERN:
        problem_set(&advice,
                    "the measuring pattern cannot be found; photograph all of what `beamcade "
                    "calibrate --pattern` draws for this %s, from close by, with a steady camera "
                    "and an exposure of 1/%d s or longer",
                    rig_kind_name(rig->kind), shutter);
        break;
    case PHOTO_RINGS_MISSING:
        problem_set(&advice,
                    "only %zu of the pattern's four rings can be seen, so it is cropped or the "
                    "exposure was too short; get all of it in the frame, and expose for 1/%d s or "
                    "longer",
                    measurement->rings_seen, shutter);
        break;
    case PHOTO_TOO_SMALL:
        problem_set(&advice,
                    "the pattern is only %.0f pixels wide; go closer, and do not shrink the file",
                    measurement->width_px);
        break;
    case PHOTO_CROPPED:
        problem_set(&advice,
                    "the pattern is cropped; step back until there is room round its rings");
        break;
    case PHOTO_SHAKEN:
        problem_set(&advice, "the picture is shaken, or the beam's spot is not round; prop the "
                             "camera up, use its timer, and focus the beam");
        break;
    case PHOTO_BLURRED:
        problem_set(&advice, "the lines are too thick to measure; focus on them, lower the ISO or "
                             "the beam's brightness, or draw the pattern larger");
        break;
    case PHOTO_PARTS_MISSING:
        problem_set(&advice,
                    "parts of the pattern are missing: it is cropped, hidden or shaken, or the "
                    "exposure was too short or too dark; get all of it in the frame, dim the room, "
                    "prop the camera up, expose for 1/%d s or longer, and give the --profile that "
                    "drew it",
                    shutter);
        break;
    case PHOTO_OTHER_CODE:
        problem_set(&advice,
                    "the pattern's code is not that of a %s at a rate of %lu; give the --profile "
                    "and --rate that drew it, or if you did, take a sharper picture with a steady "
                    "camera and an exposure of 1/%d s or longer",
                    rig_kind_name(rig->kind), (unsigned long)rig->rate_hz, shutter);
        break;
    case PHOTO_NO_DASHES:
        problem_set(&advice, "the dashes along the pattern's edge run together; get the beam to "
                             "blank first, or lower the ISO");
        break;
    case PHOTO_POOR_FIT:
        problem_set(&advice,
                    "the rig's model does not fit the pattern closely enough; prop the camera up, "
                    "take a sharper picture from the front, of a flat surface, or set the rig by "
                    "eye with `beamcade calibrate`");
        break;
    case PHOTO_GAP:
        problem_set(&advice,
                    "a stretch of the pattern is missing: it is hidden, or the exposure was too "
                    "short or too dark; prop the camera up, and expose for 1/%d s or longer",
                    shutter);
        break;
    }
    return advice;
}

bool photo_refuse(const measurement_t *measurement, const rig_t *rig, const char *path,
                  problem_t *problem)
{
    const problem_t advice = advice_for(measurement, rig);
    return FAIL(problem, "%s: %s", path, advice.text);
}
