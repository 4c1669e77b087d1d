// Any bytes, as a file or as Blender's link, are refused or give frames that are on the screen.
#include "input/gpla_link.h"
#include "tests/fuzz/on_screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bytes_t input = { (const char *)data, size };
    problem_t problem;
    gpla_scene_t scene = { 0 };
    if (gpla_parse(input, &scene, &problem)) {
        for (size_t i = 0; i < scene.animation.count; i++) {
            assert_on_screen(&scene.animation.frames[i]);
        }
    }
    gpla_scene_free(&scene);

    gpla_link_t link = { 0 };
    while (input.size > 0) {
        if (gpla_link_next(&link, &input, "fuzz", &problem) == GPLA_LINK_FRAME) {
            assert_on_screen(&link.frame);
        }
    }
    gpla_link_free(&link);
    return 0;
}
