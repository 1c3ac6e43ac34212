#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# A short seeded pass of the fuzzer; "make fuzz" is the long one.

. "$TAP_LIB"

(cd "$TOP/test" && python3 -B -c 'from harness import host
host.install("clang", "libclang-rt-14-dev", "openssl")') || exit

check "the readers of keys survive 200,000 inputs" "$TOP/test/fuzz/run" -seed=1 -runs=200000
