# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/common.sh
. ./common.sh
mount_disk && cd /disk || exit
modprobe encrypted-keys 2>/dev/null

types="nist-p256 nist-p384 nist-p521 curve25519 curve448 m221
	ml-kem-768 ml-kem-1024 mlkem768-x25519 mlkem768-p256 mlkem1024-p384"
has_no_module() { test ! -e /sys/module/ecc_neon; }

if [ "$BOOT" = 1 ]; then
	load_module || exit
	mkdir recipes && mkdir -m 777 sent
	for type in $types; do
		ready kept provision "$type" --type "$type" --use decrypt --out "recipes/$type.recipe"
		ready en pubkey "$type" --out "$type.pub"
	done
	forget
	unload_modules

	check "the module is gone" has_no_module
	head -c 200000 /dev/urandom >plain
	chmod a+r plain ./*.pub
	for type in $types; do
		check "nobody encrypts a pipe to $type" \
			as 65534 "cat plain | ecc-neon encrypt --stream --pubkey $type.pub --out sent/$type"
	done
	check_fails "one piece still needs the module" 'add --stream' en encrypt --pubkey m221.pub /dev/null -o none
	sync
	exit
fi

# More than the limit on memory, even in the short form.
megabytes=20
[ "$VARIANT" != gib ] || megabytes=1024
mkdir /tmp/large && mount -t tmpfs -o size=$((2 * megabytes + 8))m tmpfs /tmp/large || exit
content() { head -c $((megabytes << 20)) /dev/zero | openssl enc -chacha20 -K "$(printf %064d 1)" -iv "$(printf %032d 2)"; }
# measured WHAT COMMAND...: by GNU time, since busybox's takes kilobytes for pages.
measured() {
	local what="$1" kilobytes seconds
	shift
	check "$what $megabytes MiB" /usr/bin/time -o /tmp/measured -f '%M %e' "$@"
	read -r kilobytes seconds </tmp/measured
	check "in under 16 MiB: $kilobytes KiB, $seconds s" test "$kilobytes" -gt 0 -a "$kilobytes" -lt 16384
}

check "the module has not been loaded" has_no_module
content >/tmp/large/plain
digest=$(openssl md5 </tmp/large/plain)
measured encrypt ecc-neon encrypt --stream --pubkey mlkem768-x25519.pub --aead chacha20-poly1305 \
	/tmp/large/plain --out /tmp/large/sealed
rm /tmp/large/plain
load_module || exit
check "restore" en restore recipes
measured decrypt ecc-neon decrypt mlkem768-x25519 /tmp/large/sealed --out /tmp/large/plain
check_equal "to the same bytes" "$digest $((megabytes << 20))" \
	"$(openssl md5 </tmp/large/plain) $(stat -c %s /tmp/large/plain)"
umount /tmp/large

opens() { en decrypt "$@" --out opened --force && cmp opened plain; }
for type in $types; do
	check "$type opens what was sent before the reboot" opens "$type" "sent/$type"
done
check_output "for the owner alone" 600 stat -c %a opened

# shellcheck source=/dev/null
. "$SUITE/faults.sh"
forget
