#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The source tarball builds for a Zynq, and runs there.

. "$TOP/test/packages/lib/common.sh"
. "$HERE/lib/from-source.sh"

use_kernel zynq-7.3 arm arm-linux-gnueabihf
unpack_tarball source
cd source || exit
# shellcheck disable=SC2119 # no switch: the whole module
from_source || exit

step "make dist, in the tarball's tree after a build" make dist
check "gives the same tarball" cmp "build/dist/ecc-neon-$VERSION.tar.gz" "$WORK"/dist/*.tar.gz
