$(OUT)/fuzz/tests/fuzz/fuzz_svg.run: $(SVG_SOURCES:%.c=$(OUT)/fuzz/%.o)
$(OUT)/fuzz/tests/fuzz/fuzz_svg.run: TEST_LIBS += $(SVG_LIBS)
