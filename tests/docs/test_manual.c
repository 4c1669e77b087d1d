// The manual names every profile key, sink, game and thread, and its links lead somewhere.
#include "tests/support/sandbox.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/game.h"
#include "engine/profile/keys.h"
#include "output/sink_kinds.h"

enum { PATH_SIZE = 2048, LINE_SIZE = 1024 };

// The page with its fenced code blanked, since a # or a ]( in there means nothing. Free it.
static char *read_prose(const char *path)
{
    size_t size;
    char *text = read_bytes(path, &size);
    bool fenced = false;
    for (char *line = text; line < text + size;) {
        const size_t length = strcspn(line, "\n");
        if (strncmp(line + strspn(line, " "), "```", 3) == 0) {
            fenced = !fenced;
        }
        if (fenced) {
            memset(line, ' ', length);
        }
        line += length + 1;
    }
    return text;
}

// GitHub's rule: lower case, a hyphen for each space, and no other punctuation but - and _.
static void anchor_of(const char *heading, char anchor[LINE_SIZE])
{
    size_t length = 0;
    for (const char *c = heading + strspn(heading, "# "); *c && length + 1 < LINE_SIZE; c++) {
        if (*c == ' ') {
            anchor[length++] = '-';
        } else if (isalnum((unsigned char)*c) || *c == '-' || *c == '_') {
            anchor[length++] = (char)tolower((unsigned char)*c);
        }
    }
    anchor[length] = '\0';
}

static bool has_anchor(const char *path, const char *wanted)
{
    char *text = read_prose(path), *rest = NULL;
    bool found = false;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char anchor[LINE_SIZE];
        anchor_of(line, anchor);
        if (line[0] == '#' && strcmp(anchor, wanted) == 0) {
            found = true;
        }
    }
    free(text);
    return found;
}

// `page` is a path with a slash in it.
static bool leads_somewhere(const char *page, const char *link)
{
    if (strstr(link, "://")) {
        return true;
    }
    const int file_length = (int)strcspn(link, "#");
    char path[PATH_SIZE];
    if (file_length == 0) {
        snprintf(path, sizeof path, "%s", page);
    } else {
        const int folder_length = (int)(strrchr(page, '/') - page);
        snprintf(path, sizeof path, "%.*s/%.*s", folder_length, page, file_length, link);
    }
    if (access(path, F_OK) != 0) {
        return false;
    }
    return link[file_length] != '#' || has_anchor(path, link + file_length + 1);
}

// Adds a line to `broken` for each link that leads nowhere.
static void find_broken_links(const char *page, FILE *broken)
{
    static const char *const OPENINGS[] = { "](", "src=\"" };
    char *text = read_prose(page);
    for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
        for (const char *at = strstr(text, OPENINGS[i]); at; at = strstr(at, OPENINGS[i])) {
            at += strlen(OPENINGS[i]);
            char link[LINE_SIZE];
            snprintf(link, sizeof link, "%.*s", (int)strcspn(at, ")\""), at);
            if (!leads_somewhere(page, link)) {
                fprintf(broken, "%s: %s\n", page, link);
            }
        }
    }
    free(text);
}

// Lists the broken links of every page under `folder`, which must have a page. Free the list.
static char *broken_links_under(sandbox_t *box, const char *folder)
{
    assert_int_equal(sandbox_run(box,
                                 "find '%s' -mindepth 1 \\( -name build -o -name '.*' \\) -prune "
                                 "-o -name '*.md' -print",
                                 folder),
                     0);
    assert_contains(box->output, ".md\n");
    char *list = NULL, *rest = NULL;
    size_t size = 0;
    FILE *broken = open_memstream(&list, &size);
    assert_non_null(broken);
    for (char *page = strtok_r(box->output, "\n", &rest); page;
         page = strtok_r(NULL, "\n", &rest)) {
        find_broken_links(page, broken);
    }
    fclose(broken);
    return list;
}

static bool has_row_for(const char *page, const char *key)
{
    char quoted[LINE_SIZE];
    snprintf(quoted, sizeof quoted, "`%s`", key);
    for (const char *row = strstr(page, "\n| "); row; row = strstr(row + 1, "\n| ")) {
        const char *cell = row + strlen("\n| ");
        const char *mention = strstr(cell, quoted);
        if (mention && mention < cell + strcspn(cell, "|")) {
            return true;
        }
    }
    return false;
}

static void the_reference_has_a_row_for_every_profile_key(void **state)
{
    const sandbox_t *box = *state;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/docs/reference.md", box->root);
    char *page = read_prose(path);
    for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
        if (!has_row_for(page, key->name)) {
            fail_msg("docs/reference.md has no row for the key %s", key->name);
        }
    }
    free(page);
}

static void a_key_that_is_only_mentioned_has_no_row(void **state)
{
    (void)state;
    const char *page = "Set `rate`.\n| `x_gain`, `y_gain` | Like `size` |\n";
    assert_true(has_row_for(page, "y_gain"));
    assert_false(has_row_for(page, "rate"));
    assert_false(has_row_for(page, "size"));
}

static void assert_names(sandbox_t *box, const char *command, const char *word)
{
    if (sandbox_run(box, "cd $ROOT && %s | grep -qF -e '%s'", command, word) != 0) {
        fail_msg("`%s` does not mention %s", command, word);
    }
}

static void every_sink_and_game_is_in_the_manual(void **state)
{
    for (const sink_kind_t *kind = SINK_KINDS; kind->word; kind++) {
        assert_names(*state, "cat docs/reference.md", kind->word);
    }
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        assert_names(*state, "cat docs/games.md", set->type->name);
        assert_names(*state, "cat docs/games.md", set->name);
        assert_names(*state, "cat app/cli/help.c", set->name);
        assert_names(*state, "cat packaging/beamcade.bash", set->type->name);
    }
}

// The list can be trusted only if every thread starts through base/thread.h.
static void the_list_of_threads_is_true(void **state)
{
    sandbox_t *box = *state;
    const char *code =
        "cd $ROOT && grep -r --include='*.c' base vector core input output engine app";
    sandbox_run(box, "%s -lE -e 'pthread_create|thrd_create|SDL_CreateThread'", code);
    assert_string_equal(box->output, "base/thread.c\n");

    sandbox_run(box,
                "%s -hzoE -e 'thread_start\\([^,]*,\\s*\"[^\"]*' | sed -z 's/.*\"//' | "
                "tr '\\0' '\\n' | sort -u",
                code);
    assert_contains(box->output, "beam\n");
    char *started = strdup(box->output);
    sandbox_run(box, "sed -n '/^## /q; s/^| `\\([^`]*\\)`.*/\\1/p' $ROOT/docs/threads.md | sort");
    assert_string_equal(box->output, started);
    free(started);
}

static void every_link_in_the_manual_leads_somewhere(void **state)
{
    sandbox_t *box = *state;
    char *broken = broken_links_under(box, box->root);
    assert_string_equal(broken, "");
    free(broken);
}

static void a_missing_file_or_heading_is_a_broken_link(void **state)
{
    write_text("page.md", "# The `--json` fields\n"
                          "[good](#the---json-fields) [good](page.md) [bad](gone.md)\n"
                          "```sh\n# comment [ignored](nothing)\n```\n"
                          "[bad](page.md#comment) <img src=\"gone.png\">\n");
    char *broken = broken_links_under(*state, ".");
    assert_string_equal(broken,
                        "./page.md: gone.md\n./page.md: page.md#comment\n./page.md: gone.png\n");
    free(broken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_reference_has_a_row_for_every_profile_key),
        cmocka_unit_test(a_key_that_is_only_mentioned_has_no_row),
        SANDBOX_TEST(every_sink_and_game_is_in_the_manual),
        SANDBOX_TEST(the_list_of_threads_is_true),
        SANDBOX_TEST(every_link_in_the_manual_leads_somewhere),
        SANDBOX_TEST(a_missing_file_or_heading_is_a_broken_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
