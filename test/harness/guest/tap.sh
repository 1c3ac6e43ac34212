# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Results for shell tests, in a guest or on the host. Each function prints one
# TAP result and returns 0, so that the script goes on.

pass() { printf 'ok - %s\n' "$1"; }

# skip WHAT WHY
skip() { printf 'ok - %s # SKIP %s\n' "$1" "$2"; }

# fail WHAT [DETAIL]
fail() {
	printf 'not ok - %s\n' "$1"
	[ -z "${2-}" ] || printf '%s\n' "$2" | sed 's/^/# /'
}

# check WHAT COMMAND...: the command succeeds. It runs in a subshell.
check() {
	local what="$1" output
	shift
	if output=$("$@" 2>&1); then
		pass "$what"
	else
		fail "$what" "$*: status $?
$output"
	fi
}

# check_fails WHAT PATTERN COMMAND...: the command fails, and what it prints
# matches the extended regular expression (an empty one matches silence too).
check_fails() {
	local what="$1" pattern="$2" output
	shift 2
	if output=$("$@" 2>&1); then
		fail "$what" "$*: succeeded
$output"
	elif printf '%s\n' "$output" | grep -Eq -e "$pattern"; then
		pass "$what"
	else
		fail "$what" "$*: did not say '$pattern'
$output"
	fi
}

# check_equal WHAT EXPECTED ACTUAL
check_equal() {
	if [ "$2" = "$3" ]; then
		pass "$1"
	else
		fail "$1" "expected: $2
got:      $3"
	fi
}
