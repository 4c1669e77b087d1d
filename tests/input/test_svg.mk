# These also call parts of beamcade-svg directly.
SVG_TESTS := $(OUT)/asan/tests/input/test_svg.run $(OUT)/asan/tests/input/test_svg_omissions.run
$(SVG_TESTS): $(SVG_SOURCES:%.c=$(OUT)/asan/%.o)
$(SVG_TESTS): TEST_LIBS += $(SVG_LIBS)
