# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# What is particular to Ed25519 and Brainpool keys, and keys on a curve that the command lacks.

ready en load ed25519.pem --name ed
for size in 0 1 65535; do
	gives "Ed25519 signs $size bytes as OpenSSL does" ed.$size.openssl en sign ed ed.$size
	check_says "and verifies them" '^Verified OK$' en verify ed ed.$size -s ed.$size.openssl
done
piped() { head -c "$1" ed.65535 | en sign ed; }
gives "it signs all that a pipe brings" ed.65535.openssl piped 65535
check "it verifies with a certificate" en verify --pubkey ed25519.crt ed.1 -s ed.1.openssl
check_fails "but not other data" 'does not match' en verify ed ed.0 -s ed.1.openssl
check_fails "or ECDSA's signature" "It is ECDSA's" en verify ed message -s gw.openssl
{ cat ed.65535 && echo; } >ed.65536
for file in ed.65536 /dev/zero; do
	check_fails "$file is over the limit" 'larger than 65535 bytes' en sign ed $file -o none
done
check_fails "for verifying too" 'larger than 65535 bytes' en verify ed ed.65536 -s ed.1.openssl
check_fails "it takes no hash" 'leave out --hash' en sign ed ed.1 --hash sha512 -o none
check_fails "and writes no DER" 'never DER' en sign ed ed.1 --format der -o none
gives "its public half is 32 bytes" ed25519.point en pubkey ed --format raw
check_fails "it does not derive" 'can only sign' en derive ed --peer ed25519.pub
check_fails "and is not made to" 'can only sign' en genkey none --curve Ed25519 --use derive
check_fails "nothing is encrypted to it" 'ed25519 has no encryption' en encrypt ed ed.1
check "none of which has left a file" test ! -e none
check_says "selftest has its known answer" '^ok +ed25519 eddsa' en selftest --curve ed25519
check_says "bench times it beside OpenSSL" '^ed25519 +verify +[a-z]+( +[0-9.]+){4}$' \
	en bench --curve ed25519 --seconds 0.01
ready en handle ed --out ed.handle
check_says "doctor has OpenSSL sign with its handle" 'ok +provider: OpenSSL signs with' \
	en doctor --openssl-conf /etc/ecc-neon/openssl.cnf --handle ed.handle --cert ed25519.crt

for name in bp256 bp384 bp512; do
	ready en load $name.pem --name agree --use derive --force -q
	gives "derive with $name" $name.shared en derive agree --peer $name-peer.pub
done
check_fails "Brainpool has no encryption" 'brainpool-p256 has no encryption' \
	en genkey none --curve brainpoolP256r1 --use decrypt
check_fails "and no name in SSH" 'brainpool-p256, a curve that OpenSSH does not have' \
	en pubkey bp256 --format ssh
check_says "selftest has its known answers" '^2 ok, 0 failed$' en selftest --curve bp256
columns() { en list | awk '{ print index($0, $1 == "NAME" ? "KEYRING" : "@u") }' | grep -vx 0 | uniq | wc -l; }
check_output "its name keeps the list's columns in line" 1 columns

# This build of the command has a row only for P-256, and so none for P-224,
# as none has for a curve of the user's own.
lacking() { ecc-neon-lacking "$@"; }
ready en genkey odd --curve P-224 --keyring odd
check_says "list names a key whose curve has no row" '^odd +nist-p224 +sign +odd +- +-$' lacking list
check_says "status names the curve" '^nist-p224 +(simd|scalar|generic) ' lacking status
check_says "selftest skips it" '^skipped +nist-p224: no known answers' lacking selftest
check_says "doctor skips it" "^skipped +curve: 'odd' is on nist-p224" lacking doctor -k odd
check_fails "sign says why it cannot" 'nist-p224, a curve that was added' lacking sign odd message
check_fails "and so does genkey" 'nist-p224 is a curve that was added' lacking genkey none -c nist-p224
check_fails "and an agent with no other key" 'that was added' lacking agent odd --socket agent.sock
ecc-neon-lacking agent odd gw --socket agent.sock 2>agent.log &
for _ in $(seq 60); do
	grep -q 'listening' agent.log || sleep 1
done
kill $! && wait $!
check_equal "one with another key starts" 0 $?
check "with a warning" grep "warning.*'odd' is on nist-p224" agent.log
keyctl setperm %asymmetric:odd 0x3f3f0909
check_fails "doctor still checks its permissions" "every user can use the key 'odd'" \
	lacking doctor -k odd
check "remove takes it" lacking remove odd
keyctl unlink %:odd @u >/dev/null
