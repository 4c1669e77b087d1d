#include "vector/plan/order_search.h"

#include <stdlib.h>

#include "vector/plan/nearest.h"

enum {
    MAX_RUN = 3, // strokes that move together
    MAX_PASSES = 8,
    MAX_LOOKS = 1500, // at a stroke and its neighbours
};

// Reversing the whole frame has to gain this many times more than a local change.
static const float WHOLE_REVERSAL = 3;

typedef struct {
    order_entry_t *entries;
    size_t count;
    const strokes_t *strokes;
    const route_costs_t *costs;
    float least_gain;
    tree_point_t *tree; // two for each entry; owners are the places that entries had at first
    size_t *owner_at, *place_of;
    bool *settled; // by owner: nothing near it has changed since it was last looked at
} search_t;

// Takes the entries from `first` to `last`, reverses them or not, and puts them after `after`.
// With `after` just before `first` they stay where they are, which is a 2-opt change.
typedef struct {
    size_t first, last, after;
    bool flipped;
    float gain;
} change_t;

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
    order_entry_t *entry = &search->entries[place];
    entry->link = link_cost(search->costs, &entry->out, &search->entries[next].in);
    search->settled[search->owner_at[place]] = search->settled[search->owner_at[next]] = false;
}

static void reverse(search_t *search, size_t first, size_t last)
{
    order_entry_t *entries = search->entries;
    for (size_t i = first, j = last; i <= j; i++, j--) {
        const order_entry_t held = entry_flip(entries[i]);
        const size_t owner = search->owner_at[i];
        entries[i] = entry_flip(entries[j]);
        entries[j] = held;
        search->owner_at[i] = search->owner_at[j];
        search->owner_at[j] = owner;
        search->place_of[search->owner_at[i]] = i;
        search->place_of[owner] = j;
    }
    for (size_t i = first; i < last; i++) {
        entries[i].link = entries[i + 1].link;
    }
    relink(search, first - 1);
    relink(search, last);
}

static void make_change(search_t *search, change_t change)
{
    const size_t length = change.last - change.first + 1;

    if (change.after + 1 == change.first) {
        reverse(search, change.first, change.last);
        return;
    }
    const size_t lands = change.after + 1 - (change.after > change.last ? length : 0);
    if (change.after > change.last) {
        reverse(search, change.first, change.after);
        reverse(search, change.first, lands - 1);
    } else {
        reverse(search, lands, change.last);
        reverse(search, lands + length, change.last);
    }
    if (!change.flipped) {
        reverse(search, lands, lands + length - 1);
    }
}

// Cuts the links that leave two places, and joins them up the other way.
static void try_reversal(const search_t *search, size_t a, size_t b, change_t *best)
{
    if (a == b) {
        return;
    }
    const size_t low = a < b ? a : b, high = a < b ? b : a;
    const order_entry_t *entries = search->entries;
    const float share = (float)(high - low) / (float)search->count;
    float gain = entries[low].link + entries[high].link -
                 search->least_gain * WHOLE_REVERSAL * share -
                 link_cost(search->costs, &entries[low].out, &entries[high].out);
    if (gain > best->gain) {
        gain -=
            link_cost(search->costs, &entries[low + 1].in, &entries[next_place(search, high)].in);
    }
    if (gain > best->gain) {
        *best = (change_t){ low + 1, high, low, true, gain };
    }
}

// `run.gain` is what taking the run out saves.
static void try_insertion(const search_t *search, change_t run, size_t after, change_t *best)
{
    if (after + 1 >= run.first && after <= run.last) {
        return;
    }
    const order_entry_t *entries = search->entries;
    const stroke_end_t *ends[] = { &entries[run.first].in, &entries[run.last].out };
    for (int flipped = 0; flipped < 2; flipped++) {
        float gain = run.gain + entries[after].link -
                     link_cost(search->costs, &entries[after].out, ends[flipped]);
        if (gain > best->gain) {
            gain -=
                link_cost(search->costs, ends[!flipped], &entries[next_place(search, after)].in);
        }
        if (gain > best->gain) {
            *best = (change_t){ run.first, run.last, after, flipped, gain };
        }
    }
}

// Lists the places whose links touch a stroke near the one at `place`, each once.
static size_t nearby_links(const search_t *search, size_t place, size_t links[4 * NEAREST_COUNT])
{
    const order_entry_t *entry = &search->entries[place];
    const point_t ends[] = { entry->in.at, entry->out.at };
    size_t count = 0;
    for (size_t end = point_equal(ends[0], ends[1]); end < 2; end++) {
        const nearest_t near = nearest_find(search->tree, 2 * search->count, ends[end]);
        for (size_t i = 0; i < 2 * near.count; i++) {
            const size_t neighbour = search->place_of[near.owners[i / 2]];
            links[count] = i % 2 ? previous_place(search, neighbour) : neighbour;
            size_t seen = 0;
            while (links[seen] != links[count]) {
                seen++;
            }
            if (seen == count) {
                count++;
            }
        }
    }
    return count;
}

static change_t best_change(const search_t *search, size_t place)
{
    size_t links[4 * NEAREST_COUNT];
    const size_t link_count = nearby_links(search, place, links);
    const order_entry_t *entries = search->entries;
    change_t best = { .gain = search->least_gain };
    for (size_t i = 0; i < link_count; i++) {
        try_reversal(search, place, links[i], &best);
        try_reversal(search, previous_place(search, place), links[i], &best);
    }
    for (size_t last = place; place > 0 && last < place + MAX_RUN && last < search->count; last++) {
        const stroke_end_t *onward = &entries[next_place(search, last)].in;
        const float saved = entries[place - 1].link + entries[last].link -
                            link_cost(search->costs, &entries[place - 1].out, onward);
        for (size_t i = 0; i < link_count; i++) {
            try_insertion(search, (change_t){ place, last, .gain = saved }, links[i], &best);
        }
    }
    return best;
}

static void choose_ends(search_t *search, size_t place)
{
    order_entry_t *entry = &search->entries[place];
    const size_t previous = previous_place(search, place);
    const stroke_end_t *before = &search->entries[previous].out;
    const stroke_end_t *after = &search->entries[next_place(search, place)].in;
    const order_entry_t other =
        entry_cheapest(search->strokes, entry->stroke, search->costs, before, after);
    if (entry_cost(search->strokes, &other, search->costs, before, after) + search->least_gain <
        entry_cost(search->strokes, entry, search->costs, before, after)) {
        *entry = other;
        relink(search, previous);
        relink(search, place);
    }
}

static void prepare(search_t *search)
{
    for (size_t i = 0; i < search->count; i++) {
        const stroke_t *stroke = &search->strokes->items[search->entries[i].stroke];
        const stroke_point_t *points = &search->strokes->points[stroke->first];
        const uint32_t far = stroke->closed ? stroke->count / 2 : stroke->count - 1;
        search->tree[2 * i] = (tree_point_t){ points[0].at, (uint32_t)i };
        search->tree[2 * i + 1] = (tree_point_t){ points[far].at, (uint32_t)i };
        search->owner_at[i] = search->place_of[i] = i;
    }
    for (size_t i = 0; i < search->count; i++) {
        relink(search, i);
    }
    nearest_index(search->tree, 2 * search->count);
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
        choose_ends(search, search->place_of[owner]);
        const change_t change = best_change(search, search->place_of[owner]);
        if (change.first > 0) {
            make_change(search, change);
        }
    }
}

bool order_search(order_entry_t *entries, size_t count, const strokes_t *strokes,
                  const route_costs_t *costs, search_desc_t desc)
{
    if (count < 2) {
        return true;
    }
    search_t search = { entries,
                        count,
                        strokes,
                        costs,
                        desc.least_gain,
                        .tree = malloc(2 * count * sizeof *search.tree),
                        .owner_at = calloc(count, sizeof *search.owner_at),
                        .place_of = malloc(count * sizeof *search.place_of),
                        .settled = calloc(count, sizeof *search.settled) };
    const bool ready = search.tree && search.owner_at && search.place_of && search.settled;
    if (ready) {
        prepare(&search);
        for (size_t i = 0; i < count; i++) {
            search.settled[i] = (i + desc.turn) % desc.parts != 0;
        }
        descend(&search);
    }
    free(search.tree);
    free(search.owner_at);
    free(search.place_of);
    free(search.settled);
    return ready;
}
