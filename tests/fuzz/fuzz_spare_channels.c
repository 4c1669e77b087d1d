// Whatever is accepted after `--sound channels:` fits the width and keeps off the beam.
#include <stdio.h>
#include <stdlib.h>

#include "output/audio/spare_channels.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const rig_t RIG = { .kind = RIG_SCOPE,
                               .channels = { { SIGNAL_X, false }, { SIGNAL_Y, false } },
                               .channel_count = 2 };
    char text[128];
    snprintf(text, sizeof text, "channels:%.*s", (int)size, size > 0 ? (const char *)data : "");
    spare_channels_t spare;
    problem_t problem;
    if (!spare_channels_parse(&spare, text, &RIG, &problem)) {
        return 0;
    }
    const size_t width = spare_channels_width(spare, &RIG);
    if (spare.left < 2 || spare.right < 2 || spare.left >= width || spare.right >= width) {
        abort();
    }
    return 0;
}
