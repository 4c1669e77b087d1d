# Compiles, tests and checks. The top Makefile calls this.
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
CFLAGS ?= -O3
OUT ?= build
FUZZ_SECONDS ?= 60
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: binary product staged always test bench fuzz lint format

REQUIRED := sdl2 portaudio-2.0 sndfile libpng zlib samplerate lua5.4
ifneq ($(shell $(PKG_CONFIG) --exists $(REQUIRED) 2>/dev/null && echo found),found)
$(error pkg-config does not find all of $(REQUIRED). Run `make setup` first)
endif
optional = $(if $(filter $1,$(WITHOUT)),,$(shell $(PKG_CONFIG) --exists $2 && echo $2))
RSVG := $(call optional,rsvg,librsvg-2.0 gio-2.0 expat)
PANGO := $(call optional,pango,pangocairo pangofc fontconfig)
LIBLO := $(call optional,lo,liblo)
LIBUSB := $(call optional,usb,libusb-1.0)
JPEG := $(call optional,jpeg,libturbojpeg libexif)
GIF := $(call optional,gif,libgif)
JSON := $(call optional,json,jansson)
PULSE := $(call optional,pulse,libpulse)
# Only the helper program that runs scripts is linked with Lua.
PACKAGES := $(filter-out lua5.4,$(REQUIRED)) $(LIBLO) $(LIBUSB) $(JPEG) $(GIF) $(JSON) $(PULSE)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2
# Fused multiply-add would make a replay depend on the compiler and the processor.
COMMON := -std=c11 -ffp-contract=off -fno-math-errno -pthread $(WARNINGS) -I. $(CPPFLAGS) \
    -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 \
    -DBEAMCADE_VERSION=\"$(VERSION)\" \
    $(if $(RSVG),-DHAVE_RSVG) $(if $(PANGO),-DHAVE_PANGO) \
    $(if $(LIBLO),-DHAVE_LIBLO) $(if $(LIBUSB),-DHAVE_LIBUSB) \
    $(if $(JPEG),-DHAVE_JPEG) $(if $(GIF),-DHAVE_GIF) $(if $(JSON),-DHAVE_JSON) $(if $(PULSE),-DHAVE_PULSE) \
    $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) $(RSVG) $(PANGO) lua5.4))
# One set of objects serves the program and both libraries.
SHAREABLE := -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections
LDLIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -pthread -ldl -lresolv -lm
LUA_LIBS := $(shell $(PKG_CONFIG) --libs lua5.4 zlib libpng $(JPEG) $(GIF) $(JSON)) -pthread -lresolv -lm
SVG_LIBS := $(if $(RSVG),$(shell $(PKG_CONFIG) --libs $(RSVG) libpng $(JPEG) $(GIF)))
TEXT_LIBS := $(if $(PANGO),$(shell $(PKG_CONFIG) --libs $(PANGO)))
TEST_LIBS := $(shell $(PKG_CONFIG) --libs cmocka 2>/dev/null)

below = $(sort $(shell find $1 -name '$2' 2>/dev/null))
chosen = $(if $(ONLY),$(foreach path,$1,$(if $(findstring $(ONLY),$(path)),$(path))),$1)
SVG_SOURCES := $(if $(RSVG),$(filter-out %_main.c,$(call below,input/svg/helper,*.c)))
TEXT_SOURCES := $(if $(PANGO),$(filter-out %_main.c,$(call below,input/text/helper,*.c)))
LUA_SOURCES := $(call below,input/script/helper,*.c)
SOURCES := $(filter-out app/main.c %_main.c input/svg/helper/% input/script/helper/% input/text/helper/%, \
    $(call below,$(FOLDERS),*.c)) $(OUT)/shipped_profiles.c $(OUT)/built_in_files.c
LIBRARY_SOURCES := $(filter-out app/%,$(SOURCES))
HELPERS := idn-watchdog beamcade-lua $(if $(RSVG),beamcade-svg) $(if $(PANGO),beamcade-text)
SUPPORT := $(call below,tests/support,*.c)
TESTS := $(call chosen,$(call below,tests,test_*.c))
BENCHES := $(call chosen,$(call below,tests/bench,bench_*.c))
FUZZERS := $(call chosen,$(call below,tests/fuzz,fuzz_*.c))
FILES ?= $(filter-out $(if $(RSVG),,input/svg/helper/%) $(if $(PANGO),,input/text/helper/%), \
    $(call below,$(FOLDERS) tests examples,*.[ch]))

# Objects are rebuilt when the compiler, its flags or the set of optional libraries change.
SETTINGS := $(CC) $(CFLAGS) $(SHAREABLE) $(COMMON)
$(shell mkdir -p $(OUT); echo '$(SETTINGS)' | cmp -s - $(OUT)/settings || echo '$(SETTINGS)' >$(OUT)/settings)

$(OUT)/shipped_profiles.c: make/embed.sh $(wildcard hardware/profiles/*.ini)
	@sh $< engine/profile/shipped.h 'shipped_profile_t SHIPPED_PROFILES' hardware/profiles .ini \
	    $(filter %.ini,$^) >$@
# The folders change when a file is removed.
$(OUT)/built_in_files.c: make/embed.sh $(wildcard games/*) $(call below,games,*.lua)
	@sh $< input/script/built_in.h 'built_in_file_t BUILT_IN_FILES' games '' $(filter %.lua,$^) >$@

include make/link.mk

# $(call flavour,NAME,COMPILER AND FLAGS,FOLDER): one way of compiling everything, into $(OUT)/NAME.
# Its programs and libraries are linked in FOLDER.
define flavour
COMPILER_$1 := $2
$(OUT)/$1/%.o: %.c $(OUT)/settings
	$$(info cc $1 $$<)
	@[ -d $$(@D) ] || mkdir -p $$(@D); exec $2 $$(COMMON) $$(if $$(filter tests/%,$$<),-DTEST_BINARY=\"$3/beamcade\") -MMD -MP -c $$< -o $$@
$(OUT)/$1/libinternal.a: $(SOURCES:%.c=$(OUT)/$1/%.o)
	@rm -f $$@ && $$(AR) qcs $$@ $$^
$(OUT)/$1/libsupport.a: $(SUPPORT:%.c=$(OUT)/$1/%.o)
	@rm -f $$@ && $$(AR) qcs $$@ $$^
$(OUT)/$1/tests/%.run: $(OUT)/$1/tests/%.o $3/link/program_folders.o $(OUT)/$1/libsupport.a \
        $(OUT)/$1/libinternal.a | $(HELPERS:%=$3/%)
	@$2 $$(LDFLAGS) $$(filter %.o,$$^) $$(filter %.a,$$^) $$(TEST_LDFLAGS) $$(TEST_LIBS) $$(LDLIBS) -o $$@
$(call link_rules,$1,$3,$(abspath $3),.)
endef

SANITIZE := -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all
$(eval $(call flavour,release,$(CC) $(CFLAGS) $(SHAREABLE),$(OUT)))
# Quick to compile: lint's check of warnings, and what the test of `make install` installs.
$(eval $(call flavour,strict,$(CC) -O1 -Werror $(SHAREABLE),$(OUT)/strict))
$(eval $(call flavour,asan,$(CC) $(SANITIZE) -fsanitize=address -fsanitize=undefined -fsanitize=float-cast-overflow,$(OUT)/asan))
$(eval $(call flavour,tsan,$(CC) $(SANITIZE) -fsanitize=thread,$(OUT)/tsan))
$(eval $(call flavour,fuzz,clang -O1 $(SANITIZE) -fsanitize=address -fsanitize=undefined -fsanitize=fuzzer-no-link,$(OUT)/fuzz))
$(OUT)/fuzz/tests/%.run: TEST_LDFLAGS := -fsanitize=fuzzer

$(eval $(call helper_rules,release,$(OUT)))
$(foreach name,strict asan fuzz,$(eval $(call helper_rules,$(name),$(OUT)/$(name))))
# The helpers start no threads of their own, so TSan would find nothing in them.
$(HELPERS:%=$(OUT)/tsan/%): $(OUT)/tsan/%: $(OUT)/asan/%
	@mkdir -p $(@D) && ln -f $< $@

binary: $(OUT)/beamcade
product: $(call products,$(OUT))

# `make install` links afresh in a folder of its own, for the place that the files are going to.
ifdef STAGE
FLAVOUR ?= release
$(eval $(call link_rules,$(FLAVOUR),$(STAGE),$(LIBDIR)/beamcade,$(HELPERS_FROM_BINDIR)))
$(eval $(call helper_rules,$(FLAVOUR),$(STAGE)))
$(STAGE)/beamcade.pc: PC_PLACES = '$(PREFIX)' '$(LIBDIR)' '$(INCLUDEDIR)'
staged: $(call products,$(STAGE))
endif

include make/check.mk
-include $(call below,$(addprefix $(OUT)/,release strict asan tsan fuzz lint),*.d)
