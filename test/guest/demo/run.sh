# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The story that "make demo" tells. ecc-drive makes each call through the
# kernel's crypto API; OpenSSL plays the peer and the judge.

hex() { xxd -p | tr -d '\n'; }
show() { printf '  %-14s %.56s...\n' "$1" "$2"; }

# The last bytes of an SPKI are X and Y; those of this SEC1 form hold d.
public_key() { openssl pkey -in "$1" -pubout -outform DER | tail -c $((2 * bytes)) | hex; }
private_key() {
	openssl ec -in "$1" -no_public 2>/dev/null | openssl asn1parse |
		sed -n 's/.*HEX DUMP]://p'
}

agree() {
	local secret
	secret=$(ecc-drive derive "ecdh-$curve" "$d" "$(public_key peer.pem)")
	show "shared secret" "$secret"
	openssl pkey -in ours.pem -pubout -out ours.pub
	check_equal "OpenSSL, as the peer, derives the same secret" \
		"$(openssl pkeyutl -derive -inkey peer.pem -peerkey ours.pub | hex)" \
		"${secret:-nothing}"
}

sign() {
	local signature
	signature=$(ecc-drive sign "ecdsa-$curve" "$d" "$digest")
	show signature "$signature"
	echo "$signature" | xxd -r -p >signature
	check "OpenSSL verifies the kernel's signature" \
		openssl dgst -sha256 -verify ours.pub -signature signature message
}

verify() {
	local key signature
	key=04$(public_key peer.pem)
	signature=$(openssl dgst -sha256 -sign peer.pem message | hex)
	check "the kernel verifies OpenSSL's signature" \
		ecc-drive verify "ecdsa-$curve" "$key" "$digest" "$signature"
	check_fails "and rejects it for another message" rejected \
		ecc-drive verify "ecdsa-$curve" "$key" "$forged" "$signature"
}

sysfs() { cat "/sys/module/ecc_neon/curves/$curve/$1"; }

echo "This is Linux $(uname -r) on an emulated Cortex-A9."
check "ecc_neon loads, and the kernel's self-tests pass" load_module
modprobe ecc_neon_test || exit

echo "valve 7: open" >message
digest=$(openssl dgst -sha256 -binary message | hex)
forged=$(echo "valve 7: shut" | openssl dgst -sha256 -binary | hex)

for bits in 256 384 521; do
	curve=nist-p$bits bytes=$(((bits + 7) / 8))
	echo "== P-$bits, served by $(ecc-drive driver "ecdh-$curve")"
	for owner in ours peer; do
		openssl genpkey -algorithm EC -pkeyopt group:P-$bits -out $owner.pem
	done
	d=$(private_key ours.pem)
	backend=$(sysfs backend)
	before=$(sysfs "served_$backend")

	agree
	sign
	verify

	served=$(($(sysfs "served_$backend") - before))
	check "the $backend back end served these $served operations" \
		test $served -ge 4
done
echo "(simd is NEON, doing two field multiplications at a time.)"
