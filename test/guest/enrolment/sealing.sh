# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# load and genkey with a source.

afresh sealing
check_says "load seals a key" 'loaded and sealed' kept load "$IN/key.key" --name old -o recipes/old.recipe
check_lacks "genkey does, and has no warning" 'lost at reboot' \
	kept genkey inbox --curve X448 --use decrypt --audit --out recipes/inbox.recipe
check "on a binary curve too" kept genkey link -c K-283 --use derive --out recipes/link.recipe
openssl genpkey -algorithm ED25519 -out ed.pem
check "an Ed25519 key is sealed" kept load ed.pem --name ed --out recipes/ed.recipe
for curve in ed25519 brainpool-p384; do
	check "one is provisioned on $curve" kept provision $curve -c $curve -o recipes/$curve.recipe
done
provisioned() { fingerprint ed25519 && fingerprint brainpool-p384; }
provisioned=$(provisioned)
link=$(fingerprint link)
echo hello | en encrypt inbox --out message
check_fails "--out needs a source" 'source is missing' en genkey x --out x.recipe
check_fails "a public key is not sealed" 'no secret to seal' kept load "$IN/ca.crt" -n x --public

forget
check "restore" en restore recipes
check_output "the loaded key is back" "$(openssl pkey -in "$IN/key.key" -pubout)" en pubkey old
check_output "and so is a generated one" "$link" fingerprint link
check_output "and the provisioned ones" "$provisioned" provisioned
en sign ed ed.pem --out ed.sig
openssl pkeyutl -sign -rawin -inkey ed.pem -in ed.pem -out ed.openssl
check "the Ed25519 key signs as its file does" cmp ed.sig ed.openssl
check_output "the generated one opens what it was sent" hello en decrypt inbox message
check_says "doctor opens them again" "its source gives 'old' again" en doctor recipes

# member NAME FIELD: of the key's object in the list.
member() { en list --json | sed -n "/\"name\": \"$1\"/,/}/ s/^ *\"$2\": \(.*\),$/\1/p"; }
check_output "a use is counted" 1 member inbox uses
head -c 80 /dev/zero | en decrypt inbox 2>/dev/null
check_output "and so is a refusal" 1 member inbox refusals
check_output "another key has neither" 0 member old uses
check_output "auditing comes back with the key" true member inbox audit
check_output "and only with that key" false member old audit

forget
# refuses WHAT PATTERN SED-SCRIPT
refuses() {
	sed "$3" recipes/old.recipe >edited.recipe
	check_fails "$1" "$2" en restore edited.recipe
}
ready en provision x --source-file other --master-file master
ready en remove x
refuses "a wrong source" 'sealed under another source' '/^source-file/s/source$/other/'
refuses "a changed byte" 'has been changed' '/^sealed/{s/0$/1/;t;s/.$/0/}'
refuses "a changed use" 'has been changed' 's/^use: .*/use: derive/'
refuses "a changed public half" 'has been changed' '/^public/{s/0$/1/;t;s/.$/0/}'
refuses "a shortened sealed key" 'cut short or damaged' '/^sealed/s/..$//'
refuses "a cut recipe" 'is cut short' '/^sealed/q'
check_silent "none of them left a key" en list --names

head -c 32 /dev/urandom | keyctl padd user kmk @u >/dev/null
keyctl add encrypted board 'new user:kmk 32' @u >/dev/null
check "a source in a keyring seals too" en genkey ringed --source board
check_says "it is removed, and doctor says what it could not try" '^skipped +source.*not made again' \
	en doctor ringed.recipe
