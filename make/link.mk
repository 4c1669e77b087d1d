# Links the programs and the libraries. build.mk includes this.

# The libraries need an ELF linker.
LIBRARIES := $(if $(filter Darwin,$(shell uname)),,libbeamcade.a libbeamcade.so beamcade.pc)
products = $(addprefix $1/,beamcade $(HELPERS) $(LIBRARIES))

# Makes standard input the target, but leaves the target's date alone if it is the same.
update = { mkdir -p $(@D) && cat >$@.new && if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi; }

# $(call helper_folders,RELATIVE,ABSOLUTE): the definitions that base/child.c asks for.
helper_folders = printf 'const char HELPER_FOLDER_%s[] = "%s";\n' RELATIVE '$1' ABSOLUTE '$2' | $(update)

# The prefix, the libraries' folder and the header's. These suit the build tree.
PC_PLACES = '$(CURDIR)' '$(abspath $(@D))' '$(CURDIR)/engine'

# $(call link_rules,FLAVOUR,FOLDER,THE HELPERS' FOLDER,THE WAY THERE FROM THE PROGRAM)
define link_rules
$2/link/program_folders.c: always
	@$$(call helper_folders,$4,$3)
$2/link/library_folders.c: always
	@$$(call helper_folders,beamcade,$3)
$2/link/%_folders.o: $2/link/%_folders.c
	@$$(COMPILER_$1) -c $$< -o $$@

$2/beamcade: $(OUT)/$1/app/main.o $2/link/program_folders.o $(OUT)/$1/libinternal.a | $(HELPERS:%=$2/%)
	@$$(COMPILER_$1) $$(LDFLAGS) $$^ $$(LDLIBS) -o $$@

# Both libraries are this one object: what beamcade.h's functions reach, with all other names local.
$2/link/beamcade.o: $(LIBRARY_SOURCES:%.c=$(OUT)/$1/%.o) $2/link/library_folders.o
	@$$(CC) -r -nostdlib -Wl,--gc-sections,--gc-keep-exported $$^ -o $$@
	@$$(OBJCOPY) --localize-hidden --strip-unneeded --keep-file-symbols $$@
$2/libbeamcade.a: $2/link/beamcade.o | $(HELPERS:%=$2/%)
	@rm -f $$@ && $$(AR) qcs $$@ $$^
# It is never unloaded, since a thread that waits for a stuck device may outlast its engine.
$2/libbeamcade.so.0: $2/link/beamcade.o make/exports.map | $(HELPERS:%=$2/%)
	@$$(COMPILER_$1) $$(LDFLAGS) -shared -Wl,-soname,libbeamcade.so.0,-z,defs,-z,nodelete \
	    -Wl,--version-script=make/exports.map $$< $$(LDLIBS) -o $$@
$2/libbeamcade.so: $2/libbeamcade.so.0
	@ln -sf libbeamcade.so.0 $$@
$2/beamcade.pc: always
	@sh make/pc.sh $$(PC_PLACES) $(VERSION) '$$(LDLIBS)' | $$(update)
endef

# $(call helper_rules,FLAVOUR,FOLDER)
define helper_rules
$2/idn-watchdog: $(OUT)/$1/output/laser/idn_watchdog_main.o $2/link/program_folders.o $(OUT)/$1/libinternal.a
	@$$(COMPILER_$1) $$(LDFLAGS) $$^ -pthread -lm -o $$@
$2/beamcade-lua: $(LUA_SOURCES:%.c=$(OUT)/$1/%.o) $2/link/program_folders.o $(OUT)/$1/libinternal.a
	@$$(COMPILER_$1) $$(LDFLAGS) $$^ $$(LUA_LIBS) -o $$@
$2/beamcade-svg: $(OUT)/$1/input/svg/helper/svg_main.o $(SVG_SOURCES:%.c=$(OUT)/$1/%.o) \
        $2/link/program_folders.o $(OUT)/$1/libinternal.a
	@$$(COMPILER_$1) $$(LDFLAGS) $$^ $$(SVG_LIBS) -pthread -lm -o $$@
$2/beamcade-text: $(OUT)/$1/input/text/helper/text_main.o $(TEXT_SOURCES:%.c=$(OUT)/$1/%.o) \
        $2/link/program_folders.o $(OUT)/$1/libinternal.a
	@$$(COMPILER_$1) $$(LDFLAGS) $$^ $$(TEXT_LIBS) -pthread -lm -o $$@
endef
