# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
new_rsa_key rsa2048.key 2048
new_rsa_key rsa3072.key 3072 -pkeyopt rsa_keygen_pubexp:3
new_rsa_key rsa4096.key 4096
new_rsa_key inbox.key 2048
certify rsa2048 localhost root
certify inbox recipient root

# envelope NAME OPTION...
envelope() {
	local name="$1"
	shift
	echo hello | openssl cms -encrypt -binary -aes256 -out "$name.cms" -recip inbox.crt "$@"
}
envelope sha1 -keyopt rsa_padding_mode:oaep
envelope sha256 -keyopt rsa_padding_mode:oaep -keyopt rsa_oaep_md:sha256
envelope pkcs1

stage_openssl_3_5
$CC_3_5 -O1 -Wall -Werror -I"$TOP" -o 3.5/rsa-test "$TOP/test/guest/provider_rsa/rsa-test.c" \
	"$TOP/test/guest/handles/common.c" -lcrypto

"$TOP/test/examples.sh" docs/provider.md RSA 1 >manual.sh
