# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2034
#
# The part of forms.sh that is RSA's, in OpenSSL's formats and in OpenSSH's.

list=forms
"$(dirname "$0")/rsa-keys.py"
new rsa2048 RSA -pkeyopt rsa_keygen_bits:2048
for name in rsa3072 rsa4096 rsa-small-p rsa-e3 rsa-e256; do
	ossl pkey -inform DER -in $name.der -out $name.pem
	ossl pkey -in $name.pem -pubout -out $name.pub
	gives $name.der $name.pub
done
ossl req -x509 -key rsa4096.pem -subj /CN=rivest -days 9000 -out rsa4096.crt
ossl rsa -in rsa2048.pem -traditional -out pkcs1.pem
ossl pkcs8 -topk8 -nocrypt -in rsa2048.pem -outform DER -out rsa-pkcs8.der
crlf pkcs1.pem | utf16 UTF-16 >pkcs1-utf16.pem
to_openssh rsa2048 id_rsa2048
to_openssh rsa4096 id_rsa4096
for file in rsa2048.pem pkcs1.pem rsa-pkcs8.der pkcs1-utf16.pem id_rsa2048; do
	gives $file rsa2048.pub
done
gives id_rsa4096 rsa4096.pub
gives rsa-v2.der rsa-small-p.pub

ossl rsa -in rsa2048.pem -traditional -aes128 -passout file:password -out pkcs1-locked.pem
ossl pkcs8 -topk8 -in rsa2048.pem -passout file:password -outform DER -out rsa-locked.der
ossl pkcs12 -export -inkey rsa4096.pem -in rsa4096.crt -passout file:password -out rsa4096.p12
to_openssh rsa2048 id_rsa_locked 'pass word'
gives pkcs1-locked.pem rsa2048.pub password
gives rsa-locked.der rsa2048.pub password
gives rsa4096.p12 rsa4096.pub password
refused pkcs1-locked.pem 'wrong password' wrong-password
refused id_rsa_locked '<id_rsa_locked; .* ssh-keygen -p -m PKCS8' password

new rsa1024 RSA -pkeyopt rsa_keygen_bits:1024
new rsa2047 RSA -pkeyopt rsa_keygen_bits:2047
new rsa-three RSA -pkeyopt rsa_keygen_bits:2048 -pkeyopt rsa_keygen_primes:3
new rsa-pss RSA-PSS -pkeyopt rsa_keygen_bits:1024
to_openssh rsa1024 id_rsa1024
refused rsa1024.pem 'an RSA key of 1024 bits'
refused id_rsa1024 'an RSA key of 1024 bits'
refused rsa2047.pem 'an RSA key of 2047 bits'
refused rsa-three.pem 'more than two primes'
refused rsa-unequal.der 'primes of unequal length, 1025 and 1023 bits'
refused rsa-even.der 'exponent is even'
refused rsa-e1.der 'exponent is under 3'
refused rsa-e257.der 'exponent is longer than 256 bits'
refused rsa-pss.pem 'an RSA-PSS key'
for part in n e d p q dp dq qinv; do
	refused rsa-wrong-$part.der 'parts .* do not belong together'
done
refused rsa-v2-mismatched.der 'halves .* do not match'
# The modulus is at 69 and again at 350, and d at 618.
unarmour id_rsa2048 >id_rsa2048.bin
overwritten id_rsa2048.bin 400 >id_rsa_wrong_n
overwritten id_rsa2048.bin 700 >id_rsa_wrong_d
refused id_rsa_wrong_n 'halves .* do not match'
refused id_rsa_wrong_d 'parts .* do not belong together'
head -n 12 pkcs1.pem >pkcs1-cut.pem
ossl rsa -in rsa2048.pem -RSAPublicKey_out -out pkcs1.pub
refused pkcs1-cut.pem 'cut short'
refused pkcs1.pub 'but no private key'

list=public-forms
ossl rsa -in rsa2048.pem -RSAPublicKey_out -outform DER -out pkcs1-public.der
keygen -s id_other -I gateway id_rsa4096.pub
keygen -e -f id_rsa2048.pub >id_rsa_rfc4716
fold -w 60 id_rsa4096.pub | sed 's/^/> /' | crlf >id_rsa_mailed.pub
for file in rsa2048.pub pkcs1.pub pkcs1-public.der id_rsa2048.pub id_rsa_rfc4716; do
	gives $file rsa2048.pub
done
for file in rsa4096.crt id_rsa4096.pub id_rsa4096-cert.pub id_rsa_mailed.pub; do
	gives $file rsa4096.pub
done
# The comment has digits enough to fill the modulus up.
sed 's/.... root/ root/' id_rsa2048.pub >id_rsa_cut.pub
sed 's/ root/A&/' id_rsa2048.pub >id_rsa_long.pub
refused id_rsa_cut.pub damaged
refused id_rsa_long.pub damaged
refused id_rsa1024.pub 'an RSA key of 1024 bits'
refused rsa3072.pub 'on rsa3072, not on rsa2048' rsa2048
