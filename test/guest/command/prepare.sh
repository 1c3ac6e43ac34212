# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"
"$TOP/test/command/forms.sh"

echo "valve 7: open" >message
openssl dgst -sha256 -sign key.pem -out gw.openssl message
openssl dgst -sha256 -sign p521.pem -out p521.openssl message
openssl dgst -sha256 -sign k233.pem -out k233.openssl message
openssl genpkey -algorithm X25519 | openssl pkey -pubout -out peer25519.pub
openssl pkeyutl -derive -inkey other.pem -peerkey key.pub -out key.shared
openssl pkeyutl -derive -inkey x25519.pem -peerkey peer25519.pub -out x25519.shared
chmod a+r message
