#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The deepest call chain of the modules' own code takes at most 2 KiB of stack.

. "$TAP_LIB"

deepest() { python3 "$TOP/test/stress/stack.py" "$@"; }

for kernel in ${ECC_NEON_KERNELS:-arm-7.3 arm64-6.12 x86_64-6.1}; do
	case $kernel in
	x86_64-*) prefix=x86_64-linux-gnu- ;;
	arm64-*) prefix=aarch64-linux-gnu- ;;
	*) prefix=arm-linux-gnueabihf- ;;
	esac
	"$HARNESS" build -k "$kernel" >/dev/null || exit

	if deepest "$TOP/build/$kernel" "$prefix"; then
		pass "$kernel: the stack is within the budget"
	else
		fail "$kernel: the stack is within the budget"
	fi

	# A stand-in for a function that is called through struct ec_impl.
	planted=$TOP/build/$kernel/planted-frame.o
	echo 'void use(char *); void ec_binary_negate(void) { char frame[1600]; use(frame); }' |
		"${prefix}gcc" -O2 -xc -c -o "$planted" - || exit
	check_fails "$kernel: a planted frame in a back end is noticed" \
		"ec_binary_negate.*over the budget" deepest "$TOP/build/$kernel" "$prefix" "$planted"
done
