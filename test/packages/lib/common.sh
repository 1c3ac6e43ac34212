# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For the scripts of "make test-packages". Each works in $WORK, outside the checkout.

. "$TAP_LIB"

HERE=$TOP/test/packages
JOBS=-j${ECC_NEON_JOBS:-2}
VERSION=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"$/\1/p' "$TOP/dkms.conf")
WORK=$(mktemp -d "${TMPDIR:-/var/tmp}/ecc_neon.XXXXXX") || exit
export JOBS VERSION

trap 'rm -rf "$WORK"' EXIT
trap 'exit 1' HUP INT TERM
cd "$WORK" || exit

# step WHAT COMMAND...: like check, but nothing can follow a failure, and a
# compiler's warning is one.
step() {
	local what="$1"
	shift
	if "$@" >"$WORK/step.log" 2>&1 &&
		! grep -E '^[^ ]*\.[chS]:[0-9:]* warning:|^WARNING: modpost' "$WORK/step.log"; then
		pass "$what"
	else
		fail "$what" "$(tail -n 18 "$WORK/step.log")"
		exit 1
	fi
}

# unpack_tarball DIRECTORY: what "make dist" packs.
unpack_tarball() {
	step "make dist" make -C "$TOP" dist DIST_OUT="$WORK/dist"
	mkdir "$1"
	tar -xf "$WORK/dist/ecc-neon-$VERSION.tar.gz" -C "$1" --strip-components=1 || exit
}

# use_kernel NAME ARCH TRIPLET: set kernel, kdir, release, arch, cross and sysroot.
# shellcheck disable=SC2034 # for the caller
use_kernel() {
	kernel=$1 arch=$2 cross=$3-
	"$HARNESS" install kmod || exit
	kdir=$("$HARNESS" kdir -k "$kernel") || exit
	kdir=${kdir#KDIR=}
	kdir=${kdir%% ARCH=*}
	release=$(cut -d '"' -f 2 "$kdir/include/generated/utsrelease.h")
	sysroot=$("$HARNESS" sysroot "$arch") || exit
}

# modules_in ROOT: their names.
modules_in() { find "$1" -name '*.ko*' -printf '%f\n' | sed 's/\.ko.*//' | sort | xargs; }

# run_installed ROOT SCRIPT [OPTION...]: lay ROOT over a guest's, and run a script of guest/.
run_installed() {
	local root="$1" script="$2"
	shift 2
	INSTALLED=$root "$HARNESS" script -k "$kernel" --no-build --like "$HERE/guest" "$@" \
		"$HERE/guest/$script"
}
