# Installing and packaging. The top Makefile includes this.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
UDEV_RULES ?= $(PREFIX)/lib/udev/rules.d
.PHONY: install install-staged uninstall dist deb portable

SHARE = $(DESTDIR)$(PREFIX)/share
LIB = $(DESTDIR)$(LIBDIR)
# beamcade-mame looks for it here.
MAME_PLUGIN = $(SHARE)/beamcade/mame/beamcade
MANUAL := README.md LICENSE docs hardware examples games

# $(call put,MODE,FILE,TARGET). BSD's install has no -D.
put = mkdir -p "$$(dirname "$3")" && install -m $1 $2 "$3"

# The helper programs go in LIBDIR/beamcade. With a relative way there, the tree can be moved.
HELPERS_FROM_BINDIR = $(patsubst $(PREFIX)/%,../%,$(LIBDIR))/beamcade

# Links in a temporary folder, so that `sudo make install` after `make` leaves nothing in build/.
install:
	+stage=$$(mktemp -d) && trap 'rm -rf "$$stage"' EXIT && \
	$(BUILD) staged STAGE="$$stage" PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' INCLUDEDIR='$(INCLUDEDIR)' \
	    HELPERS_FROM_BINDIR='$(HELPERS_FROM_BINDIR)' && \
	$(MAKE) --no-print-directory install-staged STAGE="$$stage"

install-staged:
	$(call put,755,$(STAGE)/beamcade,$(DESTDIR)$(PREFIX)/bin/beamcade)
	$(call put,755,$(STAGE)/idn-watchdog,$(LIB)/beamcade/idn-watchdog)
	$(call put,755,$(STAGE)/beamcade-lua,$(LIB)/beamcade/beamcade-lua)
ifneq ($(wildcard $(STAGE)/beamcade-svg),)
	$(call put,755,$(STAGE)/beamcade-svg,$(LIB)/beamcade/beamcade-svg)
endif
ifneq ($(wildcard $(STAGE)/beamcade-text),)
	$(call put,755,$(STAGE)/beamcade-text,$(LIB)/beamcade/beamcade-text)
endif
	$(call put,755,mame/beamcade-mame,$(DESTDIR)$(PREFIX)/bin/beamcade-mame)
	mkdir -p "$(MAME_PLUGIN)"
	install -m 644 mame/beamcade/* "$(MAME_PLUGIN)"
ifneq ($(shell uname),Darwin)
	$(call put,644,$(STAGE)/libbeamcade.a,$(LIB)/libbeamcade.a)
	$(call put,644,$(STAGE)/libbeamcade.so.0,$(LIB)/libbeamcade.so.$(VERSION))
	ln -sf libbeamcade.so.$(VERSION) "$(LIB)/libbeamcade.so.0"
	ln -sf libbeamcade.so.0 "$(LIB)/libbeamcade.so"
	$(call put,644,$(STAGE)/beamcade.pc,$(LIB)/pkgconfig/beamcade.pc)
	$(call put,644,engine/beamcade.h,$(DESTDIR)$(INCLUDEDIR)/beamcade.h)
endif
	$(call put,644,packaging/beamcade.6,$(SHARE)/man/man6/beamcade.6)
	$(call put,644,packaging/beamcade.bash,$(SHARE)/bash-completion/completions/beamcade)
	$(call put,644,packaging/beamcade.desktop,$(SHARE)/applications/beamcade.desktop)
	$(call put,644,packaging/beamcade.svg,$(SHARE)/icons/hicolor/scalable/apps/beamcade.svg)
	$(call put,644,hardware/60-beamcade-helios.rules,$(DESTDIR)$(UDEV_RULES)/60-beamcade-helios.rules)
	mkdir -p "$(SHARE)/doc/beamcade"
	cp -R $(MANUAL) "$(SHARE)/doc/beamcade"
	chmod -R u=rwX,go=rX "$(SHARE)/doc/beamcade"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/beamcade" "$(SHARE)/man/man6/beamcade.6" \
	    "$(SHARE)/bash-completion/completions/beamcade" "$(SHARE)/applications/beamcade.desktop" \
	    "$(SHARE)/icons/hicolor/scalable/apps/beamcade.svg" \
	    "$(DESTDIR)$(UDEV_RULES)/60-beamcade-helios.rules" \
	    "$(LIB)/libbeamcade.a" "$(LIB)/libbeamcade.so" "$(LIB)/libbeamcade.so.0" \
	    "$(LIB)/libbeamcade.so.$(VERSION)" "$(LIB)/pkgconfig/beamcade.pc" \
	    "$(DESTDIR)$(INCLUDEDIR)/beamcade.h"
	rm -f "$(LIB)/beamcade/idn-watchdog" "$(LIB)/beamcade/beamcade-lua" "$(LIB)/beamcade/beamcade-svg" \
	    "$(LIB)/beamcade/beamcade-text"
	[ ! -d "$(LIB)/beamcade" ] || rmdir "$(LIB)/beamcade"
	rm -f "$(DESTDIR)$(PREFIX)/bin/beamcade-mame"
	rm -rf "$(SHARE)/doc/beamcade" "$(SHARE)/beamcade/mame"
	[ ! -d "$(SHARE)/beamcade" ] || rmdir "$(SHARE)/beamcade"

# Not `git archive`, so that it also works from a tarball.
RELEASE := beamcade-$(VERSION)
dist:
	rm -rf build/$(RELEASE) && mkdir -p build/$(RELEASE)
	cp -R $(FOLDERS) $(MANUAL) Makefile make mame packaging tests .ci .clang-format .clang-tidy .gitignore build/$(RELEASE)
	tar -C build -czf build/$(RELEASE).tar.gz $(RELEASE)
	rm -rf build/$(RELEASE)

deb:
	rm -rf build/deb
	umask 022 && $(MAKE) --no-print-directory install DESTDIR=build/deb/root PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	sh make/deb.sh $(VERSION)

portable:
	+@$(BUILD) OUT=build/clang CC=clang CFLAGS='-O2 -Werror' product
	+@$(BUILD) OUT=build/bare WITHOUT='rsvg pango lo usb jpeg json pulse' CFLAGS='-O0 -Werror' product
	+@sh make/portable.sh
