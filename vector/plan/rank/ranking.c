// Parts are chosen one by one, each time the one that is needed most. A part's need is measured as
// a distance: how far it lies from all that has been chosen, plus a credit if it is an outline or a
// word. So bare regions are filled first, outlines and words follow, and the rest of the time goes
// to the widest gaps in the texture.
#include "vector/plan/rank/ranking.h"

#include <stdlib.h>

#include "vector/plan/rank/sets.h"
#include "vector/plan/rank/surplus.h"

// The credits: for an outline of at least this size, a word, and a lone mark.
static const float OUTLINE_CREDIT = 0.25f, OUTLINE_SIZE = 0.5f;
static const float WORD_CREDIT = 0.3f, MARK_CREDIT = 0.15f;

// A mark that costs more than this is a knot of detail, and earns less.
static const float MARK_COST = 3;

// Smaller letters are hard to read on any rig, and earn less.
static const float LEGIBLE_SIZE = 0.06f;

// A line that lies this near to a chosen one is a copy of it, and earns no credit.
static const float COPY_DISTANCE = 0.002f;

// A mark earns all of its credit only if it lies this far from the chosen lines.
static const float LONE_DISTANCE = 0.06f;

// Denser texture is thinned less, by a factor within these, which keeps shading. The factor fades
// out as gaps grow to BARE, so that light shading is not left bare.
static const float LIGHTEST_TONE = 0.5f, DARKEST_TONE = 1.6f, BARE = 0.12f;

// A part that was drawn last time has its need multiplied by the first and raised by the second.
// One that was dropped has it multiplied by the third. So only a great change undoes a choice.
static const float STAYING = 1.5f, STAYING_CREDIT = 0.08f, STAYING_OUT = 0.2f;

// Texture that was dropped has this need all the same if its region is left this bare.
static const float FILLING_NEED = 0.115f, VERY_BARE = 0.15f;

// A shorter line has no direction to speak of. Any mark is seen as if it were this much longer.
static const float SHORTEST_DIRECTED = 0.12f, MARK_PRESENCE = 0.04f;

// Choosing ends once the lines are this many times as long as the most that one may cost, or so
// long that they fill the screen. The rest keep the order of the needs that were last worked out.
static const float ENOUGH_LINES = 3.5f, SATURATING_LENGTH = 300;

enum { MAX_PROBES = 12, MAX_DASHES = 256 };

// One for each chain; a group's is the one of its leader.
struct ranked_part {
    uint32_t first_dash, dash_count;
    uint32_t chain_count, segment_count, drawn_count, dropped_count;
    float length, cost, brightness, letter_size;
    float exposed_length;
    float credit, lone_credit, tone, weight, least_need;
    bool may_fill;
    uint32_t rank;
};

// A need only falls as more is chosen, so one that was worked out earlier is an upper bound.
struct ranked_bid {
    float need;
    uint32_t part;
};

// One list's work.
typedef struct {
    ranking_t *ranking;
    ranking_desc_t desc;
    uint32_t judged; // the chains that are not surplus
    spacing_t chosen;
    float length_left; // to choose
} ranking_job_t;

void ranking_free(ranking_t *ranking)
{
    free(ranking->ranks.of_segments);
    chains_free(&ranking->chains);
    texture_free(&ranking->texture);
    words_free(&ranking->words);
    free(ranking->parts);
    free(ranking->bids);
    free(ranking->dashes);
    *ranking = (ranking_t){ 0 };
}

static uint32_t dashes_in(const chain_t *chain)
{
    return (uint32_t)clampf(ceilf(chain->length / SPACING_LONGEST_DASH), 1, MAX_DASHES);
}

static ranked_part_t *part_of(const ranking_t *ranking, uint32_t chain)
{
    return &ranking->parts[set_leader(ranking->words.groups, chain)];
}

static void add_to_part(const ranking_job_t *job, const chain_t *chain, ranked_part_t *part)
{
    const uint32_t *ends = &job->ranking->chains.ends[chain->first];
    part->dash_count += dashes_in(chain);
    part->chain_count++;
    part->segment_count += chain->count;
    part->dropped_count += chain->fate == FATE_DROPPED ? chain->count : 0;
    part->length += chain->length;
    part->exposed_length += chain->exposure * chain->length;
    part->cost += chain->cost;
    part->brightness = fmaxf(part->brightness, colour_brightness(chain->pen.colour));
    part->letter_size = fmaxf(part->letter_size, chain->size);
    for (uint32_t i = 0; job->desc.pasts && i < chain->count; i++) {
        part->drawn_count += job->desc.pasts[ends[i] / 2].fate == FATE_DRAWN;
    }
}

static void add_dashes(ranking_t *ranking, const chain_t *chain, ranked_part_t *part)
{
    chain_place_t places[MAX_DASHES];
    const uint32_t count = dashes_in(chain);
    const float half_length = fminf(chain->length / (float)count, SPACING_LONGEST_DASH) / 2;
    const float directed = chain->size >= SHORTEST_DIRECTED ? 1 : 0;
    chain_places(&ranking->chains, chain, places, count);
    for (uint32_t i = 0; i < count; i++) {
        ranking->dashes[part->first_dash + part->dash_count++] =
            (dash_t){ places[i].at, point_scale(places[i].heading, directed), half_length, NULL };
    }
}

static bool gather_parts(const ranking_job_t *job)
{
    ranking_t *ranking = job->ranking;
    for (uint32_t c = 0; c < job->judged; c++) {
        ranking->parts[c] = (ranked_part_t){ 0 };
    }
    for (uint32_t c = 0; c < job->judged; c++) {
        add_to_part(job, &ranking->chains.items[c], part_of(ranking, c));
    }
    uint32_t dash_count = 0;
    for (ranked_part_t *part = ranking->parts; part < ranking->parts + job->judged; part++) {
        part->first_dash = dash_count;
        dash_count += part->dash_count;
        part->dash_count = 0;
    }
    if (!ARRAY_RESERVE(ranking->dashes, ranking->dash_capacity, dash_count)) {
        return false;
    }
    for (uint32_t c = 0; c < job->judged; c++) {
        add_dashes(ranking, &ranking->chains.items[c], part_of(ranking, c));
    }
    return true;
}

// A part's tone is the root of the density of ink round it, against that round the average ink.
static void find_tones(const ranking_job_t *job)
{
    const ranking_t *ranking = job->ranking;
    ranked_part_t *end = ranking->parts + job->judged;
    float inks[SPACING_CELLS] = { 0 }, sum = 0, squares = 0;
    for (const ranked_part_t *part = ranking->parts; part < end; part++) {
        const dash_t *dashes = &ranking->dashes[part->first_dash];
        for (uint32_t i = 0; i < part->dash_count; i++) {
            inks[spacing_cell(dashes[i].at)] += fmaxf(2 * dashes[i].half_length, DOT_INK_LENGTH);
        }
    }
    for (size_t cell = 0; cell < SPACING_CELLS; cell++) {
        sum += inks[cell];
        squares += inks[cell] * inks[cell];
    }
    for (ranked_part_t *part = ranking->parts; part < end; part++) {
        float ink = 0;
        for (uint32_t i = 0; i < part->dash_count; i++) {
            ink += inks[spacing_cell(ranking->dashes[part->first_dash + i].at)];
        }
        if (part->dash_count > 0) {
            const float density = ink / (float)part->dash_count * sum / squares;
            part->tone = clampf(sqrtf(density), LIGHTEST_TONE, DARKEST_TONE);
        }
    }
}

static void set_credits(ranked_part_t *part, chain_role_t role)
{
    const float exposure = part->length > 0 ? part->exposed_length / part->length : 0;
    part->credit =
        OUTLINE_CREDIT * exposure * exposure * fminf(part->letter_size / OUTLINE_SIZE, 1);
    if (role == ROLE_WORD) {
        part->credit = WORD_CREDIT * fminf(part->letter_size / LEGIBLE_SIZE, 1);
    } else if (role == ROLE_MARK) {
        const float share = fminf(MARK_COST / part->cost, 1);
        part->lone_credit = share * fmaxf(MARK_CREDIT - part->credit, 0);
        part->credit *= share;
    }
}

static void set_weight(ranked_part_t *part, chain_role_t role)
{
    const float seen =
        part->length + MARK_PRESENCE * (role == ROLE_WORD ? (float)part->chain_count : 1);
    const float drawn = (float)part->drawn_count / (float)part->segment_count;
    const float dropped = (float)part->dropped_count / (float)part->segment_count;
    const float habit = 1 + (STAYING - 1) * drawn + (STAYING_OUT - 1) * dropped;
    part->weight = habit * sqrtf(seen / part->cost) * (1 + part->brightness) / 2;
    part->least_need = STAYING_CREDIT * drawn;
    part->may_fill = part->dropped_count > 0 && (role == ROLE_HATCHING || role == ROLE_STIPPLE);
}

static float need_at(const ranked_part_t *part, float distance)
{
    const float tone = part->tone + (1 - part->tone) * clampf(distance / BARE, 0, 1);
    const float credit = part->credit * clampf(distance / COPY_DISTANCE, 0, 1) +
                         part->lone_credit * clampf(distance / LONE_DISTANCE, 0, 1);
    const float need = part->least_need + part->weight * (tone * distance + credit);
    const float filling = part->may_fill && distance > VERY_BARE ? FILLING_NEED : 0;
    return need > filling ? need : filling;
}

static float need_now(const ranking_job_t *job, const ranked_part_t *part)
{
    const dash_t *dashes = &job->ranking->dashes[part->first_dash];
    const uint32_t probes = part->dash_count < MAX_PROBES ? part->dash_count : MAX_PROBES;
    float squares = 0;
    for (uint32_t i = 0; i < probes; i++) {
        const dash_t *dash = &dashes[(2 * i + 1) * part->dash_count / (2 * probes)];
        const float distance = spacing_distance(&job->chosen, dash);
        squares += distance * distance;
    }
    return need_at(part, sqrtf(squares / (float)probes));
}

// Restores a heap, with the greatest need on top, below a bid that may be too low for its place.
static void sink(ranked_bid_t *bids, size_t count, size_t at)
{
    const ranked_bid_t bid = bids[at];
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && bids[child + 1].need > bids[child].need;
        if (bids[child].need <= bid.need) {
            break;
        }
        bids[at] = bids[child];
        at = child;
    }
    bids[at] = bid;
}

static size_t make_bids(const ranking_job_t *job, priority_t priority)
{
    ranking_t *ranking = job->ranking;
    size_t count = 0;
    for (uint32_t c = 0; c < job->judged; c++) {
        const chain_t *leader = &ranking->chains.items[c];
        ranked_part_t *part = &ranking->parts[c];
        if (part->chain_count > 0 && leader->pen.priority == priority) {
            set_credits(part, leader->role);
            const bool shades =
                leader->role == ROLE_HATCHING || part->letter_size < SHORTEST_DIRECTED;
            part->tone = shades && leader->role != ROLE_LINE ? part->tone : DARKEST_TONE;
            set_weight(part, leader->role);
            ranking->bids[count++] = (ranked_bid_t){ need_at(part, SPACING_FURTHEST), c };
        }
    }
    for (size_t i = count / 2; i-- > 0;) {
        sink(ranking->bids, count, i);
    }
    return count;
}

static void choose_parts(ranking_job_t *job, priority_t priority)
{
    ranking_t *ranking = job->ranking;
    ranked_bid_t *bids = ranking->bids;
    for (size_t count = make_bids(job, priority); count > 0;) {
        const uint32_t best = bids[0].part;
        ranked_part_t *part = &ranking->parts[best];
        if (ranking->ranks.count < job->desc.most_kept && job->length_left > 0) {
            bids[0].need = need_now(job, part);
            sink(bids, count, 0);
            if (bids[0].part != best) {
                continue;
            }
            job->length_left -= part->length;
            for (uint32_t i = 0; i < part->dash_count; i++) {
                spacing_add(&job->chosen, &ranking->dashes[part->first_dash + i]);
            }
        }
        part->rank = (uint32_t)ranking->ranks.count;
        ranking->ranks.count++;
        count--;
        bids[0] = bids[count];
        sink(bids, count, 0);
    }
}

static void rank_parts(ranking_job_t *job, priority_t priority)
{
    ranking_t *ranking = job->ranking;
    choose_parts(job, priority);
    for (uint32_t c = 0; c < ranking->chains.count; c++) {
        const chain_t *chain = &ranking->chains.items[c];
        if (chain->pen.priority != priority) {
            continue;
        }
        const uint32_t rank =
            c < job->judged ? part_of(ranking, c)->rank : (uint32_t)ranking->ranks.count;
        ranking->ranks.count += c >= job->judged;
        for (uint32_t i = 0; i < chain->count; i++) {
            ranking->ranks.of_segments[ranking->chains.ends[chain->first + i] / 2] = rank;
        }
    }
}

static void rank_as_one(ranking_t *ranking, const display_list_t *list, priority_t priority)
{
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        if (list->segments[i].pen.priority == priority) {
            ranking->ranks.of_segments[i] = (uint32_t)ranking->ranks.count;
            found = true;
        }
    }
    ranking->ranks.count += found;
}

// While a picture stays much the same, not many more parts are kept than last time.
static void limit_choosing(ranking_job_t *job)
{
    size_t drawn = 0, unknown = 0;
    for (uint32_t c = 0; c < job->judged; c++) {
        drawn += job->ranking->parts[c].drawn_count > 0;
        unknown += job->ranking->chains.items[c].fate == FATE_UNKNOWN;
    }
    const size_t likely = 2 * (drawn + unknown) + 1;
    job->desc.most_kept = likely < job->desc.most_kept ? likely : job->desc.most_kept;
}

static bool find_parts(ranking_job_t *job, const display_list_t *list)
{
    ranking_t *ranking = job->ranking;
    chains_t *chains = &ranking->chains;
    if (!chains_build(chains, list, job->desc.pasts, (priority_t)(job->desc.whole_from - 1),
                      job->desc.most_cost) ||
        !surplus_set_aside(chains, &job->judged)) {
        return false;
    }
    if (job->judged == 0) {
        return true;
    }
    if (!texture_find(&ranking->texture, chains, job->judged) ||
        !words_find(&ranking->words, chains, job->judged, &ranking->texture) ||
        !ARRAY_RESERVE(ranking->parts, ranking->part_capacity, job->judged) ||
        !ARRAY_RESERVE(ranking->bids, ranking->bid_capacity, job->judged) || !gather_parts(job)) {
        return false;
    }
    find_tones(job);
    limit_choosing(job);
    return true;
}

bool ranking_make(ranking_t *ranking, const display_list_t *placed, ranking_desc_t desc)
{
    ranking_job_t job = { .ranking = ranking,
                          .desc = desc,
                          .length_left = fminf(ENOUGH_LINES * desc.most_cost, SATURATING_LENGTH) };
    if (!ARRAY_RESERVE(ranking->ranks.of_segments, ranking->ranks.capacity, placed->count) ||
        (desc.whole_from > PRIORITY_SCENERY && !find_parts(&job, placed))) {
        return false;
    }
    ranking->ranks.count = 0;
    for (int priority = PRIORITY_VITAL; priority >= PRIORITY_SCENERY; priority--) {
        if (priority >= desc.whole_from) {
            rank_as_one(ranking, placed, priority);
        } else {
            rank_parts(&job, priority);
        }
        if (priority == PRIORITY_VITAL) {
            ranking->ranks.vital_count = ranking->ranks.count;
        } else if (priority == PRIORITY_NORMAL) {
            ranking->ranks.normal_count = ranking->ranks.count - ranking->ranks.vital_count;
        }
    }
    return true;
}
