# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Against OpenSSL's answers from prepare.sh. check.sh has OpenSSL check what is random.

cd "$IN" || exit
for name in rsa2048 rsa3072 rsa4096 rsa-small-p rsa-e3 rsa-e256; do
	ready en load $name.der --name $name
	ready en load $name.der --name $name-inbox --use decrypt
	gives "$name has OpenSSL's public half" $name.pub en pubkey $name
	gives "and signs as OpenSSL does" $name.sig en sign $name message
	check "its public half verifies" en verify --pubkey $name.pub message -s $name.sig
	gives "it decrypts OpenSSL's OAEP" message en decrypt $name-inbox $name.oaep
	ready en sign $name message --padding pss --out "$OUT/$name.pss"
	ready en encrypt --pubkey $name.pub message --out "$OUT/$name.oaep"
done
check_says "list has the type and use" '^rsa4096-inbox +rsa4096 +decrypt ' en list

for hash in sha224 sha384 sha512; do
	gives "it signs with $hash" $hash.sig en sign rsa2048 message --hash $hash
done
check "PSS verifies with any salt" \
	en verify rsa2048 message -s longest-salt.sig --padding pss --hash sha384
check_fails "but not as v1.5" 'another key, --hash or --padding' \
	en verify rsa2048 message -s longest-salt.sig --hash sha384
check_fails "nor v1.5 as PSS" 'does not match' en verify rsa2048 message -s rsa2048.sig --padding pss
check_fails "nor other data" 'does not match' en verify rsa2048 longest -s rsa2048.sig
check_fails "a signature of another size is told" 'has 512 bytes, and a signature on rsa2048 has 256' \
	en verify rsa2048 message -s rsa4096.sig
en pubkey rsa2048 --format raw >numbers
check "a raw public key reads back" en verify --pubkey numbers --curve rsa2048 message -s rsa2048.sig

round_trip() { en encrypt rsa2048-inbox "$@" | en decrypt rsa2048-inbox; }
gives "190 bytes are encrypted" longest round_trip longest
gives "and so are none" /dev/null round_trip /dev/null
gives "OAEP with SHA-1 decrypts" message en decrypt rsa2048-inbox sha1.oaep --hash sha1
{ cat longest && echo; } >too-long
head -c 255 rsa2048.oaep >cut.oaep
for file in sha1.oaep v1.5 cut.oaep rsa-e3.oaep rsa4096.oaep; do
	check_fails "$file does not decrypt" 'must be OAEP, with the same --hash' \
		en decrypt rsa2048-inbox $file -o none
done

# refuses PATTERN WORD...
refuses() {
	local pattern="$1"
	shift
	check_fails "$*: $pattern" "$pattern" en "$@"
}
ready en genkey curve
refuses 'larger than 190 bytes' encrypt rsa2048-inbox too-long -o none
refuses 'larger than 126 bytes' encrypt rsa2048-inbox longest --hash sha512 -o none
refuses 'both are oracles' decrypt rsa2048-inbox v1.5 --padding pkcs1 -o none
refuses 'both are oracles' decrypt rsa2048-inbox v1.5 --padding raw -o none
refuses 'both are oracles' sign rsa2048 message --padding none -o none
refuses 'is pkcs1 or pss' sign rsa2048 message --padding oaep -o none
refuses "sha512, not 'sha1'" sign rsa2048 message --hash sha1 -o none
refuses "sha512, not 'md5'" encrypt rsa2048-inbox message --hash md5 -o none
refuses 'leave out --format' sign rsa2048 message --format p1363 -o none
refuses 'padding is for RSA' sign curve message --padding pss -o none
refuses 'to sign with, and cannot decrypt' decrypt rsa2048 rsa2048.oaep -o none
refuses 'to decrypt with, and cannot sign' sign rsa2048-inbox message -o none
refuses 'an RSA key, which cannot derive' derive rsa2048 --peer rsa2048.pub -o none
refuses 'can only sign or decrypt' genkey none --type rsa2048 --use derive
refuses 'can only sign or decrypt' load rsa2048.der --name none --use derive
refuses 'Choose rsa2048, rsa3072 or rsa4096' genkey none --type rsa1024
refuses "Use 'ecc-neon genkey --type rsa3072'" \
	provision none --type rsa3072 --source-file none --master-file none.master
check_lacks "none of which has left a file" '^none' ls
check_lacks "or a key" '^none$' en list --names

for name in rsa2048 rsa3072 rsa4096; do
	check_says "selftest has the known answers of $name" '^3 ok, 0 failed$' en selftest --type $name
done
en bench --type rsa2048 --seconds 0.01 >times.txt
check_output "bench times three operations beside OpenSSL" 3 \
	grep -cE '^rsa2048 +(sign|verify|decrypt) +[a-z]+( +[0-9.]+){4}$' times.txt
check "and each back end" grep -E '^rsa2048 .* in use$' times.txt
check_says "status counts them" '^rsa2048 +(simd|scalar|generic) .*[1-9]' en status
