# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

modprobe -a af_alg ecc_neon_test
check "the agent serves until it is told to stop" agent
