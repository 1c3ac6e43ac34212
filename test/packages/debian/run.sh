# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Runs once Debian has booted with the packages. It loads nothing and restores nothing itself.

. /srv/test/tap.sh
. /srv/test/use.sh
. /srv/test/plan

at_every_boot() {
	check "systemd-modules-load has loaded the module" grep '^ecc_neon ' /run/early-modules
	check "the service has run" systemctl is-active ecc-neon-keys
	check_version "$VERSION"
	check "ecc-neon selftest" ecc-neon selftest --curve nist-p384
	check_fails "nothing has loaded the sockets' module" 'No such' ls /sys/module/ecc_neon_afalg
	check "but it loads" modprobe ecc_neon_afalg
}

after_install() {
	cd /srv/test || return
	provision gateway /etc/ecc-neon
	sign_and_verify gateway
}

after_upgrade() {
	check_fails "the root is read-only" 'Read-only' touch /etc/ecc-neon/file
	check_equal "DKMS has used the switches in /etc/dkms" "curve25519 nist-p256 nist-p384 nist-p521" \
		"$(cd /sys/module/ecc_neon/curves && echo *)"
	cd /run || return
	sign_and_verify gateway
	check "the service has restored the same key" cmp gateway.pub /srv/test/gateway.pub
	check "the old version's handle names it" env OPENSSL_CONF=/etc/ecc-neon/openssl.cnf \
		openssl dgst -sha256 -sign /srv/test/gateway.pem -out old-handle.sig order
}

dmesg -n 8
printf '\n%s\n' "@@begin test"
at_every_boot
"after_$STAGE"
echo "@@end $?"

sync
# stty waits until all our output has left.
stty -F /dev/console onlcr
echo "@@finished" >/dev/kmsg
