# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# OpenSSH's key files, in and out.  test/command/ssh-forms.sh has their many forms.

for name in p256 p384 p521 ed rsa rsa4096 host; do
	check "load reads OpenSSH's $name" ecc-neon load $name --name $name
	check_output "and pubkey prints its .pub file" "$(cat $name.pub)" \
		ecc-neon pubkey $name --format ssh
	rm $name
done

ecc-neon genkey binary --curve K-233 2>/dev/null
ecc-neon genkey brainpool --curve brainpool-p256 2>/dev/null
ecc-neon genkey link --use derive 2>/dev/null
check_fails "pubkey refuses a curve that SSH lacks" 'nist-k233, a curve that OpenSSH does not' \
	ecc-neon pubkey binary --format ssh

printf '#!/bin/sh\necho pass word\n' >askpass
chmod +x askpass
echo 'pass word' >password

# converts FILE: follow the advice of load, and print the key that comes of it.
converts() {
	local advice copy
	export SSH_ASKPASS="$PWD/askpass" SSH_ASKPASS_REQUIRE=force
	cp "$1" before
	advice=$(ecc-neon load --name locked --force -- "$1" 2>&1 | grep 'ssh-keygen -p')
	[ -n "$advice" ] && eval "$advice" >&2 && cmp "$1" before && [ ! -e injected ] &&
		ecc-neon load "$copy" --name locked --password-file password --force >&2 &&
		ecc-neon pubkey locked --format ssh
}

# shellcheck disable=SC2016 # the name is the test
awkward='-f it'\''s $(touch injected); `touch injected` "*"'
cp locked "./$awkward"
printf '\357\273\277%s' "$(sed 's/$/\r/' locked)" >locked-windows
check_fails "a key with a password is refused" 'has a password' ecc-neon load locked --name locked
for file in locked "$awkward" locked-windows; do
	check_output "the printed command converts a copy of $file" "$(cat locked.pub)" \
		converts "./$file"
done
mkdir -p /dev/shm
check_output "and one of an Ed25519 key" "$(cat locked-ed.pub)" converts locked-ed
check_output "and of an RSA key" "$(sed 's/ rsa$/ locked/' rsa.pub)" converts locked-rsa
