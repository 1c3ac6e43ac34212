# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2034
#
# The part of forms.sh that is in OpenSSH's formats, with the keys that it has made.

# shellcheck source=test/command/ssh-wire.sh
. "$(dirname "$0")/ssh-wire.sh"

keygen() { quietly ssh-keygen -q "$@"; }
# to_openssh NAME FILE [PASSWORD]: NAME.pem as FILE, and FILE.pub.
to_openssh() {
	install -m 600 "$1.pem" "$2"
	keygen -p -N '' -f "$2" >/dev/null
	keygen -c -C 'root@gateway seven' -f "$2" >/dev/null
	[ -z "${3-}" ] || keygen -p -a 1 -N "$3" -f "$2" >/dev/null
}
armour() {
	echo '-----BEGIN OPENSSH PRIVATE KEY-----'
	base64 -w 70
	echo '-----END OPENSSH PRIVATE KEY-----'
}
# overwritten FILE OFFSET: as a key's file, with eight bytes changed.
overwritten() { { head -c "$2" "$1"; printf mismatch; tail -c +$(($2 + 9)) "$1"; } | armour; }
# with_secret HEX NAME: a key on P-256 whose number has no or an extra leading byte in SSH.
with_secret() {
	printf '%s\n' asn1=SEQUENCE:key '[key]' version=INT:1 "secret=FORMAT:HEX,OCT:$1" \
		curve=EXP:0,OID:prime256v1 >secret.cnf
	ossl asn1parse -genconf secret.cnf -noout -out secret.der
	ossl ec -inform DER -in secret.der -out "$2.pem"
	ossl pkey -in "$2.pem" -pubout -out "$2.pub"
}

rm -f id_*
new p384 EC -pkeyopt group:P-384
with_secret "000070$(printf %058d 7)" short
with_secret "f0$(printf %062d 7)" high
list=forms
for name in key other p384 p521 short high; do
	to_openssh $name id_$name
	gives id_$name $name.pub
done
crlf id_key | utf16 UTF-16 >id_utf16
{ printf '\357\273\277'; crlf id_key; } >id_bom
{ echo 'ecdsa_private: |'; sed 's/^/    /' id_key; } >id_yaml
printf '{"key": "%s"}\n' "$(sed 's/$/\\n/' id_key | tr -d '\n')" >id_json
tr '\n' ' ' <id_key >id_one_line
grep -v -e --- id_key >id_bare
cat id_key.pub id_key >id_both
for file in id_utf16 id_bom id_yaml id_json id_one_line id_bare id_both; do
	gives $file key.pub
done

to_openssh key id_locked 'pass word'
keygen -t ed25519 -N '' -C 'root@gateway seven' -f id_ed25519
keygen -t ed25519 -N 'pass word' -a 1 -f id_ed25519_locked
unarmour id_key >id_key.bin
unarmour id_other >id_other.bin
# On P-256 the public key is at 43, the second copy of it at 159 and the secret at 263.
{ head -c 147 id_key.bin; tail -c +148 id_other.bin; } | armour >id_mismatched
overwritten id_key.bin 270 >id_wrong_secret
{ text sk-ecdsa-sha2-nistp256@openssh.com; head -c 147 id_key.bin | tail -c 81; text ssh:; } >id_sk.bin
{ head -c 39 id_key.bin; string <id_sk.bin; text 'a handle'; } | armour >id_sk
sed 5d id_key >id_line_lost
head -n 6 id_key >id_cut
cat id_key id_other >id_two
printf 'PuTTY-User-Key-File-3: ecdsa-sha2-nistp256\nPublic-Lines: 1\n%s\n' \
	"$(cut -d ' ' -f 2 id_key.pub)" >id_putty
refused id_locked '<id_locked; .* ssh-keygen -p -m PKCS8' password
refused id_sk 'FIDO security key'
refused id_mismatched 'halves .* do not match'
refused id_wrong_secret 'halves .* do not match'
refused id_line_lost damaged
refused id_cut 'cut short'
refused id_two 'more than one private key'
refused id_putty "PuTTY's own format"
refused id_key.pub 'but no private key'

# The seed is at 161, between the second and the third copy of the public key.
unarmour id_ed25519 >id_ed25519.bin
{ head -c 16 ed25519.der && tail -c +162 id_ed25519.bin | head -c 32; } >id_seed.der
ossl pkey -inform DER -in id_seed.der -pubout -out id_seed.pub
overwritten id_ed25519.bin 170 >id_wrong_seed
overwritten id_ed25519.bin 200 >id_wrong_copy
crlf id_ed25519 | utf16 UTF-16 >id_ed25519_utf16
gives id_ed25519 id_seed.pub
gives id_ed25519_utf16 id_seed.pub
refused id_ed25519_locked "<id_ed25519_locked; .* ssh-keygen -p -N ''" password
refused id_wrong_seed 'halves .* do not match'
refused id_wrong_copy 'halves .* do not match'

list=public-forms
for name in key p384 p521; do
	gives id_$name.pub $name.pub
done
keygen -s id_other -I gateway id_key.pub id_p521.pub
gives id_p521-cert.pub p521.pub
keygen -e -f id_key.pub >id_rfc4716
sed 's/^/command="echo AAAA",no-pty /' id_key.pub >id_authorized
{ echo '# gw:22 SSH-2.0'; sed 's/^/gw /; p; s/^gw/[192.0.2.1]:22/' id_key.pub; } >id_known
crlf id_key.pub | utf16 UTF-16 >id_utf16.pub
sed 's/ /\xc2\xa0/g' id_key.pub >id_nbsp.pub
sed 's/ /\xc2\xa0/g' id_rfc4716 >id_nbsp_rfc4716
fold -w 60 id_key.pub | sed 's/^/> /' >id_mailed.pub
printf '{"key": "%s"}' "$(sed 's|/|\\/|g' id_key.pub)" >id_json.pub
for file in id_key-cert.pub id_rfc4716 id_authorized id_known id_utf16.pub id_nbsp.pub \
	id_nbsp_rfc4716 id_mailed.pub id_json.pub; do
	gives $file key.pub
done
echo "sk-ecdsa-sha2-nistp256@openssh.com $(base64 -w 0 id_sk.bin)" >id_sk.pub
sed 's/......= / /' id_key.pub >id_cut.pub
cat id_key.pub id_other.pub >id_two.pub
cat id_ed25519.pub id_key.pub >id_mixed.pub
refused id_sk.pub 'FIDO security key'
refused id_cut.pub 'damaged, cut short'
refused id_two.pub 'more than one public key'
refused id_mixed.pub 'more than one public key'
refused id_p384.pub 'on nist-p384, not on nist-p256' P-256
refused id_key "'ssh-keygen -y'"

keygen -s id_other -I gateway id_ed25519.pub
keygen -e -f id_ed25519.pub >id_ed25519_rfc4716
fold -w 60 id_ed25519.pub | sed 's/^/> /' | crlf >id_ed25519_mailed.pub
printf '{"key": "%s"}' "$(sed 's|/|\\/|g' id_ed25519.pub)" >id_ed25519_json.pub
cut -d ' ' -f 1,2 id_ed25519.pub | sed 's/^/gw /; p' >id_ed25519_known
for file in .pub -cert.pub _rfc4716 _mailed.pub _json.pub _known; do
	gives id_ed25519$file id_seed.pub
done
# Here the comment, or the next line, has digits enough to fill the key up.
sed 's/.... root/ root/' id_ed25519.pub >id_ed25519_cut.pub
{ sed 's/.... root.*//' id_ed25519.pub && echo gateway; } >id_ed25519_cut_line.pub
sed 's/ root/A&/' id_ed25519.pub >id_ed25519_long.pub
for file in cut cut_line long; do
	refused id_ed25519_$file.pub 'damaged, cut short'
done
