# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Every subcommand of ecc-neon, against OpenSSL's answers from prepare.sh.

# shellcheck source=test/command/provision.sh
. ./provision.sh
cd "$IN" || exit
en() { ecc-neon "$@"; }
# A step that only sets a test up.
ready() { "$@" 2>errors || fail "setting up: $*" "$(cat errors)"; }
gives() {
	local what="$1" expected="$2"
	shift 2
	if "$@" >result 2>errors && cmp -s result "$expected"; then
		pass "$what"
	else
		fail "$what" "$*: $(cat errors)"
	fi
}
loaded() { en load "$@" --name form --force -q && en pubkey form; }

for command in "load key.pem --name gw" "sign gw message -o none" status selftest; do
	# shellcheck disable=SC2086 # the words are the arguments
	check_fails "$command: the module is missing" 'not loaded' en $command
done
check_fails "doctor finds the module missing" 'FAILED +module' en doctor

# Registered first, this parser refuses every plain PKCS#8 payload that is not RSA.
modprobe pkcs8_key_parser 2>/dev/null
load_module || exit

for part in keys operations families reports; do
	# shellcheck source=/dev/null
	. "$SUITE/$part.sh"
done

# shellcheck disable=SC2046 # no name has a space
check "remove takes several keys" en remove $(en list --names)
check_silent "and none is left" en list --names
keyctl unlink %:shared @u >/dev/null
keyctl unlink %:private @u >/dev/null
rmmod pkcs8_key_parser 2>/dev/null

# The suite command_restore does the same with a reboot in between.
mkdir disk && cd disk || exit
provision_keys
restore_keys
