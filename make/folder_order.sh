#!/bin/sh
# Checks that includes follow the order of the folders, and that no headers or subfolders include
# each other in a circle. An argument names another tree to check.
set -eu
cd "${1:-$(dirname "$0")/..}"

# A folder may include itself, and the paths that start as one of these does.
allowed() {
    case $1 in
    base) echo '' ;;
    vector) echo 'base/array.h base/report.h' ;;
    core) echo 'base/array.h vector/display_list.h vector/font.h vector/geometry.h vector/colour.h' ;;
    input | output) echo 'base/ vector/' ;;
    engine) echo 'base/ vector/ core/ input/ output/' ;;
    app) echo 'base/ vector/ core/ input/ output/ engine/' ;;
    esac
}

# The system headers that a folder may use; the others may use any.
pure='assert ctype float inttypes limits math stdarg stdbool stddef stdint stdio stdlib string'
system() {
    case $1 in
    vector | core) echo "$pure" ;;
    engine) echo "$pure complex errno stdatomic strings time lo/lo zlib" ;;
    esac
}

folders='base vector core input output engine app'
includes() {
    grep -rnE --include='*.[ch]' '^[[:space:]]*#[[:space:]]*include' "$@" |
        sed -E 's/^([^:]*):([0-9]*):[^<"]*([<"])([^>"]*).*/\1 \2 \3 \4/'
}

failed=
for folder in $folders; do
    includes "$folder" | awk -v folder="$folder" -v folders="$folders" \
        -v allowed="$folder/ $(allowed "$folder")" -v system_headers="$(system "$folder")" '
        function starts_as_one_of(path, list,    n, i, words) {
            n = split(list, words, " ")
            for (i = 1; i <= n; i++) if (index(path, words[i]) == 1) return 1
            return 0
        }
        BEGIN { gsub(/( |$)/, "/ ", folders); gsub(/( |$)/, ".h ", system_headers) }
        {
            if ($3 == "\"" || starts_as_one_of($4, folders) || $4 ~ /\.\./) {
                fine = starts_as_one_of($4, allowed) && $4 !~ /\.\./
            } else {
                fine = system_headers == ".h " || starts_as_one_of($4, system_headers)
            }
            if (!fine) { print $1 ":" $2 ": " folder "/ may not include " $4; bad = 1 }
        }
        END { exit bad }' >&2 || failed=yes
done

# tsort fails on a circle, and names its members. Files at the top of a folder are what its
# subfolders share and what joins them, so only subfolders are compared with each other.
includes $folders | awk '$3 == "\"" {
    print $1, $4
    if (split($1, from, "/") > 2 && split($4, to, "/") > 2) print from[1] "/" from[2], to[1] "/" to[2]
}' | tsort >/dev/null || failed=yes

[ -z "$failed" ]
