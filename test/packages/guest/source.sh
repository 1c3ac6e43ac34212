# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. ./use.sh

check "modprobe finds the module" load_module
check_version "$(cat "$IN/version")"
check "ecc-neon selftest" ecc-neon selftest --curve nist-p256
check "ecc-neon makes a key" ecc-neon genkey gateway
sign_and_verify gateway
ecc-neon remove gateway --quiet
