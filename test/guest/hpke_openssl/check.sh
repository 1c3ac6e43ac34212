# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=bash

while read -r curve length _; do
	check "OpenSSL opens $length bytes from $curve" \
		"$IN/peer" open "$curve" "$length" "$(cat "$curve.$length")"
done < "$IN/cases"

while read -r curve length kdf aead info aad context size _; do
	read -r sealed secret < "$curve.$length.options"
	check_output "OpenSSL opens and exports: $curve, KDF $kdf, AEAD $aead, $length bytes" "$secret" \
		"$IN/peer" open "$curve" "$length" "$sealed" "$kdf" "$aead" "$info" "$aad" "$context" "$size"
done < "$IN/option-cases"

# shellcheck source=test/command/openssl-3.5.sh
. "$TOP/test/command/openssl-3.5.sh"
for name in $openssl_kems; do
	check "OpenSSL decapsulates from $name" recovers "$IN/$name.key" "$name.enc" "$name.secret"
done
