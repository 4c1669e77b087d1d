#!/usr/bin/env bash
# Runs the given test programs side by side. Each has a session, a home folder and a time limit of
# its own. Its output goes to PROGRAM.log, and is printed at the end if it failed.
#   TEST_JOBS     how many run at once
#   TEST_SECONDS  the time limit of each
set -u
jobs=${TEST_JOBS:-$((3 * $(getconf _NPROCESSORS_ONLN)))}
limit_s=${TEST_SECONDS:-240}

# These spend most of their time waiting for a device or a process. They start first, and the
# others make way for them.
real_time='/e2e/|/output/laser/|_threads\.run$'

# The session holds all that the test has started, even in other process groups.
clean_up() {
    pkill -KILL -s "$session"
    rm -rf "$home"
}

run_one() {
    local test=$1 niceness=10 status verdict=ok
    [[ $test =~ $real_time ]] && niceness=0
    # Not under TMPDIR, since the path of a socket has to be short.
    home=$(mktemp -d /tmp/beamcade-test-XXXXXX) || return
    env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_STATE_HOME -u XDG_CACHE_HOME \
        -u DISPLAY -u WAYLAND_DISPLAY HOME="$home" TMPDIR="$home" XDG_RUNTIME_DIR="$home" \
        TEST_FOLDER="$home" TEST_STOP_FOLDER="$home/stop" \
        setsid nice -n $niceness timeout -k 5 "$limit_s" "$test" </dev/null >"$test.log" 2>&1 &
    session=$!
    trap clean_up EXIT
    TIMEFORMAT='%1R s, %1U s user, %1S s system'
    { time wait "$session" 2>/dev/null; } 2>"$home/time"
    status=$?
    if ((status == 0)); then
        touch "$test.passed"
    elif ((SECONDS >= limit_s)); then
        verdict=TIMEOUT
        echo "Ended at its time limit of $limit_s s." >>"$test.log"
    else
        verdict=FAILED
        echo "Ended with exit status $status." >>"$test.log"
    fi
    printf '%-7s %s (%s)\n' $verdict "$test" "$(<"$home/time")"
}

if [[ ${1:-} == --one ]]; then
    run_one "$2"
    exit 0
fi
if (($# == 0)); then
    echo 'No test matches.' >&2
    exit 1
fi

rm -f "${@/%/.passed}" "${@/%/.log}"
{
    printf '%s\n' "$@" | grep -E "$real_time"
    printf '%s\n' "$@" | grep -Ev "$real_time"
} | xargs -n 1 -P "$jobs" bash "$0" --one

failed=()
for test in "$@"; do
    if [[ ! -e $test.passed ]]; then
        failed+=("$test")
        printf '\n======== %s\n' "$test"
        cat "$test.log"
    fi
done
if ((${#failed[@]} > 0)); then
    echo
    printf 'FAILED: %s\n' "${failed[@]}" >&2
    exit 1
fi
cases=$(cat "${@/%/.log}" | grep -c '^\[       OK \]')
echo "All $# test programs passed, with $cases tests, in $SECONDS s."
