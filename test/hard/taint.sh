#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Valgrind for every curve, back end and compiler, and traces as a second opinion.

. "$TOP/test/ct/lib.sh"

with_each_compiler taint
unset ECC_NEON_THOROUGH
trace x86_64 gcc -O2
