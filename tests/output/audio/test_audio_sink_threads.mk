%/test_audio_sink_threads.run: TEST_LDFLAGS := -Wl,--wrap=fopen64
