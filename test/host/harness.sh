#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The harness notices what it must: each case plants one fault in a guest.

. "$TAP_LIB"

kernel=zynq-7.3
work=$TOP/build/host/harness
mkdir -p "$work"
cp -u "$TOP/test/host/harness/module/fault.c" "$work"
echo 'obj-m := fault.o' >"$work/Kbuild"

variables=$("$HARNESS" kdir -k $kernel) || exit
kdir=${variables#KDIR=}
make -s -C "${kdir% ARCH=*}" M="$work" ARCH=arm \
	CROSS_COMPILE="${variables##*=}" modules || exit

# guest SCRIPT [OPTION...]
guest() {
	echo "$1" >"$work/case.sh"
	shift
	"$HARNESS" script -k $kernel --no-build -f "$work/fault.ko" "$@" \
		"$work/case.sh"
}

check "a guest with no fault passes" guest 'insmod fault.ko'
check_fails "a WARN fails the run" 'kernel log: WARNING:' \
	guest 'insmod fault.ko kind=warn; dmesg -c >/dev/null; true'
check_fails "an oops fails the run" 'the guest died in script' \
	guest 'insmod fault.ko kind=oops; true'
check_fails "sleeping while atomic fails the run" 'kernel log: BUG: sleeping' \
	guest 'insmod fault.ko kind=sleep; true'
check_fails "a failed self-test fails the run" 'kernel log: alg: .*failed' \
	guest 'insmod fault.ko kind=selftest; wait_for_selftests'
check_fails "a hung guest fails the run" 'timed out after 2 s in script' \
	guest 'sleep 1000' --timeout 2
