#include "input/svg/helper/unread.h"

#include <string.h>

#include "input/svg/helper/path_data.h"

static const char *const LENGTHS[] = { "x",  "y", "x1", "y1", "x2",    "y2",     "cx",
                                       "cy", "r", "rx", "ry", "width", "height", NULL };

static path_data_t data_of(const xml_node_t *node)
{
    const char *name = xml_local_name(node);
    const char *path = xml_attribute(node, "d"), *points = xml_attribute(node, "points");
    if (path && strcmp(name, "path") == 0) {
        return path_data_of_path(path);
    }
    if (points && g_str_has_prefix(name, "poly")) {
        return path_data_of_points(points);
    }
    return (path_data_t){ .encloses = strcmp(name, "line") != 0 };
}

static bool has_unread_length(probe_t *probe, const xml_node_t *node)
{
    for (const char **pair = node->attributes; *pair; pair += 2) {
        const char *value = pair[1];
        if (g_strv_contains(LENGTHS, pair[0]) && *value && !xml_value_is(value, "auto") &&
            !probe_reads_length(probe, value)) {
            return true;
        }
    }
    return false;
}

static bool has_unread_path(probe_t *probe, const xml_node_t *node, const element_style_t *style)
{
    const char *value = style->values[PROPERTY_PATH];
    return value && g_str_has_prefix(value, "path(") && strcmp(xml_local_name(node), "path") == 0 &&
           !xml_attribute(node, "d") && !probe_reads_css_path(probe);
}

static bool has(paints_t paints, paint_fate_t fate)
{
    return paints.fill == fate || paints.stroke == fate;
}

void unread_find(probe_t *probe, const xml_node_t *node, const element_style_t *style,
                 paints_t paints, findings_t *findings)
{
    if (paints.fill == PAINT_NONE && paints.stroke == PAINT_NONE) {
        return;
    }
    const path_data_t data = data_of(node);
    if (data.cut_short) {
        findings_add(findings, FINDING_PATH_ERROR, node->line);
    }
    if (has_unread_length(probe, node) || has_unread_path(probe, node, style)) {
        findings_add(findings, FINDING_UNREAD_GEOMETRY, node->line);
    }
    paints.fill = data.encloses ? paints.fill : PAINT_NONE;
    const bool lacks_one = has(paints, PAINT_UNREAD) || has(paints, PAINT_ELSEWHERE);
    // Either paint gives the beam the same line, but a stroke gives it its colour.
    if (paints.stroke == PAINT_DRAWN) {
        return;
    }
    if (has(paints, PAINT_REPLACED) || (lacks_one && paints.fill == PAINT_DRAWN)) {
        findings_add(findings, FINDING_OTHER_COLOUR, node->line);
    } else if (has(paints, PAINT_ELSEWHERE)) {
        findings_add(findings, FINDING_OTHER_FILE, node->line);
    } else if (lacks_one) {
        findings_add(findings, FINDING_UNREAD_PAINT, node->line);
    }
}
