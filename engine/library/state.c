// state.c: the library's functions that arm an engine's laser, and tell of its state and figures.
#include <string.h>

#include "base/clock.h"
#include "engine/library/handle.h"

static const double ARMING_PATIENCE_S = 2, POLL_S = 0.001;

static interlock_t *interlock_of(beamcade_t *handle)
{
    return handle->state == HANDLE_OPEN ? handle->engine.interlock : NULL;
}

bool beamcade_arm(beamcade_t *handle)
{
    if (!handle_check_state(handle, HANDLE_OPEN, __func__)) {
        return false;
    }
    interlock_t *interlock = interlock_of(handle);
    if (!interlock) {
        return true;
    }
    if (handle->engine.quit || handle->engine.ended) {
        return FAIL(&handle->error, "cannot arm the laser: the engine has ended");
    }
    // The interlock first proves that a stop could be latched.
    interlock_apply(interlock, ARMING_ARM);
    const double give_up_s = clock_now_s() + ARMING_PATIENCE_S;
    while (interlock_state(interlock) == LASER_ARMING && clock_now_s() < give_up_s) {
        clock_sleep_s(POLL_S);
    }
    const laser_state_t state = interlock_state(interlock);
    if (state == LASER_ARMED) {
        return true;
    }
    interlock_apply(interlock, ARMING_DISARM);
    if (laser_state_is_in_stop(state)) {
        return FAIL(&handle->error, "cannot arm the laser during an emergency stop; when all is "
                                    "safe, run `beamcade clear-stop`");
    }
    return FAIL(&handle->error, "cannot arm the laser: it was disarmed meanwhile, or an emergency "
                                "stop could not be latched in XDG_STATE_HOME");
}

void beamcade_disarm(beamcade_t *handle)
{
    interlock_t *interlock = interlock_of(handle);
    if (interlock) {
        interlock_apply(interlock, ARMING_DISARM);
    }
}

beamcade_laser_state_t beamcade_laser_state(beamcade_t *handle)
{
    interlock_t *interlock = interlock_of(handle);
    if (!interlock) {
        return BEAMCADE_NO_LASER;
    }
    const laser_state_t state = interlock_state(interlock);
    if (laser_state_is_in_stop(state)) {
        return BEAMCADE_STOPPED;
    }
    return state == LASER_ARMED ? BEAMCADE_ARMED : BEAMCADE_DISARMED;
}

double beamcade_figure(beamcade_t *handle, const char *name)
{
    if (!name) {
        return NAN;
    }
    if (strcmp(name, "rate_hz") == 0) {
        return handle->output.rig.rate_hz;
    }
    if (strcmp(name, "channels") == 0) {
        return (double)handle->output.rig.channel_count;
    }
    const stats_t stats = engine_stats(&handle->engine);
    return stats_figure(&stats, name);
}
