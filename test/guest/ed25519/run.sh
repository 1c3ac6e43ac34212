# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Ed25519 through every front end, against libcrypto and its authors' vectors.

counter() { cat "/sys/module/ecc_neon/curves/$1"; }
served() { cat "/sys/module/ecc_neon/curves/$1"/served_* | awk '{ n += $1 } END { print n }'; }
run() { ed25519-test "$1" || fail "ed25519-test $1 ends well" "status $?"; }

check "ecc_neon loads" load_module
modprobe ecc_neon_test || exit
check_output "nothing is built before the first use" 0 counter ed25519/table_bytes
agreements=$(served curve25519)

run task
backend=$(counter ed25519/backend)
check_output "its back end is that of curve25519" "$backend" counter curve25519/backend
check_output "which has served every call" "$(served ed25519)" counter "ed25519/served_$backend"
check_output "none of them is counted for curve25519" "$agreements" served curve25519
for name in served_"$backend" table_bytes refused_length refused_point refused_no_key \
	refused_encoding refused_signature; do
	check "$name has risen" test "$(counter "ed25519/$name")" -gt 0
done

run softirq
if kernel_has PREEMPT_RT; then
	skip "irqs-off" "a real-time kernel cannot allocate there"
else
	run irqs-off
fi
if kernel_has ASYMMETRIC_KEY_TYPE; then
	run keyctl
else
	skip "keyctl" "this kernel has no asymmetric keys"
fi
if kernel_has CRYPTO_USER_API; then
	modprobe ecc_neon_afalg
	run socket
	run socket-in-pieces
else
	skip "sockets" "this kernel has no AF_ALG"
fi
