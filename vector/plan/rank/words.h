// words.h: groups the chains that must be drawn together or not at all: the strokes of a letter, a
// letter and its counters or accents, the letters of a word. It goes by nearness and size alone, so
// any row of small figures counts as a word.
#pragma once

#include "vector/plan/rank/texture.h"

typedef struct word_cluster word_cluster_t;
typedef struct word_link word_link_t;

// A zeroed one is ready.
typedef struct {
    uint32_t *groups; // the result: sets of chains, as in sets.h
    size_t group_capacity;

    uint32_t *heaps;
    word_cluster_t *clusters, *heap_clusters;
    word_link_t *links;
    tree_point_t *tree;
    size_t heap_capacity, cluster_capacity, heap_cluster_capacity, link_capacity, tree_capacity;
} words_t;

void words_free(words_t *words);

// Groups the first `count` chains, whose texture has been found, and gives their roles to those in
// marks and words. Returns false if memory runs out.
bool words_find(words_t *words, chains_t *chains, uint32_t count, const texture_t *texture);
