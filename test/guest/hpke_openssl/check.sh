# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh

while read -r curve length _; do
	check "OpenSSL opens $length bytes from $curve" \
		"$IN/peer" open "$curve" "$length" "$(cat "$curve.$length")"
done < "$IN/cases"
