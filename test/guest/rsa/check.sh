# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=bash
#
# OpenSSL judges what the module made at random.

for file in rsa*.pss; do
	IFS=. read -r type hash _ <<<"$file"
	check "$type, $hash: OpenSSL verifies PSS, with a salt as long as the digest" \
		openssl pkeyutl -verify -inkey "$IN/$type.pem" -in "$IN/$hash" -sigfile "$file" \
		-pkeyopt "digest:$hash" -pkeyopt rsa_padding_mode:pss -pkeyopt rsa_pss_saltlen:digest
done

for file in rsa*.oaep; do
	IFS=. read -r type hash _ <<<"$file"
	check "$type, $hash: OpenSSL decrypts OAEP" cmp "$IN/$type.$hash.message" <(
		openssl pkeyutl -decrypt -inkey "$IN/$type.pem" -in "$file" \
			-pkeyopt rsa_padding_mode:oaep -pkeyopt "rsa_oaep_md:$hash")
done
