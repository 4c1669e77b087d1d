# Compiles, tests and checks. The top Makefile calls this.
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O3
OUT ?= build
FUZZ_SECONDS ?= 60
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: binary test bench fuzz lint format

REQUIRED := sdl2 portaudio-2.0 sndfile libpng zlib samplerate
ifneq ($(shell $(PKG_CONFIG) --exists $(REQUIRED) 2>/dev/null && echo found),found)
$(error pkg-config does not find all of $(REQUIRED). Run `make setup` first)
endif
optional = $(if $(filter $1,$(WITHOUT)),,$(shell $(PKG_CONFIG) --exists $2 && echo $2))
RSVG := $(call optional,rsvg,librsvg-2.0 gio-2.0 expat)
LIBLO := $(call optional,lo,liblo)
LIBUSB := $(call optional,usb,libusb-1.0)
PACKAGES := $(REQUIRED) $(RSVG) $(LIBLO) $(LIBUSB)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2
# Fused multiply-add would make a replay depend on the compiler and the processor.
COMMON := -std=c11 -ffp-contract=off -fno-math-errno -pthread $(WARNINGS) -I. $(CPPFLAGS) \
    -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 \
    -DBEAMCADE_VERSION=\"$(VERSION)\" \
    $(if $(RSVG),-DHAVE_RSVG) $(if $(LIBLO),-DHAVE_LIBLO) $(if $(LIBUSB),-DHAVE_LIBUSB) \
    $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
LDLIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -pthread -ldl -lm
TEST_LIBS := $(shell $(PKG_CONFIG) --libs cmocka 2>/dev/null)

below = $(sort $(shell find $1 -name '$2' 2>/dev/null))
chosen = $(if $(ONLY),$(foreach path,$1,$(if $(findstring $(ONLY),$(path)),$(path))),$1)
SOURCES := $(filter-out app/main.c,$(call below,$(FOLDERS),*.c))
SUPPORT := $(call below,tests/support,*.c)
TESTS := $(call chosen,$(call below,tests,test_*.c))
BENCHES := $(call chosen,$(call below,tests/bench,bench_*.c))
FUZZERS := $(call chosen,$(call below,tests/fuzz,fuzz_*.c))
FILES ?= $(call below,$(FOLDERS) tests,*.[ch])

# Objects are rebuilt when the compiler, its flags or the set of optional libraries change.
SETTINGS := $(CC) $(CFLAGS) $(COMMON)
$(shell mkdir -p $(OUT); echo '$(SETTINGS)' | cmp -s - $(OUT)/settings || echo '$(SETTINGS)' >$(OUT)/settings)

$(OUT)/shipped_profiles.c: make/embed.sh $(wildcard hardware/profiles/*.ini)
	@sh $^ >$@

# $(call flavour,NAME,COMPILER AND FLAGS,BINARY): one way of building everything, in its own folder.
define flavour
$(OUT)/$1/%.o: %.c $(OUT)/settings
	@mkdir -p $$(@D)
	@echo "cc $1 $$<"
	@$2 $$(COMMON) $$(if $$(filter tests/%,$$<),-DTEST_BINARY=\"$3\") -MMD -MP -c $$< -o $$@
$(OUT)/$1/libbeamcade.a: $(SOURCES:%.c=$(OUT)/$1/%.o) $(OUT)/$1/$(OUT)/shipped_profiles.o
	@rm -f $$@ && $$(AR) qcs $$@ $$^
$(OUT)/$1/libsupport.a: $(SUPPORT:%.c=$(OUT)/$1/%.o)
	@rm -f $$@ && $$(AR) qcs $$@ $$^
$3: $(OUT)/$1/app/main.o $(OUT)/$1/libbeamcade.a
	@$2 $$(LDFLAGS) $$^ $$(LDLIBS) -o $$@
$(OUT)/$1/tests/%.run: $(OUT)/$1/tests/%.o $(OUT)/$1/libsupport.a $(OUT)/$1/libbeamcade.a
	@$2 $$(LDFLAGS) $$(filter %.o,$$^) $$(filter %.a,$$^) $$(TEST_LDFLAGS) $$(TEST_LIBS) $$(LDLIBS) -o $$@
endef
SANITIZE := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all
$(eval $(call flavour,release,$(CC) $(CFLAGS),$(OUT)/beamcade))
$(eval $(call flavour,asan,$(CC) $(SANITIZE) -fsanitize=address -fsanitize=undefined -fsanitize=float-cast-overflow,$(OUT)/asan/beamcade))
$(eval $(call flavour,tsan,$(CC) $(SANITIZE) -fsanitize=thread,$(OUT)/tsan/beamcade))
$(eval $(call flavour,fuzz,clang $(SANITIZE) -fsanitize=address -fsanitize=undefined -fsanitize=fuzzer-no-link,$(OUT)/fuzz/beamcade))
$(OUT)/fuzz/tests/%.run: TEST_LDFLAGS := -fsanitize=fuzzer

binary: $(OUT)/beamcade

include make/check.mk
-include $(call below,$(addprefix $(OUT)/,release asan tsan fuzz lint),*.d)
