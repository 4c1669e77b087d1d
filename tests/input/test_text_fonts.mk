# This also calls a part of beamcade-text directly.
$(OUT)/asan/tests/input/test_text_fonts.run: $(filter %/merge.o,$(TEXT_SOURCES:%.c=$(OUT)/asan/%.o))
$(OUT)/asan/tests/input/test_text_fonts.run: TEST_LIBS += $(TEXT_LIBS)
