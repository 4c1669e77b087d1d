#include "input/model/model_make.h"

#include "input/model/net.h"
#include "input/model/weld.h"
#include "vector/box.h"
#include "vector/plan/planner.h"

static const float TILT_RAD = 0.3f;  // looking down
static const float START_RAD = 0.5f; // so that a still of a box shows three of its sides
static const double USUAL_TURN_DEG_PER_S = 45;
static const float RAD_A_DEG = PI_F / 180;

// A picture that is smaller than this is only rounding, as when a line is seen end on.
static const float SMALLEST_PICTURE = 1e-5f;

// A solid is reduced until it is within these. A view that was not tried may take more steps.
enum { SOLID_MAX_EDGES = 300000, SOLID_MIN_EDGES = 100, VIEW_MAX_STEPS = 16000000 };
enum { UNTRIED_VIEW_FACTOR = 2, MEASURING_FACTOR = 3 };

// A still view that goes into a .vec file is drawn once, so it may take far more.
enum { WHOLE_MAX_EDGES = 2000000, WHOLE_MAX_SEGMENTS = 500000, WHOLE_STEPS_FACTOR = 50 };

// How many views stand for the whole turn. A model that nearly fills the beam's time gets a closer
// look.
enum { FIT_VIEWS = 120, TRIED_VIEWS = 7, CLOSE_VIEWS = 120 };
static const float NEARLY_FULL = 0.75f;

static const float NET_COARSENING = 1.3f;

typedef struct {
    model_t *model;
    const mesh_t *mesh;
    const drawing_options_t *options;
    bool is_whole_still, has_guessed_face;
    model_scratch_t scratch;
} maker_t;

static void place_camera(model_t *model, const style_t *style)
{
    model->is_parallel = style_has(style, STYLE_VIEW);
    model->round_rad = model->is_parallel ? -style->yaw_deg * RAD_A_DEG : START_RAD;
    model->tilt_rad = model->is_parallel ? style->pitch_deg * RAD_A_DEG : TILT_RAD;
    double turn_deg_per_s = model->is_parallel ? 0 : USUAL_TURN_DEG_PER_S;
    if (style_has(style, STYLE_TURN)) {
        turn_deg_per_s = style->turn_deg_per_s;
    }
    model->turn_s = turn_deg_per_s != 0 ? 360 / turn_deg_per_s : 0;
}

static int views_of_turn(const model_t *model, int count)
{
    return model->turn_s != 0 ? count : 1;
}

static model_pose_t pose_of(int view, int count)
{
    return (model_pose_t){ .turns = (float)view / (float)count };
}

static void fit_to_screen(model_t *model, const mesh_t *welded)
{
    model->fit = transform_make((point_t){ 0, 0 }, 1, 0);
    box_t bounds = box_empty();
    for (int view = 0; view < views_of_turn(model, FIT_VIEWS); view++) {
        const camera_t camera = model_camera(model, pose_of(view, FIT_VIEWS));
        for (size_t i = 0; i < welded->vertex_count; i++) {
            box_include(&bounds, vertex_flat(camera_project(&camera, welded->vertices[i])));
        }
    }
    if (welded->vertex_count > 0) {
        const bool is_speck = box_longer_side(bounds) < SMALLEST_PICTURE;
        model->fit = box_fit(is_speck ? box_grown(bounds, 1) : bounds, FITTED_EXTENT);
    }
    model->reach = 0;
    for (size_t i = 0; i < welded->vertex_count; i++) {
        model->reach = fmaxf(model->reach, vertex_length(welded->vertices[i]));
    }
}

static bool make_wireframe(maker_t *maker)
{
    model_t *model = maker->model;
    const drawing_options_t *options = maker->options;
    const bool is_whole = maker->is_whole_still && options->style.lines == LINES_ALL;
    mesh_t welded;
    const bool made = mesh_weld(maker->mesh, is_whole ? WHOLE_MAX_SEGMENTS : options->budget,
                                options->model_target, &welded, &model->wireframe_reduction) &&
                      wireframe_make(&model->wireframe, &welded, model->wireframe_reduction.after);
    if (made) {
        fit_to_screen(model, &welded);
    }
    mesh_free(&welded);
    return made;
}

static bool make_solid(maker_t *maker, size_t most_edges)
{
    model_t *model = maker->model;
    solid_free(&model->solid);
    mesh_t welded;
    const bool made =
        mesh_weld(maker->mesh, most_edges, most_edges, &welded, &model->solid_reduction) &&
        solid_make(&model->solid, &welded, model->solid_reduction.moved_by);
    maker->has_guessed_face = model->solid.has_guessed_face;
    if (made) {
        fit_to_screen(model, &welded);
    }
    mesh_free(&welded);
    return made;
}

static size_t steps_allowed(const maker_t *maker)
{
    return maker->model->most_steps / UNTRIED_VIEW_FACTOR;
}

// The largest share of the rig's longest refresh that a view needs. It stops at one that does not
// fit, and gives infinity.
static bool measure_load(maker_t *maker, int views, float *load)
{
    const model_t *model = maker->model;
    const rig_t *rig = &maker->options->rig;
    model_scratch_t *scratch = &maker->scratch;
    planner_t planner;
    bool good = planner_init(&planner, rig);
    *load = 0;
    for (int view = 0; good && view < views_of_turn(model, views) && *load < INFINITY; view++) {
        const reduction_t lost = model_render(model, pose_of(view, views), scratch);
        const bool is_heavy = lost.dropped > 0 || scratch->grid.steps > steps_allowed(maker) ||
                              scratch->list.count > reduce_moving_budget(rig);
        plan_t plan = { 0 };
        good = is_heavy || planner_plan(&planner, &scratch->list, &plan);
        const float samples =
            is_heavy || plan.dropped_segments > 0 ? INFINITY : plan.load * (float)plan.count;
        *load = fmaxf(*load, samples / (float)rig_max_frame_samples(rig));
    }
    planner_free(&planner);
    return good && !scratch->list.overflowed;
}

// Whether the rig draws these lines right round the turn without dropping any.
static bool try_lines(maker_t *maker, lines_t lines, bool *fits)
{
    maker->model->lines = lines;
    float load;
    bool good = measure_load(maker, TRIED_VIEWS, &load);
    if (good && load > NEARLY_FULL && maker->model->turn_s != 0) {
        good = measure_load(maker, CLOSE_VIEWS, &load);
    }
    *fits = load < INFINITY;
    return good;
}

// Of the heaviest view.
static size_t measure_steps(maker_t *maker)
{
    model_t patient = *maker->model;
    patient.most_steps *= MEASURING_FACTOR;
    size_t most = 0;
    for (int view = 0; view < views_of_turn(&patient, TRIED_VIEWS) && most < patient.most_steps;
         view++) {
        model_render(&patient, pose_of(view, TRIED_VIEWS), &maker->scratch);
        most = maker->scratch.grid.steps > most ? maker->scratch.grid.steps : most;
    }
    return most;
}

static bool reduce_until_quick(maker_t *maker)
{
    model_t *model = maker->model;
    for (;;) {
        const size_t steps = measure_steps(maker), edges = model->solid_reduction.after;
        if (steps <= steps_allowed(maker) || edges <= SOLID_MIN_EDGES) {
            return true;
        }
        if (model->lines == LINES_VISIBLE && !model->has_net) {
            model->has_net = true;
            continue;
        }
        const double share = 0.9 * (double)steps_allowed(maker) / (double)steps;
        if (!make_solid(maker, (size_t)(share * (double)edges))) {
            return false;
        }
    }
}

// The finest that the rig has time for.
static bool choose_net(maker_t *maker)
{
    model_t *model = maker->model;
    reduction_t left_out = { 0 };
    float spacing = NET_FINEST_SPACING, load = INFINITY;
    while (load > NEARLY_FULL && spacing < 2) {
        if (!net_choose(&model->solid, spacing, &left_out) ||
            !measure_load(maker, TRIED_VIEWS, &load)) {
            return false;
        }
        spacing *= NET_COARSENING;
    }
    // The solid may have been reduced first, and mending its seams may have added edges.
    reduction_t *lost = &model->solid_reduction;
    left_out.before = lost->before > left_out.before ? lost->before : left_out.before;
    left_out.moved_by = lost->moved_by;
    *lost = left_out;
    return true;
}

static bool has_face(const mesh_t *mesh)
{
    for (size_t i = 0; i < mesh->element_count; i++) {
        if (vertex_length(mesh_area(mesh, &mesh->elements[i])) > 0) {
            return true;
        }
    }
    return false;
}

// About half the edges of a solid are hidden.
static bool may_show_every_visible_edge(const model_t *model, size_t segments)
{
    return model->solid_reduction.before <= 2 * segments;
}

// A rig that has no time for every visible edge gets a net, which is steadier than what the
// planner would keep. A .vec file gets them all, up to the limit on a view.
static bool decide_on_net(maker_t *maker)
{
    model_t *model = maker->model;
    bool fits = may_show_every_visible_edge(model, model->most_segments);
    if (fits && maker->options->whole_model) {
        fits = model_render(model, (model_pose_t){ 0 }, &maker->scratch).dropped == 0;
    } else if (fits && !try_lines(maker, LINES_VISIBLE, &fits)) {
        return false;
    }
    model->has_net = !fits;
    return true;
}

// For lines that the rig is not known to have time for.
static bool use_lines(maker_t *maker, lines_t lines)
{
    maker->model->lines = lines;
    if ((lines == LINES_VISIBLE && !decide_on_net(maker)) || !reduce_until_quick(maker)) {
        return false;
    }
    return !maker->model->has_net || choose_net(maker);
}

static bool choose_lines(maker_t *maker)
{
    model_t *model = maker->model;
    const lines_t asked = maker->options->style.lines;
    model->lines = LINES_ALL;
    bool fits = asked == LINES_ALL || !has_face(maker->mesh);
    const bool is_whole = !reduction_is_lossy(&model->wireframe_reduction);
    if (!fits && asked == LINES_BEST && is_whole && !try_lines(maker, LINES_ALL, &fits)) {
        return false;
    }
    if (fits) {
        return true;
    }
    if (!make_solid(maker, maker->is_whole_still ? WHOLE_MAX_EDGES : SOLID_MAX_EDGES)) {
        return false;
    }
    if (asked != LINES_BEST) {
        return use_lines(maker, asked);
    }
    const size_t budget = reduce_moving_budget(&maker->options->rig);
    if (may_show_every_visible_edge(model, budget) && !try_lines(maker, LINES_VISIBLE, &fits)) {
        return false;
    }
    return fits || use_lines(maker, LINES_OUTLINE);
}

static bool make(maker_t *maker)
{
    model_t *model = maker->model;
    if (!make_wireframe(maker) || !choose_lines(maker)) {
        return false;
    }
    model->start_reduction = model_render(model, (model_pose_t){ 0 }, &maker->scratch);
    display_list_append(&model->start, &maker->scratch.list);
    if (maker->is_whole_still) {
        solid_free(&model->solid); // nobody can drag it
    }
    return !model->start.overflowed && !maker->scratch.list.overflowed;
}

bool model_make(model_t *model, mesh_t *mesh, const drawing_options_t *options,
                findings_t *findings)
{
    *model = (model_t){ .radius = mesh_normalise(mesh, options->style.up) };
    for (size_t axis = 0; axis < 3; axis++) {
        model->centre[axis] = mesh->origin[axis];
    }
    place_camera(model, &options->style);
    maker_t maker = { model, mesh, options,
                      .is_whole_still = options->whole_model && model->turn_s == 0 };
    model->most_steps = (size_t)VIEW_MAX_STEPS * UNTRIED_VIEW_FACTOR;
    model->most_segments = reduce_moving_budget(&options->rig);
    if (maker.is_whole_still) {
        model->most_steps *= WHOLE_STEPS_FACTOR;
        model->most_segments = WHOLE_MAX_SEGMENTS;
    }
    const bool made = make(&maker);
    model_scratch_free(&maker.scratch);
    if (options->style.lines == LINES_BEST && model->lines != LINES_ALL) {
        findings_add(findings,
                     model->lines == LINES_VISIBLE ? FINDING_VISIBLE_LINES : FINDING_OUTLINE, 0);
    }
    if (maker.has_guessed_face) {
        findings_add(findings, FINDING_HUGE_FACE, 0);
    }
    return made;
}
