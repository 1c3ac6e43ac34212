# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Taking OpenSSH's files apart, and putting messages together.

unarmour() { grep -v -e --- "$1" | base64 -d; }
blob() { cut -d ' ' -f 2 "$1" | base64 -d; }

# Standard input, of fewer than 65536 bytes, after its length.
string() {
	local body length
	body=$(base64)
	length=$(echo "$body" | base64 -d | wc -c)
	printf '\0\0%b' "$(printf '\\0%o\\0%o' $((length / 256)) $((length % 256)))"
	echo "$body" | base64 -d
}
text() { printf %s "$1" | string; }

# Requests to an agent.  sign_request takes a .pub file, and flags of under 8.
list_request() { printf '\013' | string; }
sign_request() {
	{ printf '\015' && blob "$1" | string && text data && printf '\0\0\0%b' "\\0${2-0}"; } | string
}
