#!/bin/sh
# Prints the given profiles as a C table, so that they work wherever the binary is.
set -eu
echo '#include "engine/profile/shipped.h"'
echo 'const shipped_profile_t SHIPPED_PROFILES[] = {'
for file in $(printf '%s\n' "$@" | sed 's/\.ini$//' | LC_ALL=C sort); do
    echo "    { \"$(basename "$file")\","
    sed 's/[\\"]/\\&/g; s/.*/      "&\\n"/' "$file.ini"
    echo '    },'
done
echo '    { 0, 0 },'
echo '};'
