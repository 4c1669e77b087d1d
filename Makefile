# `make help` lists the targets.
VERSION := 0.1.0
FOLDERS := base vector core input output engine app
CORES := $(shell getconf _NPROCESSORS_ONLN)

# Goals that need the libraries are built by a second make, which starts after `setup` has ended
# and so asks pkg-config only once the packages are there. Without -r, it would spend a second
# on trying its built-in rules on every header.
BUILD = $(MAKE) -r --no-print-directory -f make/build.mk $(if $(findstring -j,$(MAKEFLAGS)),,-j$(CORES))
export VERSION FOLDERS

.NOTPARALLEL:
.PHONY: all help setup run test bench fuzz lint tidy format clean

all:
	+@$(BUILD) product

help:
	@echo 'make setup       install the packages that building and testing need'
	@echo 'make             build the program and the library in build/; WITHOUT="rsvg pango lo usb jpeg gif json pulse" trims them'
	@echo 'make run         open the menu of games'
	@echo 'make test        run the tests under the sanitizers; ONLY=WORD picks them by path'
	@echo 'make bench       measure speed, memory and picture error; ONLY=WORD picks'
	@echo 'make fuzz        fuzz each parser for FUZZ_SECONDS (60); ONLY=WORD picks'
	@echo 'make lint        check format, clang-tidy and warnings; FILES="..." picks'
	@echo 'make tidy        only the clang-tidy part of lint, which compiles nothing'
	@echo 'make format      lay the code out; FILES="..." picks'
	@echo 'make portable    build with clang and without the optional libraries; test for ARM64'
	@echo 'make install     install under PREFIX (/usr/local), LIBDIR and DESTDIR; uninstall undoes it'
	@echo 'make dist, deb   make a source tarball or a Debian package in build/'

setup:
	@sh make/setup.sh $(filter-out setup,$(MAKECMDGOALS))

run: all
	@sh make/run.sh

test bench fuzz lint tidy format:
	+@$(BUILD) $@

clean:
	rm -rf build

-include make/release.mk
