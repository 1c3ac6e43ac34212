# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/guest/provider/host.sh
. "$TOP/test/guest/provider/host.sh"
# shellcheck source=test/command/openssl-3.5.sh
. "$TOP/test/command/openssl-3.5.sh"

stage_openssl_3_5
kem_pair ML-KEM-768
kem_pair P-256
openssl_3_5 pkey -in ML-KEM-768.key -provparam ml-kem.output_formats=priv-only -out seedless.key
openssl_3_5 x509 -new -force_pubkey ML-KEM-768.pub -key P-256.key -subj /CN=inbox -days 3650 -out inbox.crt
"$TOP/test/examples.sh" docs/hpke.md >examples.sh
