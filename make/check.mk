# Tests, benchmarks, fuzzers and lint. build.mk includes this.

# Every test runs under ASan and UBSan, and those named *_threads.c under TSan as well.
ASAN_TESTS := $(TESTS:%.c=$(OUT)/asan/%.run)
TSAN_TESTS := $(patsubst %.c,$(OUT)/tsan/%.run,$(filter %_threads.c,$(TESTS)))
test: $(ASAN_TESTS) $(TSAN_TESTS) $(if $(findstring /e2e/,$(ASAN_TESTS)),$(OUT)/asan/beamcade) \
      $(if $(findstring /e2e/,$(TSAN_TESTS)),$(OUT)/tsan/beamcade)
	@bash make/test.sh $(ASAN_TESTS) $(TSAN_TESTS)

bench: $(BENCHES:%.c=$(OUT)/release/%.run) $(OUT)/beamcade
	@failed=0; for bench in $(filter %.run,$^); do $$bench || failed=1; done; exit $$failed

fuzz: $(FUZZERS:%.c=$(OUT)/fuzz/%.run)
	@for fuzzer in $^; do \
	    name=$$(basename $$fuzzer .run); seeds=tests/fuzz/seeds/$${name#fuzz_}; \
	    mkdir -p $$fuzzer.corpus && echo "$$name" && \
	    $$fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 \
	        -close_fd_mask=3 -artifact_prefix=$$fuzzer. $$fuzzer.corpus $$seeds || exit 1; \
	done

$(OUT)/lint/%.ok: %.c .clang-tidy $(OUT)/settings
	@mkdir -p $(@D)
	@$(CC) $(COMMON) -DTEST_BINARY=\"\" -O1 -Werror -MMD -MP -MT $@ -MF $(@:.ok=.d) -S $< -o /dev/null
	@clang-tidy --quiet $< -- $(COMMON) -DTEST_BINARY=\"\" >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
lint: $(patsubst %.c,$(OUT)/lint/%.ok,$(filter %.c,$(FILES)))
	@clang-format --dry-run --Werror $(FILES)
	@echo "lint: $(words $(FILES)) files are clean"

format:
	@clang-format -i $(FILES)

# A test that needs more than the usual link says so in a .mk file beside it.
include $(call below,tests,*.mk)
