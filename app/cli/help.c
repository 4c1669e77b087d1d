#include "app/cli/help.h"

#include "output/sink_kinds.h"

typedef struct {
    const char *operands, *summary, *details, *examples;
    bool draws;
} page_t;

// clang-format off
static const page_t PAGES[COMMAND_COUNT] = {
    [COMMAND_MENU] = { "[COMMAND]", "Vector games and line art for oscilloscopes, lasers and a phosphor window.",
        "With no command it opens the menu of games. Each command has its own --help.\n",
        "  beamcade                                    the menu, in a window\n"
        "  beamcade play asteroids --out audio:USB     on an oscilloscope\n"
        "  beamcade show logo.svg --out helios --arm   on a laser\n", true },
    [COMMAND_PLAY] = { "asteroids|spacewar|turret|lander|tanks|FILE.lua", "Play a game.",
        "Rule sets, the default first:\n"
        "  asteroids   arcade, stages, drift, simple\n"
        "  spacewar    classic, open\n"
        "  turret      defence, practice\n"
        "The games lander and tanks have no rule sets.\n"
        "Scripts in ~/.local/share/beamcade/games appear in the menu.\n"
        "Arrows steer, Space or S fires, P pauses, Q quits and F1 lists all keys.\n",
        "  beamcade play asteroids\n"
        "  beamcade play spacewar --rules open --players 2\n"
        "  beamcade play paddle.lua --param speed=2 --record best.replay\n"
        "  beamcade play turret --out audio --out window --profile scope-ac\n"
        "  beamcade play asteroids --demo --seconds 10 --out demo.wav --out demo.png\n"
        "  beamcade play --replay best.replay --out best.mp4\n", true },
    [COMMAND_SHOW] = { "FILE|FOLDER|-|blender[:PORT]|audio[:DEVICE]", "Draw a file, text, a live stream or X-Y audio.",
        "FILE is .vec, .svg, .ild, .obj, .gpla, .png, .jpg, .gif, a film such as .mp4, a .lua\n"
        "script, or sound that libsndfile reads. The files of a FOLDER are frames. - is a stream\n"
        "of .vec frames on standard input, and --listen takes them over TCP. blender waits for\n"
        "osci-render's Blender add-on, on port 51677 unless given another.\n",
        "  beamcade show logo.svg --out audio\n"
        "  beamcade show --text 'Hello\\nworld' --out hello.png\n"
        "  beamcade show sketch.png --trace centre\n"
        "  beamcade show teapot.obj --lines outline --view 30,20\n"
        "  beamcade show music.flac --phosphor p7\n"
        "  beamcade show visualiser.lua --music song.flac\n"
        "  ./script | beamcade show - --out etherdream:192.0.2.7 --arm\n"
        "  beamcade show --listen 9000 --out audio\n"
        "  beamcade show ship.obj --seconds 8 --out ship.mp4\n", true },
    [COMMAND_CHECK] = { "FILE|FOLDER|SHOW.ini", "Tell what a rig would make of a drawing or a show.",
        "The exit status is 1 if the piece would flicker, be cut, be dark or still, or lack\n"
        "something that the file holds. A show is judged by item and output, with no device.\n",
        "  beamcade check logo.svg --profile laser\n"
        "  beamcade check title.ild --profile laser-20k --json\n"
        "  beamcade check wall.ini --output left\n", false },
    [COMMAND_RUN] = { "SHOW.ini", "Run, rehearse or export a show.",
        "Saving the show file reloads it. In the window, F10 pauses, comma and full stop step,\n"
        "and Page Up and Page Down change the item. --out replaces the show's sinks. Each output\n"
        "keeps its rig, region and limits in a window, a PNG file or a video. For other sinks,\n"
        "choose one output with --output.\n",
        "  beamcade run gallery.ini --arm --osc 9000\n"
        "  beamcade run harbour.ini --out window --seek 0:12\n"
        "  beamcade run harbour.ini --out harbour.mp4\n"
        "  beamcade run harbour.ini --output left --out left.ild --fps 30\n", true },
    [COMMAND_CALIBRATE] = { "", "Measure and adjust a rig, and save it as a profile.",
        "A guide leads through the steps, one of which measures the rig from a photograph.\n"
        "Arrows adjust, Enter goes on, Backspace goes back; the last step saves.\n"
        "The profile remembers a sound card that --out names, for plain --out audio.\n"
        "--pattern and --photo do the measuring alone, with no window or keys.\n",
        "  beamcade calibrate --out audio:USB\n"
        "  beamcade calibrate --out helios --save hall\n"
        "  beamcade calibrate --pattern --profile hall --out helios --arm\n"
        "  beamcade calibrate --photo wall.jpg --save hall --overlay fit.png\n"
        "  beamcade calibrate --loopback --out audio:USB --in audio:USB --save dongle\n", true },
    [COMMAND_DEVICES] = { "", "List sound cards, sound servers' outputs and laser DACs.",
        "Each line starts with the value that selects the device with --out or --sound.\n",
        "  beamcade devices\n"
        "  beamcade devices --scan\n"
        "  beamcade devices --scan 192.0.2.7\n", false },
    [COMMAND_PROFILES] = { "[NAME|FILE]", "List the profiles, or print all of one's keys.", "",
        "  beamcade profiles\n"
        "  beamcade profiles laser > hall.ini\n", false },
    [COMMAND_STOP] = { "", "Darken every laser, and latch the emergency stop.",
        "Every laser that this user runs goes dark, and stays dark through restarts.\n"
        "The exit status is 1 if one does not confirm that within 2 s.\n",
        "  beamcade stop\n", false },
    [COMMAND_CLEAR_STOP] = { "", "Clear the emergency stop.",
        "Lasers stay disarmed. The stop stays while a DAC's switch is pressed.\n"
        "--out names a DAC that was stopped while no beamcade was using it.\n",
        "  beamcade clear-stop\n"
        "  beamcade clear-stop --out etherdream:192.0.2.7\n", false },
};
// clang-format on

void help_print(FILE *out, command_t command)
{
    const page_t *page = &PAGES[command];
    fprintf(out, "Usage: beamcade %s%s%s%s[OPTIONS]\n\n%s\n%s", command_name(command),
            command ? " " : "", page->operands, *page->operands ? " " : "", page->summary,
            page->details);
    if (command == COMMAND_MENU) {
        fputs("\nCommands:\n", out);
        for (int other = COMMAND_PLAY; other < COMMAND_COUNT; other++) {
            fprintf(out, "  %-12s%s\n", command_name((command_t)other), PAGES[other].summary);
        }
    }
    fputs("\nOptions:\n", out);
    options_print(out, command);
    if (page->draws) {
        const problem_t words = sink_kinds_list_words(), endings = sink_kinds_list_endings();
        fprintf(out, "\nSinks:\n  %s,\n  or a file: %s\n", words.text, endings.text);
    }
    fprintf(out, "\nExamples:\n%s", page->examples);
}
