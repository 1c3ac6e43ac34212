# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Each allocation fails in turn: an errno, no leak, and the next call works.

. ./debug.sh

slab=/sys/kernel/debug/failslab
pages=/sys/kernel/debug/fail_page_alloc

# bound FILTER FUNCTION: set a filter on call chains to the function's addresses.
bound() {
	local range
	range=$(grep -m 1 -A 1 " [Tt] $2\$" /proc/kallsyms | sed 's/^/0x/; s/ .*//')
	[ -n "$range" ] && echo "$range" | head -n 1 >"$1-start" && echo "$range" | tail -n 1 >"$1-end"
}

# sweep WHAT ARGUMENT...
sweep() {
	local what="$1" result
	shift
	if result=$(allocations "$@" 2>&1); then
		pass "$what: $result"
	else
		fail "$what" "$result"
		remove_ecc_neon
	fi
}

modprobe -a ecc_neon_test ecc_neon_plant
no_autoloading

# Every slab allocation counts, but for kmemleak's records of them.
echo 0 >$slab/verbose
echo N >$slab/ignore-gfp-wait
echo Y >$slab/cache-filter
for cache in /sys/kernel/slab/*; do
	[ "${cache##*/}" = kmemleak_object ] || echo 1 >"$cache/failslab"
done
# The crypto API itself WARNs if it cannot start the thread for a self-test.
check "the start of a self-test is spared" bound $slab/reject cryptomgr_notify

# The module asks for pages only through kvmalloc().
echo 0 >$pages/verbose
echo 0 >$pages/min-order
echo -1 >$pages/times
echo N >$pages/ignore-gfp-wait
echo N >$pages/ignore-gfp-highmem
check "pages fail in kvmalloc()" bound $pages/require __kvmalloc_node_noprof

sweep "a first use with no pages for the table" no-table ecc_neon.ko nist-p256
echo 32 >$pages/min-order
for curve in nist-p256 nist-k163 curve25519; do
	sweep "$curve: the first use" first-use ecc_neon.ko $curve
	sweep "$curve: every operation" jobs ecc_neon.ko $curve
done
sweep "mlkem768-p256: every operation" hybrid ecc_neon.ko mlkem768-p256

# Of a load, only what is allocated under a module's code counts, and that lies below the kernel.
sed -n 's/ . _stext$//p' /proc/kallsyms | sed 's/^/0x/' >$slab/require-end
sweep "loading ecc_neon_afalg" sockets ecc_neon.ko
check "a missing socket type is logged" sh -c 'dmesg | grep -q "no akcipher sockets"'
sweep "loading ecc_neon" load ecc_neon.ko
check "nothing has leaked" nothing_leaked
check "lockdep watched to the end" lockdep_is_on

# noticed WHAT FAULT PATTERN COMMAND [ARGUMENT]
noticed() {
	plant_fault "$2"
	check_fails "$1" "$3" allocations "$4" "$IN/planted.ko" ${5:+"$5"}
	remove_ecc_neon
}

noticed "a planted wrong errno is noticed" errno "wrong error" jobs curve25519
noticed "a planted unchecked allocation is noticed" unchecked "wrong answer" jobs curve25519
noticed "a planted failure that lasts is noticed" stuck "no allocation did" load

plant_fault leak-on-error
allocations load "$IN/planted.ko" 20 >/dev/null
check "a planted leak on an error path is noticed" logs "new suspected memory leaks" nothing_leaked
