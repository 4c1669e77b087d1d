// steering.h: the beam thread's side of a remote control, for a show and for one piece alike. Each
// refresh goes from steering_begin to steering_end, and nothing here waits.
#pragma once

#include "engine/show/remote/osc_listener.h"
#include "engine/show/remote/steered_look.h"
#include "engine/show/remote/steered_params.h"

// What has been set for the whole picture, or for the layers of one name. It goes by name, so that
// it outlasts a reload.
typedef struct {
    char name[SHOW_MAX_NAME_BYTES + 1];
    steered_look_t look;
    steered_params_t params;
    bool has_text;
    drawing_t *text; // in place of the layer's own; NULL for no words

    bool is_text_new; // it has not been drawn yet
    uint64_t scroll_turn;
    int64_t scroll_from_us; // when it last came in at the edge, in that turn
} steered_t;

typedef struct {
    osc_listener_t *listener; // NULL while OSC is off
    remote_settings_t settings;
    remote_events_t events; // of this refresh, for the owner to obey

    reporter_t reporter;
    double now_s, frame_timeout_s;
    steered_t whole;
    steered_t *layers;
    size_t layer_count, layer_capacity;
    remote_picture_t pictures[REMOTE_PICTURE_COUNT];
    double sent_s[REMOTE_PICTURE_COUNT];
    display_list_t scratch;
} steering_t;

void steering_init(steering_t *steering, reporter_t reporter);
void steering_free(steering_t *steering);

// As osc_listener_open.
bool steering_listen(steering_t *steering, ip_address_t address, osc_names_t names,
                     const rig_t *rig, problem_t *problem);

// `rig` is a laser's if any output is one. A `frame_timeout_s` of 0 gives what suits that.
void steering_begin(steering_t *steering, double time_s, const rig_t *rig, double frame_timeout_s);

// Moves the wishes out of `remote`. steering_begin does so with the listener's.
void steering_obey(steering_t *steering, remote_t *remote);

// NULL if nothing was ever set for it.
steered_t *steering_find_layer(const steering_t *steering, const char *name);

// An item's appearance, with what was set for the whole picture on top of it.
appearance_t steering_over(const steering_t *steering, appearance_t own);

// Sets in `sent` the parameters for a layer's script, as steered_params_apply does.
void steering_params(const steering_t *steering, const char *layer, const params_t *own,
                     params_t *sent);

// How long a layer has scrolled at `time_us` of its turn: new words come in from the edge.
int64_t steered_scroll_time_us(steered_t *layer, uint64_t turn, int64_t time_us);

// Whether a frame or a text takes the place of the show.
bool steering_has_frame(const steering_t *steering);

void steering_drop_pictures(steering_t *steering);

// Adds the frame and the overlay to the list, and then fades it or blacks it out.
void steering_draw(steering_t *steering, bool rigs_dim, display_list_t *list);

// Keeps what /status is to say, and forgets the events. `outputs` may be NULL if OSC is off.
void steering_end(steering_t *steering, const transport_place_t *place,
                  const output_status_t *outputs);
