#!/bin/sh
# Packs the tree in build/deb/root into a Debian package of the given version.
set -eu
umask 022
cd build/deb
libdir=root/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
binaries="root/usr/bin/beamcade $libdir/libbeamcade.so.$1 $(echo "$libdir"/beamcade/*)"
strip --strip-unneeded $binaries
gzip -9n root/usr/share/man/man6/beamcade.6
cp root/usr/share/doc/beamcade/LICENSE root/usr/share/doc/beamcade/copyright

# dpkg-shlibdeps insists on standing in a source package.
mkdir -p debian root/DEBIAN
printf 'Source: beamcade\n\nPackage: beamcade\nArchitecture: any\n' >debian/control
depends=$(dpkg-shlibdeps -O $binaries 2>/dev/null | sed 's/^shlibs:Depends=//')
[ -n "$depends" ] || { echo 'dpkg-shlibdeps failed; run `make setup deb`.' >&2; exit 1; }
architecture=$(dpkg --print-architecture)

echo 'activate-noawait ldconfig' >root/DEBIAN/triggers
echo "libbeamcade 0 beamcade (>= $1)" >root/DEBIAN/shlibs

cat >root/DEBIAN/control <<END
Package: beamcade
Version: $1
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The beamcade authors} <${DEBEMAIL:-root@localhost}>
Section: games
Priority: optional
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: $depends
Recommends: libasound2-plugins, fonts-dejavu-core, ffmpeg
Suggests: mame, fonts-noto-core, fonts-droid-fallback
Description: vector games and line art for oscilloscopes and lasers
 Draws Asteroids, Spacewar, a turret game and artists' files with a real beam,
 through a sound card or a laser DAC, or in a window that emulates the phosphor.
 .
 It includes libbeamcade and its header, with which other programs can do the same,
 and a plugin that sends it the vector games of a recent MAME.
END
dpkg-deb --root-owner-group --build root "../beamcade_$1_$architecture.deb"
