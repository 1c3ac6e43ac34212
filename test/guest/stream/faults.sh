# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Streams that are not as they were written, and output that cannot be finished.

key=mlkem768-x25519 good=sent/mlkem768-x25519 header=$((31 + 1120 + 32)) whole=$((12 + 65536 + 16))
size=$(stat -c %s $good)

round_trip() {
	head -c "$1" plain >part &&
		en encrypt $key --stream <part | en decrypt $key --out opened --force && cmp opened part
}
for length in 0 1 65535 65536 65537 131072; do
	check "a stream of $length bytes" round_trip $length
done
ready en encrypt $key --stream plain --info v7 --aad-hex 00ff --aead aes-128-gcm --kdf sha512 --out bound
check "one with options" opens $key bound --info v7 --aad-hex 00ff
check_output "a single message is still one, whatever it says" 'ecc-neon stream' \
	sh -c "echo ecc-neon stream | ecc-neon encrypt $key | ecc-neon decrypt $key"

mkdir place && echo old >place/file
untouched() { [ "$(ls -A place) $(cat place/file)" = "file old" ]; }
# refused WHAT PATTERN [OPTION...]: the stream is in "bad".
refused() {
	local what="$1" pattern="$2"
	shift 2
	check_fails "$what" "$pattern" en decrypt $key bad --out place/file --force "$@"
	check "and nothing has changed" untouched
}
chunk() { tail -c +$((header + $1 * whole + 1)) "${2-$good}" | head -c $whole; }
chunks() {
	head -c $header $good
	for number; do
		chunk "$number"
	done
}
flipped() {
	head -c "$1" $good
	printf %02x $((0x$(xxd -p -s "$1" -l 1 $good) ^ ${2-1})) | xxd -r -p
	tail -c +$(($1 + 2)) $good
}

chunks 0 1 2 3 >bad
check "these tests put a stream together rightly" opens $key bad
for length in 5 16 30 $((header - 1)); do
	head -c $length $good >bad
	refused "cut to $length bytes" 'cut short in its header'
done
chunks >bad
refused "cut after the header" "chunk 0, at byte $header, is missing"
chunks 0 1 2 >bad
refused "cut between chunks" "chunk 3, at byte $((header + 3 * whole)), is missing"
head -c $((header + whole + 5)) $good >bad
refused "cut in a chunk's head" 'chunk 1, .* is cut short'
head -c $((size - 1)) $good >bad
refused "cut by one byte" 'chunk 3, .* is cut short'
chunks 0 2 1 3 >bad
refused "reordered" 'chunk 1, .* out of order: chunk 2 is in its place'
chunks 0 1 1 2 3 >bad
refused "a chunk twice" 'chunk 2, .* chunk 1 is in its place'
chunks 0 1 3 >bad
refused "one left out" 'chunk 2, .* chunk 3 is in its place'
{ cat $good && echo; } >bad
refused "extended" 'chunk 3, .* is the last, but more bytes follow'
ready en encrypt $key --stream plain --out other
{ chunks 0 && chunk 1 other && chunk 2 && chunk 3; } >bad
refused "a chunk of another stream" 'chunk 1, .* has been changed'
for at in 7 8 11 12 $((whole - 1)); do
	flipped $((header + 2 * whole + at)) >bad
	refused "byte $at of a chunk" 'chunk 2, .* has been changed'
done
flipped $((size - 1)) >bad
refused "the last byte" 'chunk 3, .* has been changed'

flipped 0 >bad
refused "the magic" 'does not start as a stream'
flipped 16 3 >bad
refused "the version" 'unknown version 2'
flipped 17 >bad
refused "the KEM" 'unknown KEM'
flipped 23 >bad
refused "the recipient" 'is for the key'
for at in 20 22 31 $((header - 33)) $((header - 1)); do
	flipped $at 3 >bad
	refused "byte $at of the header" 'the header of bad does not open'
done
cp bound bad
refused "no info" 'another --info or --aad' --aad-hex 00ff
refused "no aad" 'another --info or --aad' --info v7
refused "another AEAD than was asked for" 'has hkdf-sha512 and aes-128-gcm' --aead aes-256-gcm
cp sent/ml-kem-768 bad
refused "another key's" "is for the key $(fingerprint ml-kem-768 | head -c 16) on ml-kem-768"

check_fails "a stream needs --out" 'Add --out FILE' en decrypt $key $good
check_fails "which is no device" 'regular file' en decrypt $key $good --out /dev/null
check_fails "and is not replaced unasked" 'file exists' en decrypt $key $good --out place/file
check_fails "a limit on a file's size" 'File too large' \
	sh -c "ulimit -f 200; ecc-neon decrypt $key $good --out place/file --force"
check "changes nothing either" untouched

# stopped SIGNAL: a decryption that has written two chunks, and waits for the third.
stopped() {
	local pid
	rm -f pipe && mkfifo pipe
	ecc-neon decrypt $key pipe --out place/file --force &
	pid=$!
	exec 3>pipe
	# More than the pipe holds, so it has been read.
	chunks 0 1 2 >&3
	find place -name '.ecc-neon-*' | wc -l
	kill "-$1" $pid
	wait $pid
	exec 3>&-
}
check_output "a draft has no name" 0 stopped KILL
check "so killing the command leaves nothing" untouched

# Before each write in turn: the new file is not there, or else it is whole.
survives_kills() {
	for n in $(seq 20); do
		kill-at-write "$n" ecc-neon decrypt $key $good --out place/new && break
		[ ! -e place/new ] || { cmp place/new plain && rm place/new; } || return
		untouched || return
	done
	[ "$n" -gt 4 ] && cmp place/new plain && rm place/new
}
check "wherever that happens" survives_kills

# As on a file system with no O_TMPFILE.
mount -t tmpfs tmpfs /proc
check_output "without /proc, a draft has a name" 1 stopped TERM
check "which SIGTERM removes" untouched
chunks 0 1 >bad
refused "and so does a cut" 'chunk 2, .* is missing'
check "a good stream opens" opens $key $good
umount /proc

mount -t tmpfs -o size=128k tmpfs place && echo old >place/file
cp $good bad
refused "a full disk" 'No space left'
check_fails "for the sender too" 'No space left' en encrypt $key --stream plain --out place/file --force
check "with nothing left" untouched
umount place
