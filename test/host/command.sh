#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# What needs no module in the ecc-neon command: its file readers under ASan and
# UBSan, what it does as a sender, its command line, its installation, and its manual and completion.

# shellcheck source=test/harness/guest/tap.sh
. "$TAP_LIB"
"$HARNESS" install gcc libc6-dev libkeyutils-dev libp11-kit-dev libssl-dev openssh-client \
	openssl || exit
out=$TOP/build/tools-sanitize
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

make -s -j2 -C "$TOP" "$out/read-key" install-tools TOOLS_OUT="$out" DESTDIR="$work/root" \
	PREFIX=/usr CFLAGS="-O1 -Werror -fsanitize=address,undefined" || exit
PATH=$work/root/usr/bin:$out:$PATH
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=halt_on_error=1:exitcode=99
"$TOP/test/command/forms.sh" || exit

# exits WHAT STATUS PATTERN COMMAND...: unlike check_fails, a sanitizer's report is no refusal.
exits() {
	local what=$1 status=$2 pattern=$3 output
	shift 3
	tap_telling "$what" "$pattern" || return 0
	output=$("$@" 2>&1)
	if [ $? = "$status" ] && grep -Eq -e "$pattern" <<<"$output"; then
		pass "$what"
	else
		fail "$what" "$output"
	fi
}

public_half() { read-key "$@" 2>&1 | grep -Ev '^[0-9a-f]+$'; }

# reads KIND LIST
reads() {
	local file extra outcome
	check "there are $1 forms to read" test -s "$2"
	while IFS='|' read -r file extra outcome; do
		set -- "$1" "$file" ${extra:+"$extra"}
		case $outcome in
		=*) check_output "$*" "$(cat "${outcome#=}")" public_half "$@" ;;
		*) exits "$* is refused" 1 "$outcome" read-key "$@" ;;
		esac
	done <"$2"
}
reads private forms
reads public public-forms

check_output "an RSA key goes to the kernel as PKCS#1, from OpenSSH's file too" \
	"$(od -An -v -tx1 rsa4096.der | tr -d ' \n')" sh -c 'read-key private id_rsa4096 | tail -n 1'

truncate -s 1T huge
exits "a huge file is refused unread" 1 'larger than 1 MiB' read-key private huge
check_equal "the terminal is asked for a password, and does not show it" "True False" \
	"$(python3 - <<'PYTHON'
import os, pty, termios, time
child, terminal = pty.fork()
if not child:
    os.execlp("read-key", "read-key", "private", "locked.pem")
seen = b""
while not seen.endswith(b"Password for locked.pem: "):
    seen += os.read(terminal, 1)
# libcrypto turns the echo off just after its prompt, which no person is quick enough to see.
for _ in range(1000):
    if not termios.tcgetattr(terminal)[3] & termios.ECHO:
        break
    time.sleep(0.01)
os.write(terminal, b"pass word\n")
while b"END PUBLIC KEY" not in seen:
    seen += os.read(terminal, 1)
print(open("key.pub").read().encode().replace(b"\n", b"\r\n")[:90] in seen, b"pass word" in seen)
PYTHON
)"

# Version 1 of the recipe, which every later release must read.
cat >recipe <<RECIPE
ecc-neon recipe 1
name: gw
curve: nist-p256
use: sign
label: Tür: 7 # east
public: $(tr -d ' \n' <point.hex)
source-file: /etc/ecc-neon/source
master-file: /etc/ecc-neon/master
keyring: ipsec
group: ipsec
RECIPE
edited() { sed "$1" recipe | read-key recipe -; }
written=$(grep -v ^public recipe; grep ^public recipe)
check_output "a recipe reads back, with its public half last" "$written" read-key recipe recipe
sed '1i# a comment' recipe | sed 's/.*/  & \r/' | iconv -t UTF-16 >windows-recipe
check_output "and so does one from Windows" "$written" read-key recipe - <windows-recipe
exits "a later version" 1 'version 3' edited '1s/1/3/'
exits "a field of version 2 in version 1" 1 "'user' needs version 2" edited s/^group/user/
exits "an unknown field" 1 "line 5: the field 'lable' is unknown" edited s/label/lable/
exits "a repeated field" 1 'there twice' edited /^use/p
exits "a missing field" 1 "no 'public' field" edited /^public/d
exits "a cut public key" 1 "damaged 'public' field" edited '/^public/s/..$//'
exits "a key file for a recipe" 1 'not a recipe' read-key recipe key.pem

cat >sealed-recipe <<RECIPE
ecc-neon recipe 2
name: gw
curve: nist-p256
use: sign
source: board
keyring: web
user: www
audit: yes
id: 01ff
sealed: 0100112233
certificate: $(openssl x509 -in key.crt -outform DER | base64 -w0)
certificate: $(openssl x509 -in ca.crt -outform DER | base64 -w0)
public: $(tr -d ' \n' <point.hex)
RECIPE
check_output "version 2 reads back" "$(cat sealed-recipe)" read-key recipe sealed-recipe
exits "another key's certificate" 1 'not for its' read-key recipe <(sed 11d sealed-recipe)
exits "a damaged certificate" 1 'line 12: the certificate is damaged' \
	read-key recipe <(sed '12s/....$//' sealed-recipe)

# cuts RECIPE STEP: the lengths, short of the last newline, at which it is not refused as cut.
cuts() {
	local len
	for ((len = 0; len < $(wc -c <"$1") - 1; len += $2)); do
		[[ $(head -c $len "$1" | read-key recipe - 2>&1) == *'cut short'* ]] || echo $len
	done
}
echo "$written" >written
check_silent "a recipe that is cut anywhere is refused as such" cuts written 1
check_silent "and so is one of version 2" cuts sealed-recipe 7

exits "no command" 2 '^Usage' ecc-neon
exits "an unknown command" 2 "no command 'sing'" ecc-neon sing
exits "another command's option" 2 'no option --peer' ecc-neon sign gw --peer x
exits "an option with no value" 2 'needs a value' ecc-neon sign gw --out
exits "a size that RSA does not have" 2 'Choose rsa2048' ecc-neon genkey gw --type rsa
exits "provisioning RSA" 1 'ecc-neon genkey --type rsa2048' ecc-neon provision gw --type RSA-2048
exits "--version" 0 '^ecc-neon [0-9]' ecc-neon --version

# shellcheck source=/dev/null
. "$TOP/test/command/post-quantum.sh"

manual=$(sed 's/\\-/-/g' root/usr/share/man/man1/ecc-neon.1)
# shellcheck source=/dev/null
. root/usr/share/bash-completion/completions/ecc-neon
completes() {
	COMP_WORDS=(ecc-neon "$@") COMP_CWORD=$#
	_ecc_neon
	echo "${COMPREPLY[*]}"
}
commands=$(completes '')
check_equal "completion has every command" "$(ecc-neon --help | grep -c '^  [a-z]')" \
	"$(wc -w <<<"$commands")"
for command in $commands; do
	missing=
	options=$(completes "$command" --)
	[ -n "$options" ] || missing=" (no option completes)"
	for word in "$command" $options; do
		grep -qFw -e "$word" <<<"$manual" || missing+=" $word"
	done
	check "the manual has $command and its options" test -z "$missing"
done
check_output "completion of an option" --signature completes verify --si
check_output "completion of a curve" "curve25519 curve448" completes genkey --curve cu
check_output "and of a family's" "brainpool-p256 brainpool-p384 brainpool-p512" \
	completes genkey --curve br
for curve in $(ecc-neon help curves); do
	grep -qFw -e "$curve" <<<"$manual" || echo "$curve"
done >unlisted
check_silent "the manual has every curve" cat unlisted
check_output "completion of a type" "rsa2048 rsa3072 rsa4096" completes genkey --type r
check_output "completion of a padding" "pkcs1 pss" completes sign gw --padding p
check_output "completion of an AEAD" "aes-128-gcm aes-256-gcm" completes encrypt --aead a
check_output "completion of a step" switch completes rotate sw
check_output "completion of a value" "derive decrypt" completes genkey --use de
