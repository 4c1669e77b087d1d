#!/bin/sh
# Installs what is missing of the packages that the given make goals need. With no goal, it
# installs all that building and testing need.
set -eu

debian='build-essential pkg-config libsdl2-dev portaudio19-dev libsndfile1-dev libpng-dev
    zlib1g-dev libsamplerate0-dev liblua5.4-dev libturbojpeg0-dev libexif-dev libjansson-dev
    librsvg2-dev libexpat1-dev liblo-dev libusb-1.0-0-dev libpulse-dev libasound2-plugins
    libpango1.0-dev fonts-dejavu-core ffmpeg libgif-dev'
brew='pkg-config sdl2 portaudio libsndfile libpng libsamplerate librsvg expat liblo libusb
    jpeg-turbo libexif giflib lua@5.4 jansson pango ffmpeg'
for goal in ${*:-test}; do
    case $goal in
    test | bench)
        debian="$debian libcmocka-dev xvfb xauth xdotool x11-apps pulseaudio pulseaudio-utils jackd
            liblo-tools ngspice procps python3 g++ lua5.4 fonts-droid-fallback"
        brew="$brew cmocka ngspice" ;;
    lint | tidy | format)
        debian="$debian libcmocka-dev clang-format clang-tidy lua-check"
        brew="$brew cmocka llvm luacheck" ;;
    fuzz) debian="$debian libcmocka-dev clang libclang-rt-dev" ;;
    portable)
        debian="$debian libcmocka-dev clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
            libcmocka-dev:arm64" ;;
    deb) debian="$debian dpkg-dev" ;;
    esac
done

if command -v apt-get >/dev/null 2>&1; then
    missing=
    for package in $debian; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || exit 0
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    echo "Installing:$missing"
    case $missing in *:arm64*) $sudo dpkg --add-architecture arm64 ;; esac
    $sudo apt-get update || echo 'Some package lists are out of date; trying those that are here.' >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
elif command -v brew >/dev/null 2>&1; then
    brew install $brew
else
    echo 'This system has neither apt-get nor Homebrew. Install its own versions of these Debian packages:'
    printf '    %s\n' $debian | sort -u
    echo 'librsvg with expat, Pango, liblo, libusb, libpulse, Jansson, giflib, ffmpeg, and TurboJPEG with libexif are optional.'
fi
