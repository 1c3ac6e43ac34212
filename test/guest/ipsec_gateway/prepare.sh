# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"
[ "$BOOT" = 1 ] || exit 0

new_key root.key P-384
certify_root root
new_key intermediate.key P-384
certify intermediate intermediate root basicConstraints=critical,CA:TRUE
new_key peer.key P-521
certify peer peer.example root

mkdir steps
awk '
	/^<!-- step: / { name = $3; next }
	/^```sh/ {
		if (!name) { print FILENAME ":" FNR ": a block with no step"; exit 1 }
		file = "steps/" name; name = ""; next
	}
	/^```/ { file = "" }
	file { print >file }' "$TOP/docs/ipsec.md"
