# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"

date +%s >now
"$TOP/test/examples.sh" docs/ssh.md "Logging in and signing" 1 >make-key.sh
"$TOP/test/examples.sh" docs/ssh.md "Logging in and signing" 2 >use-key.sh
echo "valve 7: open" >report

for bits in 256 384 521; do
	ssh-keygen -q -t ecdsa -b $bits -N '' -C p$bits -f p$bits
done
ssh-keygen -q -t ecdsa -N '' -C host -f host
ssh-keygen -q -t ecdsa -N 'pass word' -a 1 -C locked -f locked
ssh-keygen -q -t ed25519 -N '' -C ed -f ed
ssh-keygen -q -t ed25519 -N 'pass word' -a 1 -C locked -f locked-ed
ssh-keygen -q -t ed25519 -N '' -f authority
ssh-keygen -q -t rsa -b 2048 -N '' -C rsa -f rsa
ssh-keygen -q -t rsa -b 4096 -N '' -C rsa4096 -f rsa4096
cp rsa locked-rsa
ssh-keygen -q -p -N 'pass word' -a 1 -f locked-rsa >/dev/null
ssh-keygen -q -s authority -I gateway -n root p384.pub ed.pub rsa4096.pub
mv rsa4096-cert.pub rsa-certificate
mv p384-cert.pub certificate
mv ed-cert.pub ed-certificate
ssh-keygen -q -Y sign -n file -f ed <report >ed.openssh
ssh-keygen -q -Y sign -n file -f rsa <report >rsa.openssh

# What agent-probe sends.
# shellcheck source=test/command/ssh-wire.sh
. "$TOP/test/command/ssh-wire.sh"
list_request >list
sign_request p256.pub >sign
cat list sign list >three
for flags in 2 4 0 1; do
	sign_request rsa.pub $flags
done >rsa-hashes

# Adding and removing, in all their forms, locking, extensions, and types that do not exist.
for type in 1 7 9 17 18 19 20 21 22 23 25 26 27 255; do
	{ printf '%b' "\\0$(printf %o $type)" && blob p256.pub | string; } | string
done | cat - sign >others

{
	sign_request p384.pub
	sign_request authority.pub
	tail -c +5 sign | head -c 60 | string
	{ tail -c +5 sign && echo; } | string
	cat sign
} >wrong

# 256 KiB, less the type, the key, the data's length and the flags.
{ printf '\0\4\0\0\015' && blob p256.pub | string && printf '\0\3\377\213' &&
	head -c $((0x3ff8b + 4)) /dev/zero; } >largest

# Ed25519 on no data, on 65535 bytes, and on one more.
ed_request() { printf '%b\015' "$1" && blob ed.pub | string && printf %b "$2" && head -c $(($3 + 4)) /dev/zero; }
{
	ed_request '\0\0\0\0100' '\0\0\0\0' 0
	ed_request '\0\01\0\077' '\0\0\0377\0377' 65535
	ed_request '\0\01\0\0100' '\0\01\0\0' 65536
	cat sign
} >ed-lengths

printf '\0\4\0\1' >larger
printf '\377\377\377\377' >huge
printf '\0\0\0\0' >empty
printf '\0\0' >half-length
