#!/usr/bin/env bash
# Runs clang-tidy on the files that standard input names. Usage: tidy.sh FOLDER COMPILER-FLAG...
# In FOLDER, NAME.d lists the headers of NAME.c for make, and NAME.ok says that it has passed.
set -u
read -r -a files
((${#files[@]} > 0)) || exit 0
folder=$1
shift
database=$(mktemp -d) || exit
trap 'rm -rf "$database"' EXIT

# These let clang-tidy's allocator ask the system for memory less often, which saves a sixth of its time.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:glibc.malloc.tcache_count=4096

write_database() {
    local file stem flags separator='['
    printf -v flags '"%s", ' "${@//\"/\\\"}"
    for file in "${files[@]}"; do
        stem=$folder/${file%.c}
        [[ -d ${stem%/*} ]] || mkdir -p "${stem%/*}"
        echo "$separator{\"directory\": \"$PWD\", \"file\": \"$file\", \"arguments\": [\"cc\", $flags"
        echo "\"-Wp,-dependency-file,$stem.d,-MT,$stem.ok,-MP\", \"$file\"]}"
        separator=,
    done
    echo ']'
}

# Usage: check CHECKS-TO-ADD FILE...
check() {
    local log file
    if ! log=$(clang-tidy --quiet -p "$database" --checks="$1" "${@:2}" 2>&1); then
        echo "$log"
        return 1
    fi
    for file in "${@:2}"; do
        : >"$folder/${file%.c}.ok"
    done
}

# Starting clang-tidy takes an eighth of the time, so each run gets several files. Its checks of
# va_list work only on the first file of a run, so a file that has one goes alone.
list_runs() {
    grep -l va_list "${files[@]}" | sed 's/^/"" /'
    grep -L va_list "${files[@]}" | xargs -r -n 10 echo '-clang-analyzer-valist.*'
}

write_database "$@" >"$database/compile_commands.json"
export -f check
export folder database
list_runs | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'check "$@"' check
