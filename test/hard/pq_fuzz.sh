#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Five minutes of the fuzzers of streams and post-quantum key files, on a new seed.

. "$TAP_LIB"

for target in stream file; do
	check "the post-quantum $target fuzzer finds nothing" "$TOP/test/fuzz/pq" $target -max_total_time=150
done
