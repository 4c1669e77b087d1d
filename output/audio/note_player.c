#include "output/audio/note_player.h"

#include "base/array.h"
#include "vector/geometry.h"

enum { QUEUE_CAPACITY = 1024 };

static const float MIN_HZ = 20, MAX_HZ = 20000, MAX_LENGTH_S = 10, MAX_DELAY_S = 10;
static const double ATTACK_S = 0.002, RELEASE_S = 0.015;
static const double END_LEVEL = 0.2; // the share of its level that a note dies down to

// At full volume. The brighter waves get less, so that all seem about as loud.
static const double LEVELS[] = {
    [WAVE_SINE] = 0.5, [WAVE_TRIANGLE] = 0.44, [WAVE_SQUARE] = 0.32, [WAVE_NOISE] = 0.3
};

bool note_player_init(note_player_t *player, uint32_t rate_hz)
{
    *player = (note_player_t){ .rate_hz = rate_hz };
    return ring_init(&player->queue, QUEUE_CAPACITY, sizeof(note_t));
}

void note_player_free(note_player_t *player)
{
    ring_free(&player->queue);
}

void note_player_add(note_player_t *player, const note_t *note)
{
    const note_t sane = {
        .wave = note->wave,
        .from_hz = clampf(note->from_hz, MIN_HZ, MAX_HZ),
        .to_hz = clampf(note->to_hz, MIN_HZ, MAX_HZ),
        .length_s = clampf(note->length_s, 0, MAX_LENGTH_S),
        .volume = clampf(note->volume, 0, 1),
        .delay_s = clampf(note->delay_s, 0, MAX_DELAY_S),
    };
    // A rest is not to push out a note that can be heard.
    if ((size_t)sane.wave < COUNT_OF(LEVELS) && sane.length_s > 0 && sane.volume > 0) {
        ring_write(&player->queue, &sane, 1);
    }
}

static uint32_t samples_in(const note_player_t *player, double time_s)
{
    return (uint32_t)lround(time_s * player->rate_hz);
}

static note_voice_t make_voice(const note_player_t *player, const note_t *note)
{
    const uint32_t length = samples_in(player, note->length_s);
    const double share_per_sample = 1 / fmax(length, 1);
    return (note_voice_t){
        // Spread by the golden ratio, so that no two bursts of noise are alike.
        .oscillator = { note->wave, .seed = player->started_count * 0x9E3779B9u },
        .cycles_per_sample = (double)note->from_hz / player->rate_hz,
        .slide = pow((double)note->to_hz / note->from_hz, share_per_sample),
        .level = LEVELS[note->wave] * note->volume,
        .decay = pow(END_LEVEL, share_per_sample),
        .wait = samples_in(player, note->delay_s),
        .left = length,
        .attack = samples_in(player, ATTACK_S),
        .release = samples_in(player, fmin(RELEASE_S, note->length_s / 2)),
    };
}

// The note skips to its release, or ends at once if it has not been heard yet.
static void give_way(note_voice_t *voice)
{
    voice->gave_way = true;
    if (voice->age == 0) {
        voice->left = 0;
    } else if (voice->left > voice->release) {
        voice->left = voice->release;
    }
}

static void keep_at_most(note_player_t *player, size_t count)
{
    size_t kept = 0;
    for (size_t i = player->voice_count; i-- > 0;) {
        note_voice_t *voice = &player->voices[i];
        if (voice->gave_way || voice->left == 0) {
            continue;
        }
        if (kept < count) {
            kept++;
        } else {
            give_way(voice);
        }
    }
}

static void forget_ended(note_player_t *player)
{
    size_t kept = 0;
    for (size_t i = 0; i < player->voice_count; i++) {
        if (player->voices[i].left > 0) {
            player->voices[kept++] = player->voices[i];
        }
    }
    player->voice_count = kept;
}

void note_player_begin_block(note_player_t *player)
{
    size_t count = ring_count(&player->queue);
    if (count > MAX_NOTES) {
        ring_skip(&player->queue, count - MAX_NOTES);
        count = MAX_NOTES;
    }
    keep_at_most(player, MAX_NOTES - count);
    forget_ended(player);
    // In a flood, notes stay in the queue until those that gave way have faded.
    for (; count > 0 && player->voice_count < NOTE_VOICES; count--) {
        note_t note;
        ring_read(&player->queue, &note, 1);
        player->voices[player->voice_count++] = make_voice(player, &note);
        player->started_count++;
    }
}

static double ramp(uint32_t place, uint32_t length)
{
    return place < length ? (double)place / length : 1;
}

static double next_sample(note_voice_t *voice)
{
    if (voice->left == 0) {
        return 0;
    }
    if (voice->wait > 0) {
        voice->wait--;
        return 0;
    }
    voice->left--;
    const double envelope = ramp(voice->age, voice->attack) * ramp(voice->left, voice->release);
    const double wave = oscillator_next(&voice->oscillator, voice->cycles_per_sample);
    voice->age++;
    voice->cycles_per_sample *= voice->slide;
    voice->level *= voice->decay;
    return voice->level * envelope * wave;
}

float note_player_next(note_player_t *player)
{
    double sum = 0;
    for (size_t i = 0; i < player->voice_count; i++) {
        sum += next_sample(&player->voices[i]);
    }
    return (float)sum;
}
