#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The life of the Debian packages: build, install, boot, upgrade, boot, purge.
# dpkg and DKMS run in a chroot, at this machine's speed, and the same directory
# is then a guest's root.

. "$TOP/test/packages/lib/common.sh"

"$HARNESS" install build-essential debhelper dh-dkms libkeyutils-dev libp11-kit-dev libssl-dev \
	lintian qemu-system-x86 || exit
system=$("$HARNESS" debian-root) || exit

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
trap '$sudo rm -rf --one-file-system "$WORK"' EXIT

# Nothing in the chroot can load a module, or leave a mount or a process behind.
inside() {
	$sudo unshare --mount --pid --fork --kill-child --mount-proc="$WORK/root/proc" \
		setpriv --bounding-set -sys_module chroot "$WORK/root" env -i LC_ALL=C \
		PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
}
apt_get() { inside apt-get -qy --no-install-recommends "$@"; }
dkms_status() { inside dkms status | sed 's/, .*: / /'; }
installed() { inside find /lib/modules/ -name 'ecc_neon*' -printf '%f\n' | sort | xargs; }
stored() { inside sh -c 'find /etc/ecc-neon -type f -printf "%p %m " -exec cksum {} \; | sort'; }

# boot STAGE VERSION [OPTION]
boot() {
	echo "STAGE=$1 VERSION=$2" | $sudo tee root/srv/test/plan >/dev/null
	$sudo "$HARNESS" boot-root root "$TOP/build/packages/debian-$1.log" ${3+"$3"} ||
		{ fail "the system boots, and its test ends"; exit 1; }
}

# The next release differs in one line.
next=$VERSION.1
unpack_tarball source
step "make deb" make -C source deb DEB_OUT="$WORK/first"
check "lintian finds nothing" lintian --allow-root --display-info --pedantic \
	--fail-on error,warning,info,pedantic first/*.changes
sed -i "s/^PACKAGE_VERSION=.*/PACKAGE_VERSION=\"$next\"/" source/dkms.conf
step "make deb, for version $next" env DEB_BUILD_OPTIONS="noopt noautodbgsym" \
	make -C source deb DEB_OUT="$WORK/next" DEB_FLAGS=-b

mkdir -p root "$TOP/build/packages"
$sudo tar -xf "$system" -C root || exit
$sudo cp --remove-destination /etc/resolv.conf /etc/hosts root/etc
$sudo mkdir root/srv/test
$sudo cp -R first next "$TAP_LIB" "$HERE/lib/use.sh" "$HERE"/debian/* root/srv/test
inside systemctl -q enable /srv/test/package-test.service
inside install -D -m 644 -t /etc/systemd/system/systemd-modules-load.service.d /srv/test/modules-load.conf

check_lacks "the clean system has no DKMS and no Python" '^(dkms|python3)$' inside ls /usr/bin /usr/sbin
step "apt-get update" apt_get update
step "the packages install" apt_get install opensc openssh-client openssl \
	"/srv/test/first/ecc-neon-dkms_${VERSION}_all.deb" \
	"/srv/test/first/ecc-neon-tools_${VERSION}_amd64.deb"
check_output "DKMS has built for the system's kernel" "ecc-neon/$VERSION installed" dkms_status
check_output "both modules" "ecc_neon.ko ecc_neon_afalg.ko" installed
check "DKMS has signed them" inside sh -c \
	'modinfo -F signer /lib/modules/*/updates/dkms/*.ko | grep -c DKMS | grep -x 2'
check "the man page is there" inside zgrep -q '^\.TH ECC-NEON' /usr/share/man/man1/ecc-neon.1.gz
check "SysV init would start the service" inside sh -c 'ls /etc/rc2.d/S*ecc-neon-keys'

boot install "$VERSION"

inside sed -i 's/^log = .*/log = stderr/' /etc/ecc-neon/openssl.cnf
before=$(stored)
printf 'MAKE[0]+=" ECC_NEON_%s=n"\n' BINARY SMALL_PRIMES BRAINPOOL M221 X448 ED25519 RSA MLKEM |
	$sudo tee root/etc/dkms/ecc-neon.conf >/dev/null
step "the packages upgrade" apt_get install \
	"/srv/test/next/ecc-neon-dkms_${next}_all.deb" "/srv/test/next/ecc-neon-tools_${next}_amd64.deb"
check_output "DKMS has the new version alone" "ecc-neon/$next installed" dkms_status
check_output "the source, the recipe and an edited configuration are as they were" "$before" stored

boot upgrade "$next" --read-only

inside rm /etc/dkms/ecc-neon.conf
step "the packages purge" apt_get purge ecc-neon-dkms ecc-neon-tools
check_silent "DKMS has nothing left" dkms_status
check_silent "nor has the system" inside find /etc /usr /var/lib -name '*ecc[-_]neon*' ! -path /etc/ecc-neon
check_output "but the keys' own files stay" "$(echo "$before" | grep -v openssl.cnf)" stored
