%/test_game_source.run: TEST_LDFLAGS := -Wl,--wrap=background_source_wrap
