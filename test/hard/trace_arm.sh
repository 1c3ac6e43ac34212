#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Address traces on arm, for every curve, back end and compiler.

. "$TOP/test/ct/lib.sh"

with_each_compiler trace arm
