# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2016 # an inner shell expands them
#
# What each step of a rotation refuses, and what it keeps.

afresh rotation
names() { en list --names | xargs; }
ready kept provision gw --keyring web --user svc --audit --out recipes/gw.recipe
en csr gw --subject /CN=gw | issue 400 >old.crt
ready en cert gw old.crt
check_fails "no switch before the start" 'has no next key' en rotate switch gw
ready en genkey loose
check_fails "a key with no recipe" 'no recipe' en rotate start loose
ready en remove loose

check "start" en rotate start gw --curve P-384 --out next.csr
next=$(fingerprint gw.next)
check "the old key still serves" signs gw old.crt
check "start again" en rotate start gw --out next.csr
check_output "keeps the next key" "$next" fingerprint gw.next
check_fails "no retiring before the switch" 'not been switched' en rotate retire gw
check_fails "no switch without a certificate" 'no certificate yet' en rotate switch gw
check_fails "or with the old one" 'another key' en rotate switch gw --cert old.crt
check "cancel" en rotate cancel gw
check_output "leaves the old key alone" "gw gw.recipe" echo "$(names)" "$(ls recipes)"

en rotate -q start gw | issue 400 >new.crt
check "the next key is never the same twice" test "$next" != "$(fingerprint gw.next)"
check "its certificate can be attached beforehand" en cert gw.next new.crt
ready en genkey gw.old --keyring web
check_fails "a key in the way is not lost" "'gw.old' that is in the kernel" en rotate switch gw
ready en remove gw.old
check "switch" en rotate switch gw
check "the new key serves" signs gw new.crt
check_says "switch again" 'is already' en rotate switch gw
check_fails "no cancelling now" 'switched already' en rotate cancel gw
check_fails "and no other start" 'Retire that first' en rotate start gw
forget
ready en restore recipes
check "after a restore, the old key is still there" signs gw.old old.crt
check "and the new one is its user's" as 500 "ecc-neon sign gw new.crt >/dev/null"
check_says "and audited" '^audit: yes' cat recipes/gw.recipe
check_says "doctor recalls the old key" "^warning +rotation: 'gw.old'" en doctor recipes

mv source source.away
check_fails "no retiring while the new key would not come back" 'cannot read' en rotate retire gw
mv source.away source
check "retire" en rotate retire gw
check_output "takes the old key out" gw names
check "retire again" en rotate retire gw
forget
ready en restore recipes
check_output "it does not come back" gw names
check_output "the new one does, with its certificate" "$(cat new.crt)" en cert gw

mkdir /tmp/elsewhere && ready kept genkey inbox --use decrypt --out /tmp/elsewhere/mail.recipe
echo hello | en encrypt inbox --out message
check_fails "a key that cannot sign makes no request" 'can make no request' \
	en rotate start inbox --recipe /tmp/elsewhere --out x.csr
check "but it rotates" sh -ec 'for step in start switch; do
	ecc-neon rotate $step inbox --recipe /tmp/elsewhere/mail.recipe; done'
check_output "and the old key opens old messages" hello en decrypt inbox.old message

ready kept genkey web --out recipes/web.recipe
for curve in ed25519 brainpool-p256; do
	en rotate -q start web --curve $curve --subject /CN=web | issue 400 >web.crt
	check "a key rotates to $curve, with a certificate" en rotate switch web --cert web.crt
	ready en rotate retire web
	ready en remove web
	ready en restore recipes/web.recipe
	check_output "which is the restored key's" "$(openssl x509 -in web.crt -noout -pubkey)" en pubkey web
done
check_fails "a key for another use does not rotate to ed25519" 'ed25519 has no encryption' \
	sh -ec 'ecc-neon rotate retire inbox --recipe /tmp/elsewhere
		ecc-neon rotate start inbox --recipe /tmp/elsewhere --curve ed25519'
