#include "vector/laser/guard.h"

#include "vector/laser/delays.h"
#include "vector/laser/keep_out.h"

#define HEAT_ALLOWANCE_S 0.025f // a frame's heat may come unevenly, by this long at max_strain
#define CATCH_UP_LAGS 2         // how long mirrors take to rejoin a path that they were kept from
#define LAG_DOUBT 0.25f         // real mirrors may be off the model by this share of their lag
#define LEAVING_SHARE 0.4f      // of still_ms: light that is this near to moving on is not still

// No diode is instant, so a lag of 0 means that nobody has measured it.
#define UNKNOWN_DIODE_LAG_US 100.0f

// One call's samples.
typedef struct {
    guard_t *guard;
    const rig_t *rig;
    const servo_model_t *model;
    float zone_doubt_s;
    beam_sample_t *samples;
} guarded_frame_t;

const char *guard_reason_name(guard_reason_t reason)
{
    static const char *const NAMES[GUARD_REASON_COUNT] = {
        [GUARD_STILL_BEAM] = "still beam",           [GUARD_KEEP_OUT] = "keep-out zone",
        [GUARD_OFF_FIELD] = "off the field",         [GUARD_SPEED] = "speed limit",
        [GUARD_ACCELERATION] = "acceleration limit", [GUARD_HEAT] = "mirror heat",
    };
    return NAMES[reason];
}

float guard_zone_doubt_s(const rig_t *rig)
{
    const float skew_s = fabsf(rig->x.delay_us - rig->y.delay_us) * 1e-6f;
    return LAG_DOUBT * scanner_longer_lag_s(&rig->laser) + skew_s;
}

void guard_count_kept_out(guard_t *guard, size_t samples, point_t at)
{
    if (samples > 0) {
        guard->blanked[GUARD_KEEP_OUT] += samples;
        guard->last_at[GUARD_KEEP_OUT] = at;
    }
}

static size_t samples_in(const rig_t *rig, float seconds)
{
    return (size_t)ceilf(seconds * (float)rig->rate_hz);
}

static void blank(const guarded_frame_t *frame, size_t index, guard_reason_t reason)
{
    beam_sample_t *sample = &frame->samples[index];
    if (colour_is_lit(sample->colour)) {
        sample->colour = colour_grey(0);
        frame->guard->blanked[reason]++;
        frame->guard->last_at[reason] = sample->at;
    }
}

// Keeps this sample dark, and those that follow it within `lags` of the mirrors.
static void hold_dark(const guarded_frame_t *frame, size_t index, guard_reason_t reason, float lags)
{
    const rig_t *rig = frame->rig;
    const float late_us = fmaxf(rig->laser.colour_delay_us, 0) - fminf(rig->x.delay_us, 0) -
                          fminf(rig->y.delay_us, 0);
    const float hold_s = lags * scanner_longer_lag_s(&rig->laser) + late_us * 1e-6f;
    frame->guard->dark_until[reason] = frame->guard->clock + index + 1 + samples_in(rig, hold_s);
}

// Keeps the hue of a colour that is too bright.
static colour_t capped(colour_t colour, float cap)
{
    const float brightness = colour_brightness(colour);
    if (brightness > cap) {
        colour = colour_scale(colour, cap / brightness);
    }
    return (colour_t){ clampf(colour.r, 0, cap), clampf(colour.g, 0, cap),
                       clampf(colour.b, 0, cap) };
}

static void limit_colour(const guarded_frame_t *frame, size_t index)
{
    colour_t *colour = &frame->samples[index].colour;
    const bool finite = isfinite(colour->r) && isfinite(colour->g) && isfinite(colour->b);
    *colour = finite ? capped(*colour, frame->rig->laser.max_power) : colour_grey(0);
}

// Sends the sample to `allowed`, in the dark if that is not where it was going.
static void steer(const guarded_frame_t *frame, size_t index, point_t allowed,
                  guard_reason_t reason)
{
    point_t *at = &frame->samples[index].at;
    const bool altered = !point_equal(*at, allowed);
    *at = allowed;
    if (altered) {
        hold_dark(frame, index, reason, CATCH_UP_LAGS);
    }
}

static void limit_position(const guarded_frame_t *frame, size_t index)
{
    const rig_t *rig = frame->rig;
    const servo_t *servo = &frame->guard->servo;
    const point_t *at = &frame->samples[index].at;
    steer(frame, index, servo_limit_range(rig, point_is_finite(*at) ? *at : servo->command),
          GUARD_OFF_FIELD);
    if (frame->guard->cooling) {
        steer(frame, index, servo->command, GUARD_HEAT);
    }
    if (point_equal(servo_limit(servo, frame->model, rig, *at, 1), *at)) {
        return;
    }
    // The same again by stages, to tell the reason.
    steer(frame, index, servo_limit_accel(servo, frame->model, *at, 1), GUARD_ACCELERATION);
    steer(frame, index, servo_limit_speed(servo, frame->model, *at, 1), GUARD_SPEED);
    // Braking gently must not carry the command off the field.
    steer(frame, index, servo_limit_range(rig, *at), GUARD_ACCELERATION);
}

// Mirrors that have reached their limit of heat are parked until half of it has gone.
static void account_heat(guard_t *guard, const rig_t *rig, point_t heat)
{
    const float limit = rig->laser.max_strain * rig->laser.max_strain;
    const float sample_s = 1 / (float)rig->rate_hz;
    point_t *excess = &guard->excess_heat_s;
    excess->x = clampf(excess->x + (heat.x / limit - 1) * sample_s, 0, INFINITY);
    excess->y = clampf(excess->y + (heat.y / limit - 1) * sample_s, 0, INFINITY);
    const float allowance_s = guard->cooling ? HEAT_ALLOWANCE_S / 2 : HEAT_ALLOWANCE_S;
    guard->cooling = excess->x > allowance_s || excess->y > allowance_s;
}

// Tests the path that was commanded and the path that the model took, from `before` to now.
static void watch_zones(const guarded_frame_t *frame, size_t index, const servo_t *before)
{
    const rig_t *rig = frame->rig;
    const laser_rig_t *laser = &rig->laser;
    const servo_t *now = &frame->guard->servo;
    const point_t from = servo_position(before), to = servo_position(now);
    const float doubt = point_distance(from, to) * (float)rig->rate_hz * frame->zone_doubt_s;
    if (!keep_out_touches(laser, before->command, now->command, laser->keep_out_margin) &&
        !keep_out_touches(laser, from, to, laser->keep_out_margin + doubt)) {
        return;
    }
    hold_dark(frame, index, GUARD_KEEP_OUT, 1);
    // The sample before may still be shining as this move begins; more, if colour is sent early.
    const float diode_us = laser->diode_lag_us > 0 ? laser->diode_lag_us : UNKNOWN_DIODE_LAG_US;
    const float early_us = fmaxf(rig->x.delay_us, 0) + fmaxf(rig->y.delay_us, 0) -
                           fminf(laser->colour_delay_us, 0) + diode_us;
    const size_t early = 1 + samples_in(rig, early_us * 1e-6f);
    for (size_t back = 1; back <= early && back <= index; back++) {
        blank(frame, index - back, GUARD_KEEP_OUT);
    }
}

// Blanks the samples before `end` that come more than still_ms into a stay.
static void blank_overstay(const guarded_frame_t *frame, const stay_t *stay, size_t end)
{
    const uint64_t clock = frame->guard->clock;
    const uint64_t due =
        stay->first_lit + samples_in(frame->rig, frame->rig->laser.still_ms / 1000);
    for (uint64_t i = due > clock ? due - clock : 0; i < end; i++) {
        blank(frame, (size_t)i, GUARD_STILL_BEAM);
    }
}

// A stay is judged when it or the frame ends. The moments before the beam moves on are spared,
// since a loop that pauses in the dark between frames sets out from where it stopped.
static void watch_stay(const guarded_frame_t *frame, size_t index, stay_t *stay, point_t at)
{
    const stay_t before = *stay;
    const bool moved_on = stay_note(stay, frame->rig, at, frame->guard->clock + index);
    if (moved_on && before.begun) {
        const size_t leaving =
            samples_in(frame->rig, LEAVING_SHARE * frame->rig->laser.still_ms / 1000);
        blank_overstay(frame, &before, index > leaving ? index - leaving : 0);
    }
}

// Judges what the other tests have left lit, since what they leave of a figure may be tiny.
// `servo` is as it was when the frame began.
static void watch_stillness(const guarded_frame_t *frame, size_t count, servo_t servo)
{
    guard_t *guard = frame->guard;
    // Light that comes late falls where the mirrors have got to by then.
    const point_t late_s = delays_light_late_s(frame->rig);
    const size_t late = (size_t)(fmaxf(fminf(late_s.x, late_s.y), 0) * (float)frame->rig->rate_hz);
    for (size_t i = 0, followed = 0; i < count; i++) {
        const beam_sample_t *sample = &frame->samples[i];
        for (; followed <= i + late && followed < count; followed++) {
            servo_advance(&servo, frame->model, frame->samples[followed].at);
        }
        const point_t mirrors = servo_position(&servo);
        if (!colour_is_lit(sample->colour)) {
            continue;
        }
        if (lit_places_note(&guard->lit_places, frame->rig, mirrors, guard->clock + i)) {
            blank(frame, i, GUARD_STILL_BEAM);
            continue;
        }
        // A fast flick has a wide command and still mirrors; a dot lit too early has the reverse.
        watch_stay(frame, i, &guard->command_stay, sample->at);
        watch_stay(frame, i, &guard->mirror_stay, mirrors);
    }
    blank_overstay(frame, &guard->command_stay, count);
    blank_overstay(frame, &guard->mirror_stay, count);
}

static void guard_sample(const guarded_frame_t *frame, size_t index)
{
    // A sample that is dark for several reasons counts for the first.
    static const guard_reason_t HOLDS[] = { GUARD_OFF_FIELD, GUARD_HEAT, GUARD_KEEP_OUT,
                                            GUARD_SPEED, GUARD_ACCELERATION };
    guard_t *guard = frame->guard;
    const beam_sample_t *sample = &frame->samples[index];
    const servo_t before = guard->servo;

    limit_colour(frame, index);
    limit_position(frame, index);
    account_heat(guard, frame->rig, servo_advance(&guard->servo, frame->model, sample->at));
    if (frame->rig->laser.keep_out_count > 0) {
        watch_zones(frame, index, &before);
    }
    for (size_t i = 0; i < COUNT_OF(HOLDS); i++) {
        if (guard->clock + index < guard->dark_until[HOLDS[i]]) {
            blank(frame, index, HOLDS[i]);
        }
    }
}

// A device that runs out of samples may hold the last one. And light that comes late must be over
// with its frame, since the next one may lead the mirrors into a zone.
static size_t dark_tail(const rig_t *rig)
{
    const point_t late_s = delays_light_late_s(rig);
    const float latest_s = fmaxf(late_s.x, late_s.y);
    return rig->laser.keep_out_count > 0 && latest_s > 0 ? samples_in(rig, latest_s) : 1;
}

void guard_apply(guard_t *guard, const rig_t *rig, bool armed, beam_sample_t *samples, size_t count)
{
    const servo_model_t model = servo_model_make(rig);
    const guarded_frame_t frame = { guard, rig, &model, guard_zone_doubt_s(rig), samples };
    const servo_t start = guard->servo;
    if (!armed) {
        guard->armed_at = guard->clock + count;
    }
    const uint64_t may_light_at = guard->armed_at + samples_in(rig, GUARD_DARK_START_S);
    const size_t tail = dark_tail(rig);
    for (size_t i = 0; i < count; i++) {
        if (guard->clock + i < may_light_at || i + tail >= count) {
            samples[i].colour = colour_grey(0);
        }
        guard_sample(&frame, i);
    }
    watch_stillness(&frame, count, start);
    guard->clock += count;
}
