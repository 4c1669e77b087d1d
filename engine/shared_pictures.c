#include "engine/shared_pictures.h"

#include "output/phosphor/layout.h"
#include "output/video_frames.h"

_Static_assert((int)MAX_OUTPUTS <= (int)MAX_PANES, "every output may share one picture");

// Sound is placed to within a refresh, so a slow film has several in each frame.
static const double LEAST_REFRESH_HZ = 45;

size_t picture_pane(const engine_desc_t *desc, const output_t *output, const sink_spec_t *spec)
{
    size_t earlier = 0;
    for (const output_t *o = desc->outputs; o < output && sink_is(spec, SINK_PICTURE); o++) {
        earlier += output_sink_named(o, spec->text) != NULL;
    }
    return earlier;
}

void picture_describe(const engine_desc_t *desc, const sink_spec_t *spec, sink_desc_t *sink)
{
    if (!sink_is(spec, SINK_PICTURE)) {
        return;
    }
    for (size_t i = 0; i < desc->output_count; i++) {
        const output_t *output = &desc->outputs[i];
        if (output->from_canvas && output_sink_named(output, spec->text)) {
            pane_t *pane = &sink->panes.items[sink->panes.count++];
            *pane = (pane_t){ .rig = &output->rig, .region = output->region };
            snprintf(pane->name, sizeof pane->name, "%zu  %.64s (%s)", i + 1,
                     output->label ? output->label : "", rig_kind_name(output->rig.kind));
        }
    }
    sink->view.is_film = sink_is(spec, SINK_FILM);
    layout_choose_size(&sink->panes, &sink->view);
}

double film_refresh_hz(const engine_desc_t *desc)
{
    bool only_pictures = true;
    for (size_t i = 0; i < desc->output_count; i++) {
        const output_t *output = &desc->outputs[i];
        only_pictures &= output->from_canvas && output_has_only(output, SINK_FILE | SINK_PICTURE);
    }
    if (!only_pictures || !engine_desc_has_sink(desc, SINK_FILM)) {
        return 0;
    }
    const double fps = frame_rate_hz(video_frame_rate(desc->sink_options.video_fps));
    return fps * ceil(LEAST_REFRESH_HZ / fps);
}
