# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

for name in rsa2048 rsa3072 rsa4096 rsa-small-p rsa-e3 rsa-e256; do
	check "OpenSSL verifies $name.pss" openssl dgst -sha256 -sigopt rsa_padding_mode:pss \
		-sigopt rsa_pss_saltlen:digest -verify "$IN/$name.pub" -signature $name.pss "$IN/message"
	check_output "and decrypts $name.oaep" "$(cat "$IN/message")" openssl pkeyutl -decrypt \
		-inkey "$IN/$name.der" -pkeyopt rsa_padding_mode:oaep -pkeyopt rsa_oaep_md:sha256 \
		-in $name.oaep
done
