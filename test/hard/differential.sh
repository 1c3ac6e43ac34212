#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# A minute of the differential fuzzer, on seeds that no other test uses.

exec "$TOP/test/fuzz/differential.sh" 60 1
