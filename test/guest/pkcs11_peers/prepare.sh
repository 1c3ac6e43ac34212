# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/pkcs11/host.sh
. "$TOP/test/pkcs11/host.sh"

prepare_programs GnuTLS OpenSSH "OpenSSL with libp11" OpenSC Ed25519
