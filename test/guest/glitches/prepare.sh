# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"
. "$TOP/test/stress/plant.sh"

plant planted memcmp=ecc_plant_compare

for curve in P-256 K-163; do
	openssl genpkey -algorithm EC -pkeyopt "ec_paramgen_curve:$curve" -out "$curve.pem"
done
mv P-256.pem nist-p256.pem
mv K-163.pem nist-k163.pem
openssl genpkey -algorithm ED25519 -out ed25519.pem
openssl genpkey -quiet -algorithm RSA -out rsa2048.pem
