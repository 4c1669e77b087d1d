#!/bin/sh
# Opens the menu, or with no display renders a demo into files.
set -eu
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${SDL_VIDEODRIVER:-}" ] || [ "$(uname)" = Darwin ]; then
    exec build/beamcade
fi
build/beamcade play asteroids --demo --seconds 10 --out build/demo.wav --out build/demo.png
echo 'There is no display, so a demo was rendered instead:'
echo '  build/demo.png   the picture on an oscilloscope'
echo '  build/demo.wav   its X-Y signal, which is loud and not meant for speakers'
