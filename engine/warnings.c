#include "engine/warnings.h"

#include "base/first_time.h"
#include "vector/scope/coupling.h"

static bool has_negated_colour(const rig_t *rig)
{
    bool negated = false;
    for (size_t i = 0; i < rig->channel_count; i++) {
        negated |= rig->channels[i].negated && rig->channels[i].signal >= SIGNAL_Z;
    }
    return rig_traits(rig)->hazardous && negated;
}

static bool lacks_room_to_centre(const rig_t *rig)
{
    return rig_traits(rig)->has_card_filters && rig->corrections && rig->scope.highpass_hz > 0 &&
           rig->scope.ac_mode == AC_HOLD_CENTRE &&
           coupling_centring(&(coupling_t){ 0 }, rig).reach == 0;
}

void warn_about_centring(const rig_t *rig, const reporter_t *reporter)
{
    if (lacks_room_to_centre(rig)) {
        report(reporter,
               "at this size there is no room off the screen, so only the sag is corrected and "
               "the picture will wander; use --size 0.5, or --set ac_mode=sag");
    }
}

void warn_about_output(const output_t *output, const reporter_t *reporter)
{
    const bool to_card = output_has_sink(output, SINK_SOUND_CARD);
    const bool to_wav = output_has_sink(output, SINK_SOUND_FILE);
    if (to_card && first_time_for("warned-loud")) {
        report(reporter, "warning: this signal is LOUD and may hold DC. It is not meant for "
                         "speakers or headphones; unplug them from this output");
    }
    warn_about_centring(&output->rig, reporter);
    origin_warn_of_unused_keys(&output->origin, &output->rig, reporter);
    if ((to_card || to_wav) && has_negated_colour(&output->rig)) {
        report(reporter, "warning: the colour channels are inverted. An inverting amplifier can "
                         "turn the laser fully ON when the card is unplugged or asleep");
    }
}
