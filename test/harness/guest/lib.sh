# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# What every guest script can call, besides the functions of tap.sh.

. /harness/tap.sh

# kernel_has OPTION: CONFIG_OPTION is y or m.
kernel_has() { grep -q "^CONFIG_$1=[ym]" /harness/config; }

# The kernel's log since this suite began.
kernel_log() {
	dmesg | awk '/\] @@begin /{ n = 0; next }
		{ sub(/^\[[^]]*\] /, ""); line[n++] = $0 }
		END { for (i = 0; i < n; i++) print line[i] }'
}

# From 6.12, an algorithm's self-test runs after modprobe has returned.
wait_for_selftests() {
	while grep -qs '^type *: larval' /proc/crypto; do
		sleep 0.2
	done
}

# load_module [PARAMETER=VALUE...]: load ecc_neon with this run's back end.
load_module() {
	modprobe ecc_neon "backend=$BACKEND" "$@" && wait_for_selftests
}

# Unload all of this project's modules. Keys and sockets let go of a module a
# little after they are closed, hence the retries.
unload_modules() {
	local name names pause
	wait_for_selftests
	for pause in 0 0 0.2 0.5 1 2 4 8 16 0; do
		names=$(awk '/^ecc_neon/ { print $1 }' /proc/modules)
		[ -n "$names" ] || return 0
		sleep "$pause"
		for name in $names; do
			rmmod "$name" 2>/dev/null
		done
	done
	! grep '^ecc_neon' /proc/modules
}
