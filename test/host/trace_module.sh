#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Address traces of ecc_neon.ko, for one key type of each family; test/hard/ has the long form.

. "$TAP_LIB"

unset ECC_NEON_THOROUGH
check "arm64-6.12: all secrets give the same traces" \
	"$HARNESS" suite -q -k arm64-6.12 "$TOP/test/ct/ko"
