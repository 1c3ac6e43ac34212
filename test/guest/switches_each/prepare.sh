# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# A build without each family, and without the test modules.

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"

families=$(sed -n 's/^ecc-families := //p' "$TOP/config/switches.mk")
for family in $families; do
	mkdir -p "$family"
	"$HARNESS" build -k "$KERNEL" --make "ECC_NEON_$family=n" \
		--make ECC_NEON_TESTS=n --make CONFIG_KUNIT= >modules
	xargs -d '\n' cp -t "$family" <modules
done

openssl genpkey -algorithm EC -pkeyopt group:P-224 -out p224.pem
openssl pkey -in p224.pem -pubout -out p224.pub
openssl pkeyutl -derive -inkey p224.pem -peerkey p224.pub -out p224.secret
