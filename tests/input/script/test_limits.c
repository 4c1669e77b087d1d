// No script gets past its limits of work, memory and segments, whatever it catches.
#include "tests/support/script_run.h"

#include <stdio.h>
#include <string.h>

// The attempt is the second line, inside `function`.
static void assert_ends(const char *function, const char *attempt, const char *cause)
{
    char code[1024];
    snprintf(code, sizeof code, "function draw() end function %s()\n%s\nend", function, attempt);
    const problem_t error = script_error_of(code);
    print_message("%s\n", error.text);
    assert_memory_equal(error.text, "s.lua:2: ", strlen("s.lua:2: "));
    assert_contains(error.text, cause);
}

TEST(an_endless_loop_is_an_error_wherever_it_hides)
{
    static const char *const LOOPS[] = {
        "while true do end",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "coroutine.resume(coroutine.create(function() while true do end end))",
        "coroutine.wrap(function() pcall(coroutine.wrap(function() repeat until nil end)) end)()",
        "local x <close> = setmetatable({}, { __close = function() while true do end end })",
        "error(setmetatable({}, { __tostring = function() while true do end end }))",
        "table.sort({ 1, 2 }, function() while true do end end)",
        "string.gsub('x', '.', function() while true do end end)",
        "load(function() while true do end end)",
    };
    for (size_t i = 0; i < COUNT_OF(LOOPS); i++) {
        assert_ends("update", LOOPS[i], "one tick takes more than 10 million instructions");
    }
    assert_ends("draw", LOOPS[0], "one draw() takes more than 20 million instructions");
    const problem_t error = script_error_of("\nwhile true do end");
    assert_contains(error.text, "s.lua:2: the start of the script takes more than 200 million");
}

// These never come back to the interpreter, which alone counts instructions.
TEST(an_endless_call_of_the_library_is_an_error)
{
    static const char *const CALLS[] = {
        "pcall(string.find, ('a'):rep(300), ('a*'):rep(30) .. 'b')",
        "coroutine.wrap(table.move)({}, 1, math.maxinteger - 1, 2)",
    };
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        assert_ends("update", CALLS[i], "one tick takes more than 2 s");
    }
}

TEST(runaway_memory_is_an_error)
{
    static const char *const HOGS[] = {
        "pcall(string.rep, 'x', 1e9)",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "t = {} coroutine.wrap(function() while 1 do t[#t + 1] = big .. #t end end)()",
        "pcall(table.move, setmetatable({}, { __index = rawequal }), 1, 1e9, 1, {})",
        "pcall(table.sort, setmetatable({}, { __len = function() return 1e9 end }))",
    };
    for (size_t i = 0; i < COUNT_OF(HOGS); i++) {
        // At the start, where the limit on time is far away.
        char code[256];
        snprintf(code, sizeof code, "big = ('x'):rep(1000):rep(1000)\n%s", HOGS[i]);
        const problem_t error = script_error_of(code);
        assert_contains(error.text, "s.lua:2: the script needs more than its 128 MB of memory");
    }
}

TEST(garbage_and_an_honest_load_stay_within_the_limits)
{
    const problem_t output = script_output_of(
        "kept = {} for i = 1, 100 do kept[i] = ('x'):rep(1000):rep(1000) end\n"
        "for i = 1, 400 do local s = ('x'):rep(1000):rep(1000) for _ = 1, 100 do end end\n"
        "function update() local n = 0 for i = 1, 1e6 do n = n + i end print(n) end\n",
        1);
    assert_string_equal(output.text, "500000500000\n");
}

TEST(a_picture_has_a_limit)
{
    assert_ends("draw", "while true do pcall(beam.circle, 0, 0, 1) end", "100000 segments");
    assert_ends("draw", "for i = 1, 65 do beam.push() end", "more than 64 deep");
    assert_ends("draw", "beam.text(('x'):rep(10001), 0, 0, 1)", "over 10000 bytes");
    const problem_t error =
        script_error_of("function draw() for i = 1, 100000 do beam.dot(i / 1e5, 0) end end");
    assert_string_equal(error.text, "");
}

TEST(asking_for_ever_more_files_has_a_limit)
{
    const problem_t error = script_error_of("for i = 1, 1000 do pcall(require, 'm' .. i) end");
    assert_contains(error.text, "more than 255 files");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(an_endless_loop_is_an_error_wherever_it_hides),
        SANDBOX_TEST(an_endless_call_of_the_library_is_an_error),
        SANDBOX_TEST(runaway_memory_is_an_error),
        SANDBOX_TEST(garbage_and_an_honest_load_stay_within_the_limits),
        SANDBOX_TEST(a_picture_has_a_limit),
        SANDBOX_TEST(asking_for_ever_more_files_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
