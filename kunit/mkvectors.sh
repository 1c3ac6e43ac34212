#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Make kunit/vectors.h again.  This needs libcrypto 3, and always gives the same.
set -eu

cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

${CC:-cc} -O2 -Wall -I. -o "$work/mkvectors" kunit/mkvectors.c test/module/oracle*.c -lcrypto
"$work/mkvectors" > "$work/vectors.h"
mv "$work/vectors.h" kunit/vectors.h
