# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
# Runs in a guest.  ./curves has a line for each run: impl, back end, curves.

set -e
modprobe ecdh_generic
modprobe ecdsa_generic 2>/dev/null || true
while read -r impl backend names; do
	BACKEND=$backend load_module
	modprobe ecc_neon_test
	# shellcheck disable=SC2086
	bench-guest "$impl" $names >>"$OUT/regions"
	if [ "$impl" = ecc_neon ]; then
		bench-rsa "$impl" rsa2048 rsa3072 rsa4096
		bench-kem "$impl" ml-kem-768 ml-kem-1024 mlkem768-x25519 mlkem768-p256 mlkem1024-p384
	fi >>"$OUT/regions"
	# A key lets go of the module a little later, so the first try may fail.
	unload_modules || exit
done <curves
