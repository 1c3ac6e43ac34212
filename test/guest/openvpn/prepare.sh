# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
new_key gateway.key P-256
new_key peer.key P-384
certify gateway gateway.example root
certify peer peer.example root
