#include "vector/laser/ready_made.h"

#include "vector/laser/diodes.h"
#include "vector/laser/wall.h"

beam_sample_t ready_made_for_laser(const rig_t *rig, point_t at, colour_t colour)
{
    const wall_t wall = wall_make(rig);
    const bool in_picture = fabsf(at.x) <= 1 && fabsf(at.y) <= 1;
    beam_sample_t sample = { in_picture ? wall_to_device(&wall, at) : (point_t){ NAN, NAN },
                             colour };
    diodes_drive(&rig->laser, &sample, 1);
    return sample;
}
