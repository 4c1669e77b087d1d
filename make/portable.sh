#!/bin/sh
# Builds the tests of the games and the planner for ARM64, and runs them under qemu-user.
set -eu
out=build/arm64
cc="aarch64-linux-gnu-gcc -std=c11 -O2 -ffp-contract=off -fno-math-errno -D_XOPEN_SOURCE=700
    -D_DEFAULT_SOURCE -DTEST_BINARY=\"\" -I. -idirafter /usr/include"
rm -rf $out && mkdir -p $out
sh make/embed.sh hardware/profiles/*.ini >$out/shipped_profiles.c

# What those tests reach, none of which needs SDL or a sound library.
sources="$(find vector core app/profile app/play -name '*.c') $out/shipped_profiles.c
    app/ini_*.c app/paths.c app/user_files.c output/clock.c output/staged_file.c
    output/pipe_stream.c
    $(grep -L 'sndfile\|SDL' input/*.c tests/support/*.c)"
for source in $sources; do
    $cc -c "$source" -o "$out/$(echo "${source%.c}" | tr / _).o"
done
aarch64-linux-gnu-ar qcs $out/all.a $out/*.o
for test in $(find tests/core tests/vector -name 'test_*.c' | sort); do
    program=$out/$(basename "$test" .c)
    $cc "$test" $out/all.a -lcmocka -lm -pthread -o "$program"
    echo "== ARM64 $test"
    qemu-aarch64 "$program"
done
