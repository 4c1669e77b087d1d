#include "vector/plan/tour_search.h"

#include <stdlib.h>

#include "vector/plan/nearest.h"

enum {
    MAX_RUN = 3, // strokes that move together
    MAX_PASSES = 8,
    MAX_LOOKS = 1500, // at a stroke and its neighbours
};

// Reversing the whole frame has to gain this many times more than a local change.
static const float UPHEAVAL = 3;

typedef struct {
    visit_t *visits;
    size_t count;
    const strokes_t *strokes;
    const route_costs_t *costs;
    float least_gain;
    landmark_t *landmarks; // two for each visit; owners are the places that visits had at first
    size_t *owner_at, *place_of;
    bool *settled; // by owner: nothing near it has changed since it was last looked at
} search_t;

// Takes the visits from `first` to `last`, reverses them or not, and puts them after `after`.
// With `after` just before `first` they stay where they are, which is a 2-opt move.
typedef struct {
    size_t first, last, after;
    bool flipped;
    float gain;
} move_t;

static size_t next_place(const search_t *search, size_t place)
{
    return place + 1 == search->count ? 0 : place + 1;
}

static size_t previous_place(const search_t *search, size_t place)
{
    return (place == 0 ? search->count : place) - 1;
}

static void relink(search_t *search, size_t place)
{
    const size_t next = next_place(search, place);
    visit_t *visit = &search->visits[place];
    visit->link = link_cost(search->costs, &visit->out, &search->visits[next].in);
    search->settled[search->owner_at[place]] = search->settled[search->owner_at[next]] = false;
}

static void reverse(search_t *search, size_t first, size_t last)
{
    visit_t *visits = search->visits;
    for (size_t i = first, j = last; i <= j; i++, j--) {
        const visit_t held = visit_flip(visits[i]);
        const size_t owner = search->owner_at[i];
        visits[i] = visit_flip(visits[j]);
        visits[j] = held;
        search->owner_at[i] = search->owner_at[j];
        search->owner_at[j] = owner;
        search->place_of[search->owner_at[i]] = i;
        search->place_of[owner] = j;
    }
    for (size_t i = first; i < last; i++) {
        visits[i].link = visits[i + 1].link;
    }
    relink(search, first - 1);
    relink(search, last);
}

static void make_move(search_t *search, move_t move)
{
    const size_t length = move.last - move.first + 1;

    if (move.after + 1 == move.first) {
        reverse(search, move.first, move.last);
        return;
    }
    const size_t lands = move.after + 1 - (move.after > move.last ? length : 0);
    if (move.after > move.last) {
        reverse(search, move.first, move.after);
        reverse(search, move.first, lands - 1);
    } else {
        reverse(search, lands, move.last);
        reverse(search, lands + length, move.last);
    }
    if (!move.flipped) {
        reverse(search, lands, lands + length - 1);
    }
}

// Cuts the links that leave two places, and joins them up the other way.
static void try_reversal(const search_t *search, size_t a, size_t b, move_t *best)
{
    if (a == b) {
        return;
    }
    const size_t low = a < b ? a : b, high = a < b ? b : a;
    const visit_t *visits = search->visits;
    const float share = (float)(high - low) / (float)search->count;
    float gain = visits[low].link + visits[high].link - search->least_gain * UPHEAVAL * share -
                 link_cost(search->costs, &visits[low].out, &visits[high].out);
    if (gain > best->gain) {
        gain -= link_cost(search->costs, &visits[low + 1].in, &visits[next_place(search, high)].in);
    }
    if (gain > best->gain) {
        *best = (move_t){ low + 1, high, low, true, gain };
    }
}

// `run.gain` is what taking the run out saves.
static void try_insertion(const search_t *search, move_t run, size_t after, move_t *best)
{
    if (after + 1 >= run.first && after <= run.last) {
        return;
    }
    const visit_t *visits = search->visits;
    const port_t *ends[] = { &visits[run.first].in, &visits[run.last].out };
    for (int flipped = 0; flipped < 2; flipped++) {
        float gain = run.gain + visits[after].link -
                     link_cost(search->costs, &visits[after].out, ends[flipped]);
        if (gain > best->gain) {
            gain -= link_cost(search->costs, ends[!flipped], &visits[next_place(search, after)].in);
        }
        if (gain > best->gain) {
            *best = (move_t){ run.first, run.last, after, flipped, gain };
        }
    }
}

// Lists the places whose links touch a stroke near the one at `place`, each once.
static size_t nearby_links(const search_t *search, size_t place, size_t links[4 * NEAREST_COUNT])
{
    const visit_t *visit = &search->visits[place];
    const point_t ends[] = { visit->in.at, visit->out.at };
    size_t count = 0;
    for (size_t end = point_equal(ends[0], ends[1]); end < 2; end++) {
        const nearest_t near = nearest_find(search->landmarks, 2 * search->count, ends[end]);
        for (size_t i = 0; i < 2 * near.count; i++) {
            const size_t neighbour = search->place_of[near.owners[i / 2]];
            links[count] = i % 2 ? previous_place(search, neighbour) : neighbour;
            size_t seen = 0;
            while (links[seen] != links[count]) {
                seen++;
            }
            count += seen == count;
        }
    }
    return count;
}

static move_t best_move(const search_t *search, size_t place)
{
    size_t links[4 * NEAREST_COUNT];
    const size_t link_count = nearby_links(search, place, links);
    const visit_t *visits = search->visits;
    move_t best = { .gain = search->least_gain };
    for (size_t i = 0; i < link_count; i++) {
        try_reversal(search, place, links[i], &best);
        try_reversal(search, previous_place(search, place), links[i], &best);
    }
    for (size_t last = place; place > 0 && last < place + MAX_RUN && last < search->count; last++) {
        const port_t *onward = &visits[next_place(search, last)].in;
        const float saved = visits[place - 1].link + visits[last].link -
                            link_cost(search->costs, &visits[place - 1].out, onward);
        for (size_t i = 0; i < link_count; i++) {
            try_insertion(search, (move_t){ place, last, .gain = saved }, links[i], &best);
        }
    }
    return best;
}

static void choose_entry(search_t *search, size_t place)
{
    visit_t *visit = &search->visits[place];
    const size_t previous = previous_place(search, place);
    const port_t *before = &search->visits[previous].out;
    const port_t *after = &search->visits[next_place(search, place)].in;
    const visit_t other =
        visit_cheapest(search->strokes, visit->stroke, search->costs, before, after);
    if (visit_cost(search->strokes, &other, search->costs, before, after) + search->least_gain <
        visit_cost(search->strokes, visit, search->costs, before, after)) {
        *visit = other;
        relink(search, previous);
        relink(search, place);
    }
}

static void prepare(search_t *search)
{
    for (size_t i = 0; i < search->count; i++) {
        const stroke_t *stroke = &search->strokes->items[search->visits[i].stroke];
        const stroke_point_t *points = &search->strokes->points[stroke->first];
        const uint32_t far = stroke->closed ? stroke->count / 2 : stroke->count - 1;
        search->landmarks[2 * i] = (landmark_t){ points[0].at, (uint32_t)i };
        search->landmarks[2 * i + 1] = (landmark_t){ points[far].at, (uint32_t)i };
        search->owner_at[i] = search->place_of[i] = i;
    }
    for (size_t i = 0; i < search->count; i++) {
        relink(search, i);
    }
    nearest_index(search->landmarks, 2 * search->count);
}

static void descend(search_t *search)
{
    size_t looks = 0;
    for (size_t step = 0; step < MAX_PASSES * search->count && looks < MAX_LOOKS; step++) {
        const size_t owner = step % search->count;
        if (search->settled[owner]) {
            continue;
        }
        looks++;
        search->settled[owner] = true;
        choose_entry(search, search->place_of[owner]);
        const move_t move = best_move(search, search->place_of[owner]);
        if (move.first > 0) {
            make_move(search, move);
        }
    }
}

bool tour_search(visit_t *visits, size_t count, const strokes_t *strokes,
                 const route_costs_t *costs, float least_gain)
{
    if (count < 2) {
        return true;
    }
    search_t search = { visits,
                        count,
                        strokes,
                        costs,
                        least_gain,
                        .landmarks = malloc(2 * count * sizeof *search.landmarks),
                        .owner_at = calloc(count, sizeof *search.owner_at),
                        .place_of = malloc(count * sizeof *search.place_of),
                        .settled = calloc(count, sizeof *search.settled) };
    const bool ready = search.landmarks && search.owner_at && search.place_of && search.settled;
    if (ready) {
        prepare(&search);
        descend(&search);
    }
    free(search.landmarks);
    free(search.owner_at);
    free(search.place_of);
    free(search.settled);
    return ready;
}
