#!/bin/sh
# Packs the tree in build/deb/root into a Debian package of the given version.
set -eu
umask 022
cd build/deb
strip root/usr/bin/beamcade
gzip -9n root/usr/share/man/man6/beamcade.6
cp root/usr/share/doc/beamcade/LICENSE root/usr/share/doc/beamcade/copyright

# dpkg-shlibdeps insists on standing in a source package.
mkdir -p debian root/DEBIAN
printf 'Source: beamcade\n\nPackage: beamcade\nArchitecture: any\n' >debian/control
depends=$(dpkg-shlibdeps -O root/usr/bin/beamcade 2>/dev/null | sed 's/^shlibs:Depends=//')
[ -n "$depends" ] || { echo 'dpkg-shlibdeps failed; run `make setup deb`.' >&2; exit 1; }
architecture=$(dpkg --print-architecture)

cat >root/DEBIAN/control <<END
Package: beamcade
Version: $1
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The beamcade authors} <${DEBEMAIL:-root@localhost}>
Section: games
Priority: optional
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: $depends
Recommends: libasound2-plugins, fonts-dejavu-core
Description: vector games and line art for oscilloscopes and lasers
 Draws Asteroids, Spacewar, a turret game and artists' files with a real beam,
 through a sound card or a laser DAC, or in a window that emulates the phosphor.
END
dpkg-deb --root-owner-group --build root "../beamcade_$1_$architecture.deb"
