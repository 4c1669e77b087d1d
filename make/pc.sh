#!/bin/sh
# Prints beamcade.pc. Usage: pc.sh PREFIX LIBDIR INCLUDEDIR VERSION LIBRARIES
# With Requires.private, a static link would need everything that SDL itself was built with.
set -eu
prefix=$1

below_prefix() {
    case $1 in
    "$prefix"/*) echo "\${prefix}${1#"$prefix"}" ;;
    *) echo "$1" ;;
    esac
}

cat <<END
prefix=$prefix
libdir=$(below_prefix "$2")
includedir=$(below_prefix "$3")

Name: beamcade
Description: Draws lines on an oscilloscope, a laser, an emulated tube or into files
Version: $4
Cflags: -I\${includedir}
Libs: -L\${libdir} -lbeamcade
Libs.private: $5
END
