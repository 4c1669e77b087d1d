#!/bin/sh
# Builds the tests of the games and the planner for ARM64, and runs them under qemu-user.
# The top Makefile sets FOLDERS and VERSION.
set -eu
out=build/arm64
cc="aarch64-linux-gnu-gcc -std=c11 -O2 -ffp-contract=off -fno-math-errno -D_XOPEN_SOURCE=700
    -D_DEFAULT_SOURCE -DTEST_BINARY=\"\" -DBEAMCADE_VERSION=\"$VERSION\" -I. -idirafter /usr/include
    -ffunction-sections -fdata-sections"
rm -rf $out && mkdir -p $out
sh make/embed.sh engine/profile/shipped.h 'shipped_profile_t SHIPPED_PROFILES' hardware/profiles .ini \
    hardware/profiles/*.ini >$out/shipped_profiles.c

# Everything goes into one archive, from which each test takes what it reaches. Left out are the
# files whose libraries have no headers for ARM64 here, such as SDL's.
for source in $(find $FOLDERS tests/support -name '*.c' ! -name '*main.c') $out/shipped_profiles.c; do
    if $cc -M "$source" >/dev/null 2>&1; then
        echo "$source -o $out/$(echo "${source%.c}" | tr / _).o"
    fi
done | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" $cc -c
aarch64-linux-gnu-ar qcs $out/all.a $out/*.o

for test in $(find tests/core tests/vector -name 'test_*.c' | sort); do
    program=$out/$(basename "$test" .c)
    $cc "$test" $out/all.a -Wl,--gc-sections -lcmocka -lm -pthread -o "$program"
    echo "== ARM64 $test"
    qemu-aarch64 "$program"
done
