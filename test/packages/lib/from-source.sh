# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
# shellcheck disable=SC2154 # use_kernel sets them
#
# The commands of "From source" in docs/install.md, in the current directory.

# from_source [SWITCH...]
from_source() {
	step "make" make "$JOBS" "$@" KDIR="$kdir" ARCH="$arch" CROSS_COMPILE="$cross"
	step "make modules_install" make KDIR="$kdir" ARCH="$arch" CROSS_COMPILE="$cross" \
		INSTALL_MOD_PATH="$WORK/root" INSTALL_MOD_STRIP=1 modules_install
	step "make install-tools" make "$JOBS" install-tools CC="${cross}gcc --sysroot=$sysroot" \
		DESTDIR="$WORK/root" PREFIX=/usr
	run_installed "$WORK/root" source.sh
}
