# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
new_rsa_key server.key 2048
certify server localhost root
"$TOP/test/examples.sh" docs/provider.md nginx 1 >load.sh
grep '^ssl_' "$TOP/docs/provider.md" >tls.conf
