#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# A short seeded pass of the fuzzers of streams and post-quantum key files; test/hard has the long one.

. "$TAP_LIB"

check "the reader of streams survives 20,000 inputs" "$TOP/test/fuzz/pq" stream -seed=1 -runs=20000
check "the readers of post-quantum keys survive 3,000" "$TOP/test/fuzz/pq" file -seed=1 -runs=3000
