# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Keys on every curve, and the examples of the manual.
set -eu

sh "$TOP/test/keys/make.sh"
cp nist-p256.sec1 key.der
cp nist-p256.spki public.der
"$TOP/test/examples.sh" docs/sockets.md >manual.py
