#include "output/phosphor/lettering.h"

#include <string.h>

enum { MAX_ROWS = 96, MAX_COLUMNS = 3, CELL_SIZE = 128 };

// In heights of a capital.
static const float PADDING = 0.9f, MARGIN = 0.6f, KEY_GAP = 1.4f, COLUMN_GAP = 2.5f;
static const colour_t TEXT = { 0.9f, 0.92f, 0.95f }, KEYS = { 1, 0.8f, 0.35f };
static const colour_t TABLE_TINT = { 0.05f, 0.06f, 0.08f };

typedef struct {
    char keys[CELL_SIZE], meaning[CELL_SIZE];
} row_t;

// Sizes are in heights of a capital.
typedef struct {
    size_t rows_per_column;
    float key_widths[MAX_COLUMNS], widths[MAX_COLUMNS];
    point_t size;
} table_layout_t;

float lettering_height_px(const lettering_t *lettering)
{
    const float side_px = fminf((float)lettering->canvas->width, (float)lettering->canvas->height);
    return fmaxf(10, roundf(side_px / 70));
}

void lettering_text(const lettering_t *lettering, const char *text, point_t anchor,
                    text_style_t style)
{
    // On the middle of a pixel, the level strokes are sharp.
    const transform_t to_pixels = { { 1, 0 },
                                    { 0, -1 },
                                    { floorf(anchor.x) + 0.5f, floorf(anchor.y) + 0.5f } };
    display_list_clear(lettering->scratch);
    font_draw(lettering->scratch, text, (point_t){ 0, 0 }, style);
    canvas_lines(lettering->canvas, lettering->scratch, &to_pixels, fmaxf(0.9f, style.height / 12));
}

static point_t block_size(float width, size_t line_count)
{
    return (point_t){ width + 2 * PADDING,
                      1 + (float)(line_count - 1) * FONT_LINE_PITCH + 2 * PADDING };
}

static float fitting_height_px(const lettering_t *lettering, point_t size, float top_px)
{
    const float across = (float)lettering->canvas->width / (size.x + 2 * MARGIN);
    const float down = ((float)lettering->canvas->height - top_px) / (size.y + 2 * MARGIN);
    return clampf(floorf(fminf(across, down)), 1, lettering_height_px(lettering));
}

// Returns the start of the panel's first baseline.
static point_t draw_backing(const lettering_t *lettering, point_t size, float height_px,
                            point_t place, float top_px, colour_t tint)
{
    const point_t spare = {
        (float)lettering->canvas->width - (size.x + 2 * MARGIN) * height_px,
        (float)lettering->canvas->height - top_px - (size.y + 2 * MARGIN) * height_px,
    };
    const point_t low = { MARGIN * height_px + place.x * spare.x,
                          top_px + MARGIN * height_px + place.y * spare.y };
    canvas_shade(lettering->canvas, low, point_add(low, point_scale(size, height_px)), tint);
    return (point_t){ low.x + PADDING * height_px, low.y + (PADDING + 1) * height_px };
}

// Copies the start of `text`, up to one of `ends`, and returns what follows that.
static const char *take_cell(const char *text, const char *ends, char *cell, size_t size)
{
    const size_t length = strcspn(text, ends);
    snprintf(cell, size, "%.*s", (int)length, text);
    return text + length;
}

float lettering_panel(const lettering_t *lettering, const char *text, point_t place, float top_px,
                      colour_t tint)
{
    size_t line_count = 1;
    for (const char *c = text; *c; c++) {
        line_count += c[0] == '\n' && c[1] != '\0';
    }
    const point_t size = block_size(font_width(text, 1), line_count);
    const float height_px = fitting_height_px(lettering, size, top_px);
    const point_t first = draw_backing(lettering, size, height_px, place, top_px, tint);
    const text_style_t style = { .height = height_px, .pen.colour = TEXT };
    for (size_t i = 0; i < line_count; i++) {
        char line[4 * CELL_SIZE];
        text = take_cell(text, "\n", line, sizeof line);
        text += *text == '\n';
        const point_t anchor = { first.x, first.y + (float)i * FONT_LINE_PITCH * height_px };
        lettering_text(lettering, line, anchor, style);
    }
    return first.y + (size.y - PADDING - 1) * height_px;
}

static size_t read_rows(const char *text, row_t *rows)
{
    size_t count = 0;
    while (*text && count < MAX_ROWS) {
        row_t *row = &rows[count++];
        row->keys[0] = '\0';
        if (text[strcspn(text, "\t\n")] == '\t') {
            text = take_cell(text, "\t", row->keys, CELL_SIZE) + 1;
        }
        text = take_cell(text, "\n", row->meaning, CELL_SIZE);
        text += *text == '\n';
    }
    return count;
}

static float meaning_start(const table_layout_t *layout, const row_t *row, size_t column)
{
    return row->keys[0] ? layout->key_widths[column] + KEY_GAP : 0;
}

static table_layout_t lay_out_table(const row_t *rows, size_t count, size_t column_count)
{
    table_layout_t layout = { .rows_per_column = (count + column_count - 1) / column_count };
    for (size_t i = 0; i < count; i++) {
        float *key_width = &layout.key_widths[i / layout.rows_per_column];
        *key_width = fmaxf(*key_width, font_width(rows[i].keys, 1));
    }
    for (size_t i = 0; i < count; i++) {
        const size_t column = i / layout.rows_per_column;
        const float end = meaning_start(&layout, &rows[i], column) + font_width(rows[i].meaning, 1);
        layout.widths[column] = fmaxf(layout.widths[column], end);
    }
    float width = -COLUMN_GAP;
    for (size_t column = 0; column < column_count; column++) {
        width += layout.widths[column] + COLUMN_GAP;
    }
    layout.size = block_size(width, layout.rows_per_column);
    return layout;
}

void lettering_table(const lettering_t *lettering, const char *text, float top_px)
{
    row_t rows[MAX_ROWS];
    const size_t count = read_rows(text, rows);
    if (count == 0) {
        return;
    }
    table_layout_t layout = lay_out_table(rows, count, 1);
    for (size_t column_count = 2; column_count <= MAX_COLUMNS; column_count++) {
        const table_layout_t other = lay_out_table(rows, count, column_count);
        if (fitting_height_px(lettering, other.size, top_px) >
            fitting_height_px(lettering, layout.size, top_px)) {
            layout = other;
        }
    }
    const float height_px = fitting_height_px(lettering, layout.size, top_px);
    const point_t middle = { 0.5f, 0.5f };
    point_t first = draw_backing(lettering, layout.size, height_px, middle, top_px, TABLE_TINT);
    for (size_t i = 0; i < count; i++) {
        const size_t column = i / layout.rows_per_column, line = i % layout.rows_per_column;
        if (column > 0 && line == 0) {
            first.x += (layout.widths[column - 1] + COLUMN_GAP) * height_px;
        }
        point_t anchor = { first.x, first.y + (float)line * FONT_LINE_PITCH * height_px };
        lettering_text(lettering, rows[i].keys, anchor,
                       (text_style_t){ .height = height_px, .pen.colour = KEYS });
        anchor.x += meaning_start(&layout, &rows[i], column) * height_px;
        lettering_text(lettering, rows[i].meaning, anchor,
                       (text_style_t){ .height = height_px, .pen.colour = TEXT });
    }
}
