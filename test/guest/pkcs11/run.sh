# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

MODULE=$(sed -n 's/^module: //p' /usr/share/p11-kit/modules/ecc-neon.module)

token() { token-test "$MODULE" "$@"; }

# as UID COMMAND...: with none of root's keyrings, and a home on the disk.
as() {
	local uid="$1"
	shift
	HOME=/disk/home nsenter -S "$uid" -G "$uid" keyctl session - "$@" 2>/tmp/as.log ||
		{ cat /tmp/as.log >&2 && false; }
}
user_token() { as 1000 token-test "$MODULE" "$@"; }

# The command that the refusal in FILE advises.
advice() { sed -n 's/^ecc_neon_pkcs11: there is no .*source with: //p' "$1" | grep .; }

first_keys() {
	token generate "it's first" >code 2>log
	check_output "with no source, a token key is CKR_TOKEN_WRITE_PROTECTED" 0xe2 cat code
	check_silent "and nothing is written" find /etc/ecc-neon/ -type f
	check "the log line's command runs" sh -c "$(advice log || echo false)"
	check "and has made that key" token show "it's first"

	user_token generate first >code
	check_output "the same for another user" 0xe2 cat code
	check "whose own command runs" as 1000 sh -c "$(advice /tmp/as.log || echo false)"
	check_output "and who then generates a key" 0 user_token generate own
}

other_keys() {
	cat "$IN/gw.crt" "$IN/root.crt" >chain.crt &&
		ecc-neon load "$IN/gw.key" --name gw --cert chain.crt --out /etc/ecc-neon/recipes/gw.recipe \
			--source-file /etc/ecc-neon/source --master-file /etc/ecc-neon/master &&
		ecc-neon load "$IN/root.crt" --public --name peer --keyring web --user nobody &&
		ecc-neon genkey shared --keyring web &&
		ecc-neon genkey p521 --curve p521 &&
		ecc-neon genkey k163 --curve k163 &&
		ecc-neon genkey bp256 --curve brainpool-p256 &&
		ecc-neon genkey bp512 --curve brainpool-p512 &&
		ecc-neon load "$IN/ed25519.key" --name ed25519 &&
		ecc-neon load "$IN/rsa.key" --name rsa &&
		ecc-neon load "$IN/inbox.key" --name inbox --use decrypt &&
		ecc-neon genkey m221 --curve m221 &&
		ecc-neon genkey x25519 --curve x25519 &&
		ecc-neon genkey ecdh --use derive
}

# The system calls of twenty signatures, by name and number.
traced() {
	strace -o trace token-test "$MODULE" traced made &&
		awk -F '[(,]' '/^getppid/ { on = !on; next } on { print $1, $2 }' trace | uniq -c | xargs
}

identities() {
	token show gw && token show made && user_token show own && ecc-neon pubkey edwards
}

before_reboot() {
	first_keys
	check "the other keys are added" other_keys
	token api 2>log || fail "the API's test runs to its end" "$(cat log)"
	check "the log says why a label was refused" grep "there is a key or a recipe called 'gw'" log
	check "and the limit of a message" grep "'ed25519' takes a message of at most 65535 bytes" log
	check "and what CKM_RSA_PKCS takes" grep 'CKM_RSA_PKCS takes only a DigestInfo' log
	check_output "and why each oracle is refused" 3 grep -c 'both are oracles; Sign with' log
	check_silent "each of its messages is one line" sed '/^ecc_neon_pkcs11: /d' log
	as 65534 token-test "$MODULE" guest shared || fail "another user's test runs to its end"
	check_output "a signature is one system call" "20 keyctl KEYCTL_PKEY_SIGN" traced
	identities >/disk/identities
}

after_reboot() {
	check_fails "the reboot took root's keys" 'the key is there' token show made
	check "the boot's script restores them" /etc/init.d/ecc-neon-keys start
	check_output "ids, origins and certificates are as before; the token restored the user's key" \
		"$(cat /disk/identities)" identities
	check_lacks "destroyed and renamed keys do not come back" 'doomed|fresh' ecc-neon list --names
	check "the user removes the key" as 1000 ecc-neon remove own
	check_fails "and it stays removed" 'the key is there' user_token show own
}

mount_disk || exit
mkdir -p /disk/etc /disk/home
chown 1000:1000 /disk/home
mount --bind /disk/etc /etc/ecc-neon
check_fails "without the kernel's module, no key is made" 'is not loaded' \
	sh -c "! token-test $MODULE generate early"
load_module

if [ "$BOOT" = 1 ]; then before_reboot; else after_reboot; fi

keyctl clear @u
as 1000 keyctl clear @u
