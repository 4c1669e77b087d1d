# These also call parts of beamcade-svg directly.
SVG_TESTS := $(foreach name,svg svg_flip_book svg_omissions,$(OUT)/asan/tests/input/test_$(name).run)
$(SVG_TESTS): $(SVG_SOURCES:%.c=$(OUT)/asan/%.o)
$(SVG_TESTS) $(OUT)/asan/tests/input/test_svg_inserts.run: TEST_LIBS += $(SVG_LIBS)
