# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

verifies() {
	check "OpenSSL verifies $2" openssl dgst "-$1" -signature "$2" -verify "$3" "$4"
}
verifies sha512 gw.sig "$IN/key.pub" "$IN/message"
for name in p521 k233 bp256 bp384 bp512; do
	verifies sha512 $name.sig "$IN/$name.pub" "$IN/message"
done
verifies sha384 fresh.sig fresh.pub "$IN/message"
head -c 3000000 /dev/zero | verifies sha256 stream.sig "$IN/key.pub" -

# holds NAME EXPRESSION: true of the report r in NAME.json.
holds() {
	check "$1 --json: $2" python3 -c \
		"import json; r = json.load(open('$1.json')); assert $2, r"
}
holds list "{(k['name'], k['curve'], k['use']) for k in r['keys']} >= {('gw', 'nist-p256', 'sign')}"
holds status "r['loaded'] and sum(r['curves'][2]['served'].values()) > 20"
holds status "not r['verify_signatures'] and {c['failed_checks'] for c in r['curves']} == {0}"
holds selftest "r['ok'] and {c['result'] for c in r['checks']} == {'ok'}"
holds bench "[x['per_second'] > 0 < x['openssl_per_second'] for x in r['results']] == [True] * 3"
holds bench "[x['in_use'] for x in r['backends']].count(True) == 1 < len(r['backends'])"
holds doctor "r['ok'] and {'module', 'entropy', 'permissions'} <= {c['check'] for c in r['checks']}"
