// Each way out that Lua's standard library offers is shut.
#include "tests/support/script_run.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Anything that a later Lua adds fails this, and has to be thought about.
TEST(a_script_can_reach_only_the_known_functions)
{
    const char *code =
        "local seen, found = {}, {}\n"
        "local function walk(value, name)\n"
        "  if seen[value] or name == 'beam' then return end\n"
        "  if type(value) == 'function' then found[#found + 1] = name end\n"
        "  if type(value) ~= 'table' then return end\n"
        "  seen[value] = true\n"
        "  for key, inner in pairs(value) do walk(inner, key) end\n"
        "  walk(getmetatable(value), name)\n"
        "end\n"
        "seen[math] = true walk(_G, '') walk(getmetatable(''), '') print(table.concat(found, ' '))";
    const problem_t output = script_output_of(code, 1);
    assert_string_equal(
        output.text,
        "assert collectgarbage close create isyieldable resume running status wrap yield draw "
        "error getmetatable ipairs load next pairs pcall print rawequal rawget rawlen rawset "
        "require select setmetatable byte char find format gmatch gsub len lower match pack "
        "packsize rep reverse sub unpack upper concat insert move pack remove sort unpack tonumber "
        "tostring type char codepoint codes len offset warn xpcall __add __div __idiv __mod __mul "
        "__pow __sub __unm\n");
}

TEST(files_programs_and_the_clock_are_out_of_reach)
{
    static const char *const ATTEMPTS[] = {
        "io.open('made', 'w')",
        "io.popen('touch made')",
        "os.execute('touch made')",
        "os.remove('s.lua')",
        "os.time()",
        "os.clock()",
        "os.getenv('HOME')",
        "os.exit(0)",
        "dofile('s.lua')",
        "loadfile('s.lua')",
        "debug.sethook()",
        "debug.getregistry()",
        "package.loadlib('libc.so.6', '*')",
        "load('return io')().open('made', 'w')",
        "require('io')",
        "require('os')",
        "require('debug')",
        "require('package')",
        "require('_G').os.time()",
        "string.dump(print)",
        "('').dump(print)",
        "setmetatable({}, { __gc = print })",
        "collectgarbage('stop')",
        "beam.arm()",
    };
    for (size_t i = 0; i < COUNT_OF(ATTEMPTS); i++) {
        char code[200];
        snprintf(code, sizeof code, "function draw() end\nlocal _ = %s", ATTEMPTS[i]);
        const problem_t error = script_error_of(code);
        print_message("%s\n", error.text);
        assert_memory_equal(error.text, "s.lua:2: ", strlen("s.lua:2: "));
    }
    assert_int_not_equal(access("made", F_OK), 0);
    const problem_t error = script_error_of("os.time()");
    assert_contains(error.text, "a script cannot reach files, programs or the clock");
}

static void only_source_text_is_loaded_as_code(void **state)
{
    write_text("make.lua", "local code = string.dump(load('function draw() end'))\n"
                           "io.open('compiled.lua', 'wb'):write(code)\n"
                           "io.open('bytes.lua', 'w'):write(('return %q'):format(code))");
    assert_int_equal(sandbox_run(*state, "lua5.4 make.lua"), 0);
    const problem_t output = script_output_of(
        "local code = require('bytes')\n"
        "for _, mode in ipairs{ 'b', 'bt', 't' } do assert(not load(code, 'x', mode)) end\n"
        "assert(not load(code))\n"
        "assert(not load(coroutine.wrap(function() coroutine.yield(code) end)))\n"
        "print(select(2, pcall(require, 'compiled')))\n"
        "print(load('return x + 1', 'sum', 'bt', { x = 2 })(), load('return beam')() == beam)",
        1);
    assert_contains(output.text, "compiled.lua:1: this is compiled code");
    assert_contains(output.text, "3 true\n");
    assert_int_equal(sandbox_run(*state, "$BEAMCADE show compiled.lua --out x.vec"), 1);
    assert_contains(((sandbox_t *)*state)->output, "only source text");
}

static void only_files_below_the_folder_are_read(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "mkdir -p game/parts game-two && cd game && "
                                      "echo 'return 7' | tee parts/ship.lua ../secret.lua "
                                      "../game-two/x.lua && echo '0 0 1 1' | tee parts/a.vec "
                                      "../secret.vec && ln -s ../secret.lua link.lua && "
                                      "ln -s ../secret.vec link.vec && ln -s .. up && "
                                      "ln -s ../game-two two && ln -s parts inner && "
                                      "mkfifo pipe.lua pipe.vec && echo words >notes.txt"),
                     0);
    assert_int_equal(chdir("game"), 0);
    char code[2048];
    snprintf(code, sizeof code,
             "assert(require('parts.ship') + require('parts/ship') + require('inner.ship') == 21)\n"
             "assert(beam.load('parts/a.vec') == beam.load('parts/a.vec'))\n"
             "for _, name in ipairs{ '../secret', '..secret', 'parts/../../secret', 'link', "
             "'up/secret', 'two/x', '%s/secret', 'pipe', '', 'parts/ship\\0' .. 'x' } do\n"
             "  assert(not pcall(require, name), name)\n"
             "  assert(not pcall(beam.load, name .. '.vec'), name)\n"
             "end\n"
             "assert(not pcall(beam.load, 'notes.txt'))\n"
             "print(pcall(beam.load, 'up/secret.vec')) print(pcall(beam.load, 'up/absent.vec'))",
             box->folder);
    const problem_t output = script_output_of(code, 1);
    assert_string_equal(output.text, "false there is no up/secret.vec below the script's folder\n"
                                     "false there is no up/absent.vec below the script's folder\n");
}

TEST(what_a_script_prints_cannot_steer_the_terminal_or_fill_a_log)
{
    problem_t output = script_output_of("print('%s%n\\27[2J', 1, nil) warn('a\\tb\\nc')", 1);
    assert_string_equal(output.text, "%s%n?[2J 1 nil\na b\nc\n");

    output = script_output_of("function _update() end", 1);
    assert_contains(output.text, "but never _update()");

    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run, "function draw() for i = 1, 9999 do print() end end",
                    (script_desc_t){ 0 });
    assert_string_equal(script_run_draw(&run, 0), "");
    assert_int_equal(run.test.news.count, 2001);
    assert_true(news_has(&run.test.news, "s.lua:1: warning: it prints too much"));
    test_source_free(&run.test);
}

TEST(every_kind_of_error_names_its_file_and_line)
{
    static const struct {
        const char *code, *error;
    } CASES[] = {
        { "\n\nif", "s.lua:3: unexpected symbol near <eof>" },
        { "\xef\xbb\xbf#!/bin/beamcade\r\n\r\nerror('x')", "s.lua:3: x" },
        { "\nerror('bare', 0)", "s.lua:2: bare" },
        { "\nerror({})", "s.lua:2: the script raised a table as an error" },
        { "\nerror(setmetatable({}, { __tostring = function() return 'own' end }))",
          "s.lua:2: own" },
        { "\nprint(“a”)", "s.lua:2: unexpected symbol near '<\\226>'; this line may hold" },
        { "\nassert(false)", "s.lua:2: assertion failed!" },
        { "\nrequire('part')", "part.lua:3: in a module" },
        { "\nload('error(\"inner\")', '=text')()", "s.lua:2: text:1: inner" },
        { "\ncoroutine.yield()", "s.lua:2: attempt to yield from outside a coroutine" },
        { "\nlocal function f() return 1 + f() end f()", "s.lua:2: stack overflow" },
        { "", "s.lua:1: there is nothing to draw" },
        { "update = 1", "s.lua:1: update must be a function, and it is a number" },
        { "\nbeam.line(0, 0, 1, 1)", "s.lua:2: this belongs in draw()" },
        { "function draw()\nbeam.score(1) end", "s.lua:2: this belongs in update()" },
        { "function draw()\nbeam.dot(0 / 0, 0) end", "s.lua:2: bad argument #1 to 'dot' (it is" },
        { "function draw()\nbeam.path{ 0, 0, 1 } end", "2 numbers for each point" },
        { "function draw()\nbeam.path{ 0, 0, 1, {} } end", "its item 4 is not a finite number" },
        { "function draw()\nbeam.pop() end", "s.lua:2: this beam.pop() has no beam.push()" },
        { "function draw()\nbeam.scale(1e300) beam.dot(1e300, 0) end", "to infinity" },
        { "function draw()\nbeam.camera{ jaw = 1 } end", "the key \"jaw\" is not x, y, z, yaw" },
        { "\nbeam.down('jump')", "\"jump\" is not left, right, thrust" },
        { "\nbeam.down('left', 3)", "a player is 1 or 2" },
        { "\nbeam.sound('bang')", "\"bang\" is not sine, triangle, square, noise, shot" },
        { "\nbeam.sound('sine', 440, 200)", "are in seconds" },
        { "\nbeam.load('bad.vec')", "s.lua:2: bad.vec:1" },
    };
    write_text("part.lua", "\n\nerror('in a module')");
    write_text("bad.vec", "0 0 x 1");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const problem_t error = script_error_of(CASES[i].code);
        assert_contains(error.text, CASES[i].error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_script_can_reach_only_the_known_functions),
        SANDBOX_TEST(files_programs_and_the_clock_are_out_of_reach),
        SANDBOX_TEST(only_source_text_is_loaded_as_code),
        SANDBOX_TEST(only_files_below_the_folder_are_read),
        SANDBOX_TEST(what_a_script_prints_cannot_steer_the_terminal_or_fill_a_log),
        SANDBOX_TEST(every_kind_of_error_names_its_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
