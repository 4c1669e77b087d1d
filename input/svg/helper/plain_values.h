// plain_values.h: numbers, colours and matrices, as cairo writes them in SVG.
#pragma once

#include "input/svg/helper/xml_tree.h"
#include "vector/colour.h"

// cairo itself reaches no further.
#define PLAIN_FURTHEST 1e7f

// Each moves `text` past what it read. With no number there, it reads 0.
float plain_next_number(const char **text);
point_t plain_next_point(const char **text);

// cairo 1.16 writes properties in a style, and later versions as attributes.
float plain_number(const xml_node_t *node, const char *name, float otherwise);

// White if it is NULL or is not "rgb(r%, g%, b%)".
colour_t plain_colour(const char *text);

// The map from inside an attribute such as "transform", if the node has it, through `outer`.
transform_t plain_transform(const xml_node_t *node, const char *name, const transform_t *outer);
