# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For the run.sh of a suite on the debug kernel.

# Only the test decides when a module is loaded, and which copy.
no_autoloading() { echo >/proc/sys/kernel/modprobe; }

# Lockdep turns itself off when it runs out of room, and after a warning of any kind.
lockdep_is_on() { grep -Eq '^ *debug_locks: +1$' /proc/lockdep_stats; }

# kmemleak passes over what is under five seconds old, or has changed since its last scan.
# Boot with slab_debug=F: else the allocator's sheaves keep pointers to the objects that they
# handed out last, and those look referenced.
nothing_leaked() {
	local file=/sys/kernel/debug/kmemleak leaks
	echo scan >$file && sleep 6 && echo scan >$file && leaks=$(cat $file) || return
	echo clear >$file
	echo "$leaks" | head -n 60
	[ -z "$leaks" ]
}

# Choose what the stand-ins of $IN/planted.ko do wrong.
plant_fault() { echo "$1" >/sys/module/ecc_neon_plant/parameters/fault; }

# logs TEXT COMMAND...: the command makes the kernel complain, with TEXT. The harness
# then fails the run unless it would have failed it for that line.
logs() {
	local text="$1"
	shift
	echo "@@planted $text" >/dev/kmsg
	"$@"
	echo "@@weeded" >/dev/kmsg
	dmesg | awk -v text="$text" '/@@planted / { seen = 0; next } index($0, text) { seen = 1 }
		END { exit !seen }'
}

# Remove a copy that a program left behind when it gave up.
remove_ecc_neon() {
	while grep -q '^ecc_neon ' /proc/modules; do
		rmmod ecc_neon_afalg
		rmmod ecc_neon || sleep 1
	done 2>/dev/null
}
