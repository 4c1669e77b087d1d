#!/bin/sh
# Runs the given test programs one after another, since several of them play in real time.
failed=
for test in "$@"; do
    echo "== $test"
    began=$(date +%s)
    "$test" || failed="$failed $test"
    echo "== $(($(date +%s) - began)) s"
done
if [ $# -eq 0 ]; then
    echo "No test matches." >&2
    exit 1
fi
if [ -n "$failed" ]; then
    printf 'FAILED: %s\n' $failed >&2
    exit 1
fi
echo "All $# test programs passed."
