# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# sign, verify, derive, encrypt and decrypt. check.sh gives OpenSSL what is put in $OUT.

for name in p521 k233 bp256 bp384 bp512; do
	ready en load $name.pem --name $name
done
for name in gw p521 k233 bp256 bp384 bp512; do
	check "sign with $name" en sign $name message --hash sha512 --out "$OUT/$name.sig"
	check_says "verify OpenSSL's signature by $name" '^Verified OK$' \
		en verify $name message --signature $name.openssl
done
head -c 3000000 /dev/zero | en sign gw >"$OUT/stream.sig"
check "verify with a certificate" en verify --pubkey key.crt message -s gw.openssl
check "verify with a bare point" en verify --pubkey bare-point -c ecp256 message -s gw.openssl
check_fails "other data does not verify" 'does not match' en verify gw key.pub -s gw.openssl
{ cat gw.openssl && printf '\0'; } >trailing
check_fails "nor does a signature with a byte after it" 'not a signature' en verify gw message -s trailing
{ printf '\060\201' && tail -c +2 gw.openssl; } >long-form
check_fails "or with a length in the long form" 'Verification failure' en verify gw message -s long-form
check_fails "or with numbers too long for the curve" 'does not match' en verify gw message -s p521.openssl
en sign k233 message --format p1363 >pair
check_equal "r and s are as long as the order" 58 "$(wc -c <pair)"
check "verify r then s" en verify k233 message -s pair --format p1363
check_fails "which is never guessed" 'add --format p1363' en verify k233 message -s pair
head -c 57 pair >short-pair
check_fails "or a byte short" 'has 57 bytes' en verify k233 message -s short-pair --format p1363

echo precious >kept
check_fails "a file is not replaced" 'kept exists' en sign gw message --out kept
check_fails "nor by a failure under --force" 'cannot read' en sign gw absent --out kept --force
check_output "so it is intact" precious cat kept
check "--force replaces it" en sign gw message --out kept --force
check "with the signature" en verify gw message -s kept
check_silent "and no draft is left" find . -name '.ecc-neon*'
check_fails "a full disk is noticed" 'No space' sh -c 'ecc-neon sign gw message >/dev/full'

ready en load key.pem --name ecdh --use derive
ready en load x25519.pem --name x25519
gives "derive on P-256" key.shared en derive ecdh --peer ca.crt
gives "derive on X25519" x25519.shared en derive x25519 --peer peer25519.pub
en derive ecdh --peer other.pub --out secret
check_output "a secret's file is private" 600 stat -c %a secret
head -c 64 /dev/zero >off-curve
check_fails "an invalid peer" 'not a valid public key' en derive ecdh --peer off-curve
check_fails "a peer on another curve" 'not on nist-p256' en derive ecdh --peer p521.pub
check_fails "a signing key does not derive" 'use derive' en derive gw --peer other.pub
check_fails "a deriving key does not sign" 'use sign' en sign ecdh message
check_fails "X25519 says that it cannot sign" 'curve25519, which cannot sign' en sign x25519 message

head -c 4096 /dev/urandom >longest
ready en load p521.pem --name inbox --use decrypt
check "encrypt to a file's key" en encrypt --pubkey p521.pub longest --out sealed
gives "decrypt" longest en decrypt inbox sealed
en encrypt inbox empty >sealed-empty
gives "an empty message" empty en decrypt inbox sealed-empty
echo >>longest
check_fails "a long message" 'larger than 4096 bytes' en encrypt inbox longest
head -c 4000 sealed >sealed-cut
check_fails "a cut ciphertext" 'does not decrypt' en decrypt inbox sealed-cut --out none
check_fails "a key that could never open it" 'use decrypt' en encrypt gw message
check "no failure has left a file" test ! -e none

en genkey m221 --curve M-221 --use decrypt 2>/dev/null
en pubkey m221 | en encrypt --pubkey - message >sealed
gives "M-221, which has no OID, makes the round trip" message en decrypt m221 sealed
