# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# load, genkey, list, pubkey, handle and remove.

check "there are forms of keys to load" test -s forms
while IFS='|' read -r file password outcome; do
	set -- "$file" ${password:+--password-file "$password"}
	case $outcome in
	=*) gives "load $*" "${outcome#=}" loaded "$@" ;;
	*) check_fails "load $* is refused" "$outcome" loaded "$@" ;;
	esac
done <forms
ready loaded key.pem >/dev/null
loaded cut.pem 2>/dev/null
gives "a refused file leaves the old key in place" key.pub en pubkey form
gives "a password from a descriptor" key.pub loaded key.p12 --password-fd 3 3<password
gives "a key from standard input" p521.pub loaded - <p521.pem
gives "a certificate's key" key.pub loaded key.crt --public
gives "a raw point" key.pub loaded bare-point --public --curve P-256
check_fails "a public key does not sign" 'is a public key' en sign form message -o none
check_fails "no terminal, no password" 'no terminal.*' setsid ecc-neon load locked.pem -n gw
check_fails "no password in the arguments" 'seen by every user' \
	en load locked.pem -n gw --password=x
check_fails "X25519 is not loaded to sign" 'cannot sign' en load x25519.pem -n x --use sign

if kernel_has PKCS8_PRIVATE_KEY_PARSER && rmmod pkcs8_key_parser 2>/dev/null; then
	gives "PKCS#8 without pkcs8_key_parser" key.pub loaded pkcs8.der
	modprobe pkcs8_key_parser
	gives "PKCS#8 with pkcs8_key_parser loaded later" p521.pub loaded p521.pem
else
	skip "other orders of the parsers" "pkcs8_key_parser is not a module"
fi

check_says "load says what it did" "loaded 'gw', a key on nist-p256 to sign" en load key.pem --name gw
check_fails "a name is not replaced" 'exists.*' en load other.pem --name gw
gives "pubkey in DER" spki.der en pubkey gw --format der
gives "pubkey as a point" point en pubkey gw --format raw
check_fails "a name that the kernel would misread" 'cannot be the name' en genkey id:00
check_fails "an unknown key" "no key 'gq'" en pubkey gq
check "keyctl finds the key" keyctl search @u asymmetric gw
keyctl padd asymmetric stock @u <sec1.der >/dev/null
gives "keyctl's key serves in a session of its own" key.pub \
	keyctl session - ecc-neon pubkey stock

check_says "genkey warns" 'lost at reboot' en genkey fresh --curve secp384r1
en pubkey fresh --out "$OUT/fresh.pub"
en sign fresh message --hash sha384 --out "$OUT/fresh.sig"
check_says "list" "^gw +nist-p256 +sign +@u +- +$(sha256sum spki.der | head -c 16)\$" en list
en list --json >"$OUT/list.json"

ready en load key.pem --name daemon --keyring shared --group nogroup
ready en genkey second --keyring shared
check "a group's member signs" as_nobody "ecc-neon sign daemon message -k shared >/dev/null"
check "a later key is the group's too" as_nobody "ecc-neon pubkey second -k shared"
check_fails "but may not remove a key" 'no permission' as_nobody "ecc-neon remove daemon -k shared"
check_fails "or add one" 'no permission' as_nobody "ecc-neon genkey third -k shared"
check_fails "even with the keyring as its session's" 'no permission' \
	as_nobody "ecc-neon remove daemon -k shared" shared
check_fails "or reach root's other keys" "no key 'gw'" as_nobody "ecc-neon pubkey gw"
check_fails "a keyring has one group" "serves the group 'nogroup'" en genkey z -k shared --group 7
ready en genkey own --keyring private
check_fails "other keys are not shared by the way" 'not for the group' \
	en genkey z -k private --group nogroup
ready en genkey gw --keyring shared
check_fails "a name in two keyrings" 'Choose one with --keyring' en pubkey gw
check "remove" en remove gw --keyring shared
gives "leaves the other of that name" key.pub en pubkey gw
check_fails "a mistyped name stops remove" "no key 'gq'" en remove gw gq

check "handle" en handle daemon --out handle.pem
check "handle, for a compressed certificate" en handle daemon --cert compressed.crt -o compact.pem
check_fails "handle, for another key's certificate" 'another key' en handle daemon --cert ca.crt
check_fails "a handle is not a key to load" 'is a handle' en load handle.pem --name h
