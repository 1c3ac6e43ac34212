# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/common.sh
. ./common.sh
load_module || exit
modprobe encrypted-keys 2>/dev/null

types="ml-kem-768 ml-kem-1024 mlkem768-x25519 mlkem768-p256 mlkem1024-p384"
# agrees NAME SENDER-OPTION...: NAME recovers the secret of an encapsulation.
agrees() {
	local name="$1"
	shift
	en encapsulate "$@" --secret sent --force | en decapsulate "$name" --out got --force && cmp sent got
}
on_3_5() { "$IN/3.5/ld.so" --library-path "$IN/3.5" "$@"; }

afresh life
head -c 4096 /dev/urandom >message
for type in $types; do
	ready en keyfile --type "$type" --format hex --out seed --force
	check "$type: load and seal a seed" kept load seed --type "$type" -n "l-$type" -o "recipes/l-$type.recipe"
	check_output "it has its file's public half" "$(en keyfile seed --type "$type" --public)" \
		en pubkey "l-$type"
	check "genkey" kept genkey "g-$type" --type "$type" --use decrypt -o "recipes/g-$type.recipe"
	check "provision" kept provision "p-$type" --type "$type" -o "recipes/p-$type.recipe"
	ready en pubkey "g-$type" --out "g-$type.pub"
	ready en pubkey "p-$type" --out "p-$type.pub"
	check "encrypt 4096 bytes" en encrypt --pubkey "g-$type.pub" message --out "$type.sealed"
done
before=$(en list | sort)
forget
check "restore" en restore recipes
check_equal "brings them all back" "$before" "$(en list | sort)"
check "doctor is content" en doctor recipes
for type in $types; do
	check "$type decrypts" sh -c "ecc-neon decrypt g-$type $type.sealed | cmp - message"
	check "and decapsulates from the module" agrees "l-$type" "l-$type"
	check "and from user space" agrees "p-$type" --pubkey "p-$type.pub"
	check_says "list has it" "^p-$type +$type +derive " en list
	check_says "and status" "^$type +(simd|scalar|generic) .*[1-9]" en status
	check_says "selftest" '^2 ok, 0 failed$' en selftest --type "$type"
done
check_says "ML-KEM's fingerprint is that of its DER" "$(fingerprint p-ml-kem-768)" en list --json
ready en genkey odd --curve m221 --use derive
ready en pubkey odd --out odd.pub
check "m221 decapsulates from user space too" agrees odd --pubkey odd.pub
check_says "bench" '^mlkem768-x25519 +decap +[a-z]+( +[0-9.]+){2}$' en bench --type X-Wing --seconds 0.01
check_says "is beside OpenSSL, if that is 3.5" '^ml-kem-768 +decap +[a-z]+( +[0-9.]+){4}$' \
	on_3_5 /usr/bin/ecc-neon bench --type ml-kem-768 --seconds 0.01

name=g-mlkem768-x25519
check "rotate start, to another type" en rotate start $name --type mlkem1024-p384
check "switch" en rotate switch $name
check_says "keeps the use" "^$name +mlkem1024-p384 +decrypt " en list
check "the old key still decrypts" en decrypt $name.old mlkem768-x25519.sealed --out /dev/null
check "retire" en rotate retire $name

afresh files
check_says "a certificate is attached" 'and its certificate' \
	kept load "$IN/ML-KEM-768.key" --name inbox --cert "$IN/inbox.crt"
forget
ready en restore inbox.recipe
check_says "and comes back" '^inbox .*CN=inbox$' en list
check "it stands for the key" agrees inbox --pubkey "$IN/inbox.crt"
check "load --public" en load "$IN/ML-KEM-768.pub" --public --name theirs
check "any key encapsulates" agrees inbox theirs
check "libcrypto 3.5 reads the same file" on_3_5 /usr/bin/ecc-neon load "$IN/ML-KEM-768.key" --name again
check_output "to the same key" "$(cat "$IN/ML-KEM-768.pub")" on_3_5 /usr/bin/ecc-neon pubkey again
check_fails "a key with no seed" 'has no seed' en load "$IN/seedless.key" --name none
check_fails "on 3.5 too" 'has no seed' on_3_5 /usr/bin/ecc-neon load "$IN/seedless.key" --name none

ready en genkey hybrid --type mlkem768-p256 --use decrypt
ready en genkey gw
ready en genkey binary --curve K-283 --use derive
ready en encapsulate inbox --secret secret --out enc
check_fails "no key is made to sign" 'ml-kem-768 keys cannot sign' en genkey none --type ml-kem-768 --use sign
check_fails "sign" 'ml-kem-768, which cannot sign' en sign inbox enc -o none
check_fails "verify" 'ml-kem-768, which cannot sign' en verify inbox enc -s enc
check_fails "csr" 'must be signed.*cannot sign' en csr inbox --subject /CN=inbox
check_fails "derive" 'no agreement with a peer' en derive inbox --peer "$IN/ML-KEM-768.pub" -o none
check_fails "a hybrid has no DER" 'has no OID' en pubkey hybrid --format der -o none
check_fails "a key to decrypt with does not decapsulate" 'cannot derive' en decapsulate hybrid enc -o none
check_says "of which encapsulate warns" 'cannot decapsulate' en encapsulate hybrid --secret s2 -o e2
check_fails "nor the reverse" 'cannot decrypt' en decrypt inbox enc -o none
check_fails "a curve with no KEM" 'nist-k283 has no key encapsulation' en decapsulate binary enc -o none
check_fails "another type's encapsulation" 'has 1153 bytes, .* has 1088' en decapsulate inbox e2 -o none

echo hello | en encrypt hybrid --info v7 --aad-hex 00ff --aead aes-128-gcm --export sent -f --out sealed
check_output "options" hello en decrypt hybrid sealed --info-hex 7637 --aad-hex 00ff --aead aes-128-gcm \
	--export got --force
check "export the same secret" cmp sent got
check_output "for the owner alone" '32 600' stat -c '%s %a' got
for options in '--aad-hex 00ff --aead aes-128-gcm' '--info v7 --aead aes-128-gcm' '--info v7 --aad-hex 00ff' \
	'--info v7 --aad-hex 00ff --aead aes-128-gcm --kdf sha512'; do
	# shellcheck disable=SC2086 # the words are the arguments
	check_fails "but not $options" "must be the sender's" en decrypt hybrid sealed $options --export none
done
check_fails "a secret is not written over a source" 'is the source of' \
	en encapsulate inbox --secret source --force --out none
check_fails "or a recipe" 'is the recipe of' en decrypt hybrid sealed --no-message --export inbox.recipe -f
check "none of which has left a file" test ! -e none

for name in inbox hybrid; do
	check_fails "$name: the agent refuses it" "'$name' is on ml.*, a type that OpenSSH" \
		en agent $name --socket agent.sock
	check_fails "it has no handle" 'provider does not serve' en handle $name
	check_fails "the provider refuses its URI" "'$name' is a key on ml.*does not serve" \
		env OPENSSL_CONF=/etc/ecc-neon/openssl.cnf openssl pkey -in "ecc-neon:$name" -pubout
done
check_fails "on 3.5 too" "'inbox' is a key on ml-kem-768" env OPENSSL_CONF=/etc/ecc-neon/openssl.cnf \
	"$IN/3.5/ld.so" --library-path "$IN/3.5" "$IN/3.5/openssl" pkey -pubin -in ecc-neon:inbox
check_output "and still serves a curve" "$(en pubkey gw)" \
	env OPENSSL_CONF=/etc/ecc-neon/openssl.cnf openssl pkey -in ecc-neon:gw -pubout
token() { pkcs11-tool --module "$(find /usr/lib -name ecc_neon_pkcs11.so)" "$@"; }
labels() { token --list-objects 2>/dev/null | sed -n 's/^ *label: *//p' | sort -u | xargs; }
check_output "the token passes them over" "binary gw" labels
check_says "and leaves them out of its sizes" 'ECDH1-DERIVE, keySize=\{163,571\}' token --list-mechanisms

afresh manual
echo "valve 7: open" >report
head -c 100000 /dev/urandom >update.img
check_says "the examples of hpke.md" '^valve 7: open$' sh -e "$IN/examples.sh"
forget
