# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Follow docs/curves.md as far as the build, and have OpenSSL use the same numbers.

example() { "$TOP/test/examples.sh" docs/curves.md "$1"; }
hex() { od -An -v -tx1 | tr -d ' \n'; }
number() { sed -n "s/^$1 *= //p" frp256v1.ini | tr -d ' '; }
public() { openssl pkey -in "$1" -pubout -outform DER | tail -c 64 | hex; }

# shellcheck disable=SC2317 # the page calls it
make() {
	"$HARNESS" build -k "$KERNEL" --make "$1" --make ECC_NEON_TESTS=n --make CONFIG_KUNIT= |
		grep '/ecc_neon\.ko$' | xargs -d '\n' cp -t .
}

eval "$(example "Write the row")"
eval "$(example Build)"
example "Use it" >use.sh

cat >parameters.cnf <<END
asn1 = SEQUENCE:parameters
[parameters]
version = INTEGER:1
field = SEQUENCE:field
curve = SEQUENCE:curve
g = FORMAT:HEX,OCTETSTRING:04$(number gx)$(number gy)
n = INTEGER:0x$(number n)
h = INTEGER:1
[field]
type = OID:prime-field
p = INTEGER:0x$(number p)
[curve]
a = FORMAT:HEX,OCTETSTRING:$(number a)
b = FORMAT:HEX,OCTETSTRING:$(number b)
END
openssl asn1parse -genconf parameters.cnf -noout -out parameters.der
for key in own peer; do
	openssl ecparam -inform DER -in parameters.der -genkey -noout -out $key.pem
	public $key.pem >$key.public
done
openssl pkey -in peer.pem -pubout -out peer.pub
openssl ec -in own.pem -outform DER 2>/dev/null | tail -c +10 | head -c 32 | hex >private
openssl pkeyutl -derive -inkey own.pem -peerkey peer.pub | hex >secret
openssl dgst -sha256 -binary own.pem >digest
openssl pkeyutl -sign -inkey own.pem -in digest -out theirs.sig

# OpenSSL has no name for the curve, so the files that name it are put together here.
cat >named.cnf <<END
[sec1]
version = INTEGER:1
key = FORMAT:HEX,OCTETSTRING:$(cat private)
curve = EXPLICIT:0,OID:$(number oid)
[spki]
algorithm = SEQUENCE:algorithm
key = FORMAT:HEX,BITSTRING:04$(cat own.public)
[algorithm]
type = OID:id-ecPublicKey
curve = OID:$(number oid)
END
for form in sec1 spki; do
	openssl asn1parse -genconf named.cnf -genstr SEQUENCE:$form -noout -out $form.der
done
