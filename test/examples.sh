#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# examples.sh PAGE [HEADING [NUMBER]]
#
# Print the shell and Python blocks of a page of the manual, so that a test runs
# the very text that users read: all of them, those under one heading, or one of
# those. It is an error if there are none.

awk -v heading="${2-}" -v number="${3-}" '
	/^```/ {
		fenced = !fenced
		wanted = /^```(sh|python)$/ && (!heading || section == heading) &&
			(!number || ++seen == number)
		next
	}
	!fenced && sub(/^#+ /, "") { section = $0 }
	wanted { print; found = 1 }
	END { exit !found }' "$(dirname "$0")/../$1" || {
	echo "$0: no such example: $*" >&2
	exit 1
}
