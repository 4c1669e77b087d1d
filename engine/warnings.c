#include "engine/warnings.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/user_files.h"
#include "vector/scope/coupling.h"

// If the mark cannot be kept, every time is the first.
static bool is_first_time(const char *mark)
{
    char path[PATH_MAX];
    problem_t problem;
    if (!user_file_path(USER_STATE, mark, true, path, &problem)) {
        return true;
    }
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    return file < 0 ? errno != EEXIST : close(file) == 0;
}

static bool has_negated_colour(const rig_t *rig)
{
    bool negated = false;
    for (size_t i = 0; i < rig->channel_count; i++) {
        negated |= rig->channels[i].negated && rig->channels[i].signal >= SIGNAL_Z;
    }
    return rig->kind == RIG_LASER && negated;
}

static bool lacks_room_to_centre(const rig_t *rig)
{
    return rig->kind == RIG_SCOPE && rig->corrections && rig->scope.highpass_hz > 0 &&
           rig->scope.ac_mode == AC_HOLD_CENTRE &&
           coupling_centring(&(coupling_t){ 0 }, rig).reach == 0;
}

void warn_about_output(const output_t *output, const reporter_t *reporter)
{
    const bool to_card = output_has_sink(output, SINK_AUDIO);
    const bool to_wav = output_has_sink(output, SINK_WAV);
    if (to_card && is_first_time("warned-loud")) {
        report(reporter, "warning: this signal is LOUD and may hold DC. It is not meant for "
                         "speakers or headphones; unplug them from this output");
    }
    if (lacks_room_to_centre(&output->rig)) {
        report(reporter,
               "at this size there is no room off the screen, so only the sag is corrected and "
               "the picture will wander; use --size 0.5, or --set ac_mode=sag");
    }
    origin_warn_of_unused_keys(&output->origin, &output->rig, reporter);
    if ((to_card || to_wav) && has_negated_colour(&output->rig)) {
        report(reporter, "warning: the colour channels are inverted. An inverting amplifier can "
                         "turn the laser fully ON when the card is unplugged or asleep");
    }
}
