// What stock Lua leaves to chance is the same in every run.
#include "tests/support/script_run.h"

TEST(pairs_and_next_go_through_keys_in_order)
{
    const problem_t output = script_output_of(
        "local t = { 'x', 'y', b = 1, a = 1, ab = 1, [''] = 1, [-2] = 1, [1.5] = 1, [9] = 1,\n"
        "            [true] = 1, [false] = 1 }\n"
        "for _, walk in ipairs{ pairs, function(u) return next, u end } do\n"
        "  local keys = {} for k in walk(t) do keys[#keys + 1] = tostring(k) end\n"
        "  print(table.concat(keys, ',')) end\n"
        "print(next({}), pairs(setmetatable({}, { __pairs = function() return 1, 2, 3 end })))",
        1);
    assert_string_equal(output.text, "-2,1,1.5,2,9,,a,ab,b,false,true\n"
                                     "-2,1,1.5,2,9,,a,ab,b,false,true\nnil 1 2 3\n");
}

TEST(objects_as_keys_come_in_the_order_in_which_they_were_made)
{
    const problem_t output = script_output_of(
        "local set = {}\n"
        "for i = 1, 600 do\n"
        "  local key = ({ {}, function() return i end, coroutine.create(print) })[i % 3 + 1]\n"
        "  set[key] = i\n"
        "  if i % 50 == 0 then collectgarbage() end\n"
        "end\n"
        "local last = 0 for _, i in pairs(set) do assert(i == last + 1) last = i end print(last)",
        1);
    assert_string_equal(output.text, "600\n");
}

TEST(a_walk_sees_each_key_once_while_entries_are_removed)
{
    const char *code =
        "for round = 1, 300 do\n"
        "  local t, count = {}, 0\n"
        "  for _ = 1, math.random(0, 30) do\n"
        "    local n = math.random(40)\n"
        "    local key = ({ n, 'k' .. n, n + 0.5, math.maxinteger - n })[math.random(4)]\n"
        "    if not t[key] then t[key], count = true, count + 1 end\n"
        "  end\n"
        "  local seen, all = {}, {} for k in pairs(t) do all[#all + 1] = k end\n"
        "  assert(#all == count)\n"
        "  for k in (round % 2 == 0 and pairs(t) or next), t do\n"
        "    assert(t[k] and not seen[k]) seen[k] = true\n"
        "    t[all[math.random(#all)]] = nil\n"
        "    if math.random(3) == 1 then t[k] = nil end\n"
        "    next(t)\n"
        "  end\n"
        "  for k in pairs(t) do assert(seen[k]) end\n"
        "end print('done')";
    const problem_t output = script_output_of(code, 5);
    assert_string_equal(output.text, "done\n");
}

TEST(sorting_keeps_equal_values_in_order)
{
    const problem_t output = script_output_of(
        "for length = 0, 150 do\n"
        "  local items, numbers = {}, {}\n"
        "  for i = 1, length do items[i] = { math.random(5), i } numbers[i] = math.random() end\n"
        "  table.sort(items, function(a, b) return a[1] > b[1] end) table.sort(numbers)\n"
        "  assert(#items == length and #numbers == length)\n"
        "  for i = 2, length do\n"
        "    local a, b = items[i - 1], items[i]\n"
        "    assert(a[1] > b[1] or a[1] == b[1] and a[2] < b[2]) assert(numbers[i - 1] < "
        "numbers[i])\n"
        "  end\n"
        "end print(pcall(table.sort, { 1, 'x' }))",
        2);
    assert_contains(output.text, "false attempt to compare");
}

// The numbers are part of every replay, so they may never change. SplitMix64's first output for a
// seed of 0 is 0xe220a8397b1dcdaf.
TEST(random_numbers_follow_the_seed)
{
    const char *code = "math.randomseed() print(('%x'):format(math.random(0)), math.random(6))";
    const problem_t first = script_output_of(code, 0), other = script_output_of(code, 1);
    assert_string_equal(first.text, "e220a8397b1dcdaf 1\n");
    assert_string_not_equal(first.text, other.text);

    const problem_t output = script_output_of(
        "local counts = { [-1] = 0, [0] = 0, 0 }\n"
        "for _ = 1, 3000 do local n = math.random(-1, 1) counts[n] = counts[n] + 1\n"
        "  local x = math.random() assert(x >= 0 and x < 1) end\n"
        "for _, count in pairs(counts) do assert(count > 900 and count < 1100) end\n"
        "math.randomseed(4) local a = math.random() math.randomseed(4)\n"
        "print(a == math.random(), (pcall(math.random, 2, 1)))",
        3);
    assert_string_equal(output.text, "true false\n");
}

static float dice_after_a_second(int refresh_hz)
{
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(
        &run,
        "local t, x, at = {}, 0\n"
        "function update() t[math.random(999)] = 1 at = next(t, at) x = x + (at or 0) / 1e4 end\n"
        "function draw() next(t) beam.dot(x, math.random()) end",
        (script_desc_t){ .seed = 9 });
    float x = NAN;
    for (int i = 0; i <= refresh_hz; i++) {
        x = test_source_draw(&run.test, (double)i / refresh_hz);
    }
    test_source_free(&run.test);
    return x;
}

TEST(drawing_changes_neither_the_games_random_numbers_nor_its_next_key)
{
    const float slow = dice_after_a_second(7), quick = dice_after_a_second(60);
    assert_true(slow > 0 && slow == quick);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(pairs_and_next_go_through_keys_in_order),
        SANDBOX_TEST(objects_as_keys_come_in_the_order_in_which_they_were_made),
        SANDBOX_TEST(a_walk_sees_each_key_once_while_entries_are_removed),
        SANDBOX_TEST(sorting_keeps_equal_values_in_order),
        SANDBOX_TEST(random_numbers_follow_the_seed),
        SANDBOX_TEST(drawing_changes_neither_the_games_random_numbers_nor_its_next_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
