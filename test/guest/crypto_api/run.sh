# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Every algorithm through the crypto API: against libcrypto, NIST's vectors and
# the kernel's generic drivers.

! kernel_has CRYPTO_ECDH || modprobe ecdh_generic
! kernel_has CRYPTO_ECDSA || modprobe ecdsa_generic 2>/dev/null
! kernel_has CRYPTO_CURVE25519 || modprobe curve25519-generic
kernel_has CRYPTO_GCM || export NO_GCM=1
kernel_has CRYPTO_ECDSA ||
	skip "ECDSA behaves as the generic driver" "this kernel has no generic driver"
# The comparison passes over a curve that has no generic driver.
for name in ECDH ECDSA; do
	! kernel_has CRYPTO_$name ||
		check "there is a generic $name" grep -i "^driver.* $name-nist-p256-generic" /proc/crypto
done

check "ecc_neon loads" load_module
check "ecc_neon_test loads" modprobe ecc_neon_test

run() { crypto-api-test "$@" || fail "crypto-api-test $* ends well" "status $?"; }

case $VARIANT in
long)
	ECC_NEON_THOROUGH=1 run
	;;
vectors)
	# All of them, on the curves that have this back end.
	curves=$(grep -lx "$BACKEND" /sys/module/ecc_neon/curves/*/backend | cut -d / -f 6 |
		grep -vE '^(rsa|ed25519|ml)')
	check "some curves have the $BACKEND back end" test -n "$curves"
	for curve in $curves; do
		ECC_NEON_THOROUGH=1 run nist "$curve"
	done
	;;
*)
	ECC_NEON_THOROUGH='' run
	;;
esac
