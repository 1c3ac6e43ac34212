# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

# Each certificate is its own root, so that no time goes on chains.
for name in gateway peer; do
	new_key $name.key P-256
	certify_root $name "subjectAltName=$(printf "DNS:%s.$name.example\n" a b c d | paste -sd,)"
done
