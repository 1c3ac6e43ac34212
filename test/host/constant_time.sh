#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The constant-time checks on what GCC makes at -O2; test/hard/ has the long form.

. "$TOP/test/ct/lib.sh"

unset ECC_NEON_THOROUGH
taint gcc -O2
trace arm gcc -O2
trace arm64 gcc -O2
