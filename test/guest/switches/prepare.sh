# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"

# That list is of the curves that have an OID, and can agree.
"$TOP/test/keys/curves.sh" >curves
printf '%s\n' m221 ed25519 rsa2048 rsa3072 rsa4096 ml-kem-768 ml-kem-1024 mlkem768-x25519 \
	mlkem768-p256 mlkem1024-p384 >>curves
openssl genpkey -algorithm X448 -out x448.pem
openssl genpkey -algorithm EC -pkeyopt group:P-256 | openssl pkey -pubout -out p256.pub
