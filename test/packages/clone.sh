#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# A clone of the last commit builds for arm64, with the main curves alone, and runs there.

. "$TOP/test/packages/lib/common.sh"
. "$HERE/lib/from-source.sh"

if ! [ -e "$TOP/.git" ]; then
	skip "a clone builds and runs" "this tree is not a git checkout"
	exit
fi

use_kernel arm64-6.12 arm64 aarch64-linux-gnu
step "git clone" git clone --depth 1 "file://$TOP" source
cd source || exit
from_source ECC_NEON_BINARY=n ECC_NEON_SMALL_PRIMES=n ECC_NEON_BRAINPOOL=n ECC_NEON_M221=n \
	ECC_NEON_X448=n ECC_NEON_ED25519=n ECC_NEON_RSA=n ECC_NEON_MLKEM=n || exit
check_silent "git sees nothing of the build" git status --porcelain
