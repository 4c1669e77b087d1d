#include "input/svg/helper/flip_book.h"

#include <math.h>
#include <string.h>

#include "input/svg/helper/css_animation.h"
#include "input/svg/helper/frame_writer.h"
#include "input/svg/helper/named_frames.h"
#include "input/svg/helper/smil.h"

// Exporters round their times, which leaves slivers between frames in which two show, or none. A
// sliver is short beside the usual turn and the shortest step of any track: by the first share, and
// by either of the other two.
static const double SLIVER_SHARE = 0.45, SLIVER_S = 0.02, LONG_SLIVER_SHARE = 0.1;

enum { MOST_FADING = 100 };

bool flip_book_may_start_at(const xml_node_t *node)
{
    return smil_is_animation(node) || named_frames_has_name(node);
}

// Parts take turns by fading if several do so for ever, in passes of one length. A lone fade is an
// entrance, and those of all lengths are a twinkle that would need frames without end.
static void silence_other_fades(const GPtrArray *tracks)
{
    const track_t *first = NULL;
    size_t count = 0;
    bool take_turns = true;
    for (guint i = 0; i < tracks->len; i++) {
        const track_t *track = tracks->pdata[i];
        if (track->target && track->fades) {
            first = first ? first : track;
            take_turns &= track->active == FOREVER && track->duration == first->duration;
            count++;
        }
    }
    for (guint i = 0; i < tracks->len; i++) {
        track_t *track = tracks->pdata[i];
        if (track->fades && !(take_turns && count >= 2 && count <= MOST_FADING)) {
            track_silence(track);
        }
    }
}

static void mark_turns(flip_book_t *book, const xml_tree_t *tree)
{
    const timeline_t *timeline = &book->timeline;
    for (guint i = 0; i < timeline->changes->len; i++) {
        const change_t *change = &g_array_index(timeline->changes, change_t, i);
        const slot_t *slot = &g_array_index(timeline->slots, slot_t, change->slot);
        slot->target->takes_turns |= attribute_hides(slot->attribute);
        xml_node_t *copied =
            strcmp(slot->attribute, "href") == 0 ? xml_follow(tree, change->value) : NULL;
        if (copied) {
            g_ptr_array_add(book->copied, copied);
        }
    }
}

bool flip_book_read(flip_book_t *book, xml_tree_t *tree, const styles_t *styles, problem_t *problem)
{
    *book = (flip_book_t){ .tracks = tracks_make(), .copied = g_ptr_array_new() };
    css_animation_read(tree, styles, book->tracks);
    smil_read(tree, book->tracks);
    if (book->tracks->len == 0 && !styles_have_keyframes(styles)) {
        named_frames_read(tree, book->tracks);
    }
    silence_other_fades(book->tracks);
    if (!timeline_run(&book->timeline, book->tracks, problem)) {
        return false;
    }
    mark_turns(book, tree);
    return true;
}

void flip_book_free(flip_book_t *book)
{
    timeline_free(&book->timeline);
    g_clear_pointer(&book->tracks, g_ptr_array_unref);
    g_clear_pointer(&book->copied, g_ptr_array_unref);
}

bool flip_book_has_changes(const flip_book_t *book)
{
    return book->timeline.changes && book->timeline.changes->len > 0;
}

// The first and last steps of a pass may be the two ends of one, so the longer speaks for both.
static double shortest_step(const track_t *track)
{
    const step_t *steps = (const step_t *)track->steps->data;
    guint count = track->steps->len;
    count -= count > 0 && steps[count - 1].at >= 1;
    if (count < 2) {
        return (double)(track->active > 0 ? track->active : FOREVER);
    }
    const double first = steps[1].at, last = 1 - steps[count - 1].at;
    double share = steps[0].value == steps[count - 1].value ? first + last : fmin(first, last);
    for (guint i = 2; i < count; i++) {
        share = fmin(share, steps[i].at - steps[i - 1].at);
    }
    return share * (double)track->duration;
}

static int by_length(const void *a, const void *b)
{
    const moment_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

// A time between changes that a quarter of them pass, and so one that is no sliver.
static moment_t usual_turn(const timeline_t *timeline)
{
    const change_t *changes = (const change_t *)timeline->changes->data;
    GArray *turns = g_array_new(FALSE, FALSE, sizeof(moment_t));
    for (guint i = 1; i < timeline->changes->len; i++) {
        const moment_t turn = changes[i].time - changes[i - 1].time;
        if (turn > 0 && changes[i - 1].time >= timeline->start) {
            g_array_append_val(turns, turn);
        }
    }
    g_array_sort(turns, by_length);
    const moment_t usual = turns->len > 0 ? g_array_index(turns, moment_t, 3 * turns->len / 4) : 0;
    g_array_unref(turns);
    return usual;
}

static moment_t longest_sliver(const flip_book_t *book)
{
    double shortest = (double)usual_turn(&book->timeline);
    bool has_length = false;
    for (guint i = 0; i < book->tracks->len; i++) {
        const track_t *track = book->tracks->pdata[i];
        const double own = track->target ? shortest_step(track) : (double)FOREVER;
        has_length |= own < (double)FOREVER;
        shortest = fmin(shortest, own);
    }
    const double most = fmax(SLIVER_S * MOMENTS_A_SECOND, LONG_SLIVER_SHARE * shortest);
    return has_length ? (moment_t)fmin(SLIVER_SHARE * shortest, most) : 0;
}

typedef struct {
    frame_writer_t *writer;
    GHashTable *pages_by_state;
    GPtrArray *pages;
    GArray *frames;
    size_t bytes;
} binder_t;

static bool add_frame(binder_t *binder, double end_s, problem_t *problem)
{
    const guint64 state[] = { frame_writer_state(binder->writer), binder->pages->len };
    const guint64 *known = g_hash_table_lookup(binder->pages_by_state, state);
    if (!known) {
        GString *page = frame_writer_write(binder->writer);
        binder->bytes += page->len;
        g_ptr_array_add(binder->pages, page);
        g_hash_table_add(binder->pages_by_state, g_memdup2(state, sizeof state));
    }
    const flip_frame_t frame = { (guint)(known ? known[1] : state[1]), end_s };
    GArray *frames = binder->frames;
    if (frames->len > 0 &&
        g_array_index(frames, flip_frame_t, frames->len - 1).page == frame.page) {
        g_array_set_size(frames, frames->len - 1);
    }
    g_array_append_val(frames, frame);
    if (binder->pages->len > FLIP_BOOK_MOST_PAGES || frames->len > FLIP_BOOK_MOST_FRAMES) {
        return FAIL(problem,
                    "its animation passes the limit of %d frames, or %d different ones; split it",
                    FLIP_BOOK_MOST_FRAMES, FLIP_BOOK_MOST_PAGES);
    }
    if (binder->bytes > (size_t)FLIP_BOOK_MOST_MEGABYTES << 20) {
        return FAIL(problem,
                    "its frames, each with all that it shows, pass the limit of %d MB; split it or "
                    "simplify it",
                    FLIP_BOOK_MOST_MEGABYTES);
    }
    return true;
}

bool flip_book_write(const flip_book_t *book, xml_tree_t *tree, GPtrArray *pages, GArray *frames,
                     problem_t *problem)
{
    const timeline_t *timeline = &book->timeline;
    const change_t *changes = (const change_t *)timeline->changes->data;
    const guint count = timeline->changes->len;
    const moment_t sliver = longest_sliver(book);
    binder_t binder = { frame_writer_open(tree, timeline->slots),
                        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), pages,
                        frames, 0 };
    bool good = true;
    guint next = 0;
    moment_t now = timeline->start;
    do {
        for (; next < count && changes[next].time <= now + sliver; next++) {
            frame_writer_change(binder.writer, &changes[next]);
        }
        const bool is_last = next == count || changes[next].time + sliver >= timeline->end;
        now = is_last ? timeline->end : changes[next].time;
        good = add_frame(&binder, (double)(now - timeline->start) / MOMENTS_A_SECOND, problem);
    } while (good && now < timeline->end);
    g_hash_table_destroy(binder.pages_by_state);
    frame_writer_close(binder.writer);
    return good;
}
