# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/common.sh
. ./common.sh
load_module || exit
modprobe encrypted-keys 2>/dev/null
date -s "@$(($(cat "$IN/now") + 60))" >/dev/null

# gives WHAT FILE COMMAND...: the command prints the bytes of FILE.
gives() {
	local what="$1"
	shift
	check "$what" prints "$@"
}
prints() {
	local expected="$1"
	shift
	"$@" >/tmp/result && cmp /tmp/result "$expected"
}

for part in operations life; do
	# shellcheck source=/dev/null
	. "$SUITE/$part.sh"
done
forget
