# Tests, benchmarks, fuzzers and lint. build.mk includes this.

# Every test runs under ASan and UBSan, and those named *_threads.c under TSan as well.
ASAN_TESTS := $(TESTS:%.c=$(OUT)/asan/%.run)
TSAN_TESTS := $(patsubst %.c,$(OUT)/tsan/%.run,$(filter %_threads.c,$(TESTS)))
test: $(ASAN_TESTS) $(TSAN_TESTS) $(OUT)/asan/beamcade $(if $(findstring /e2e/,$(TSAN_TESTS)),$(OUT)/tsan/beamcade)
	@bash make/test.sh $(ASAN_TESTS) $(TSAN_TESTS)

# Optimising takes longer than it saves, except in the code that works on every sample or pixel.
SANITIZED := $(OUT)/asan $(OUT)/tsan
$(foreach folder,vector core input/model output/phosphor input/trace,$(addsuffix /$(folder)/%.o,$(SANITIZED))): COMMON += -O1
$(foreach stem,real_% camera camera_% painter ray_check,$(addsuffix /tests/support/$(stem).o,$(SANITIZED))): COMMON += -O1
$(OUT)/asan/tests/%.o: COMMON += -Werror

# gold takes a quarter of the usual linker's time. Unless constants get a segment of their own, TSan
# shadows them with a file, and crashes in the test that limits the size of files.
GOLD := -fuse-ld=gold -Wl,--rosegment
# The tests start over a thousand of these programs. At a fixed address, the loader need not relocate
# UBSan's megabytes of tables.
QUICK_START := -no-pie -Wl,--as-needed
QUICK_LINKER := $(if $(shell command -v ld.gold),$(GOLD) $(QUICK_START))
$(HELPERS:%=$(OUT)/asan/%): private override LDFLAGS += $(QUICK_LINKER)

# Each of these programs is linked so that its stop folder under /tmp can be moved.
define test_linking
$1/beamcade $(filter $1/%,$(ASAN_TESTS) $(TSAN_TESTS)): | $1/tests/support/private_stop.o
$1/beamcade $(filter $1/%,$(ASAN_TESTS) $(TSAN_TESTS)): private override LDFLAGS += $(QUICK_LINKER) \
    -Wl,--wrap=stop_folder_path $1/tests/support/private_stop.o
endef
$(foreach folder,$(SANITIZED),$(eval $(call test_linking,$(folder))))

bench: $(BENCHES:%.c=$(OUT)/release/%.run) $(OUT)/beamcade
	@failed=0; for bench in $(filter %.run,$^); do $$bench || failed=1; done; exit $$failed

fuzz: $(FUZZERS:%.c=$(OUT)/fuzz/%.run)
	@for fuzzer in $^; do \
	    name=$$(basename $$fuzzer .run); seeds=tests/fuzz/seeds/$${name#fuzz_}; \
	    mkdir -p $$fuzzer.corpus && echo "$$name" && \
	    $$fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 \
	        -close_fd_mask=3 -artifact_prefix=$$fuzzer. $$fuzzer.corpus $$seeds || exit 1; \
	done

# This rule only lists the files that are due. tidy.sh checks them, and writes the .ok and .d files.
$(OUT)/lint/%.ok: %.c .clang-tidy
	$(eval DUE += $<)
LINTED := $(filter %.c,$(FILES))
# Nothing in the first three folders depends on which libraries there are.
$(patsubst %.c,$(OUT)/lint/%.ok,$(filter-out base/% vector/% core/%,$(LINTED))): $(OUT)/settings
$(OUT)/strict/examples/%: COMMON += -Iengine

.PHONY: tidy
tidy: $(LINTED:%.c=$(OUT)/lint/%.ok)
	@echo $(DUE) | bash make/tidy.sh $(OUT)/lint $(COMMON) -Iengine -DTEST_BINARY=\"\"

# The compiler's warnings are errors in these objects, which `make test` needs anyway.
TEST_CODE := $(filter $(SUPPORT) $(call below,tests,test_*.c),$(LINTED))
lint: tidy $(TEST_CODE:%.c=$(OUT)/asan/%.o) \
      $(patsubst %.c,$(OUT)/strict/%.o,$(filter-out $(TEST_CODE),$(LINTED)))
	@echo $(FILES) | xargs -r -n 100 -P "$$(getconf _NPROCESSORS_ONLN)" clang-format --dry-run --Werror
	@sh make/folder_order.sh
	@luacheck --quiet --no-color $(call below,examples games mame tests,*.lua)
	@echo "lint: $(words $(FILES)) files are clean"

format:
	@clang-format -i $(FILES)

# A test that needs more than the usual link says so in a .mk file beside it.
include $(call below,tests,*.mk)
