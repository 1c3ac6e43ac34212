#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Compare every back end with libcrypto on ever new input.
#
#	test/fuzz/differential.sh [SECONDS [FIRST_SEED]]
#
# Constant-time code takes one path whatever its input, so coverage would guide
# nothing; the input comes from the generators of crafted limbs and scalars in
# test/user, under one seed after another.  Their ECC_NEON_* variables apply.

run=$(dirname "$0")/../run
case ${1-0}${2-0} in
*[!0-9]*)
	echo "usage: $0 [SECONDS [FIRST_SEED]]" >&2
	exit 2
	;;
esac
end=$(($(date +%s) + ${1:-600}))
seed=${2:-$(date +%s)}

unset ECC_NEON_THOROUGH
while :; do
	for program in seam protocol; do
		if ! output=$(ECC_NEON_SEED=$seed "$run" user $program 2>&1); then
			echo "not ok - ECC_NEON_SEED=$seed test/run user $program"
			printf '%s\n' "$output" | sed 's/^/# /'
			exit 1
		fi
		echo "ok - $program, seed $seed"
	done
	[ "$(date +%s)" -lt $end ] || exit 0
	seed=$((seed + 1))
done
