# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# An identity survives reboots into other series and architectures. $OUT is the disk.

. ./container.sh
cd "$OUT" || exit

identities() {
	local curve key
	for curve in /sys/module/ecc_neon/curves/*; do
		case $curve in */rsa*) continue ;; esac
		key=$(add identity provisioning default "${curve##*/}" "$source" "$1") || return
		point "$key" | tr -d '\n' | grep . || return
	done
}

check "ecc_neon loads" load_module
[ "$BOOT" != 1 ] || head -c 32 /dev/urandom >master.key
keyctl padd user master @u <master.key >/dev/null

if [ "$BOOT" = 1 ]; then
	source=$(keyctl add encrypted source "new default user:master 64" @u)
	keyctl pipe "$source" >blob
	identities gateway >points
	check_output "a key is provisioned on each curve" \
		"$(find /sys/module/ecc_neon/curves -name backend ! -path '*/rsa*' | wc -l)" grep -c . points
else
	source=$(keyctl add encrypted source "load $(cat blob)" @u)
	check_output "$SERIES restores the same public halves" "$(cat points)" identities gateway
	identities other >others
	check_output "another label gives another key on each curve" "$(wc -l <points)" \
		grep -cvxFf points others
fi
keyctl clear @u
