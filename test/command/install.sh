# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For a suite's prepare.sh to source: cross-compile the tools into the guest.

out=$TOP/build/tools-$ARCH
mkdir -p "$out"
flock "$out.lock" make -s -j2 -C "$TOP" install-tools TOOLS_OUT="$out" \
	CC="$CC --sysroot=$SYSROOT" CFLAGS="-O2 -Werror" DESTDIR="$ROOTFS" PREFIX=/usr
