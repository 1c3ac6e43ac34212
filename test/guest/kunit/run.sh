# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# KUnit runs a module's suites while it loads, and reports them in the log.

check "ecc_neon loads" load_module
check "ecc_neon_kunit loads" modprobe ecc_neon_kunit

# KTAP nests by indentation, and a parent's result follows its children's.
# Count the cases, and a parent only when it failed.
kernel_log | awk '
	/^ *(not )?ok [0-9]/ {
		depth = match($0, /[^ ]/)
		if (depth >= last || /^ *not /) {
			print substr($0, depth)
			cases++
		}
		last = depth
		next
	}
	{ print "# " $0 }
	END { if (!cases) print "not ok - KUnit reported a result" }'
