# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh

. "$TOP/test/stress/plant.sh"

echo "${ECC_NEON_SOAK_SECONDS:-600}" >seconds
plant_stand_ins
plant trampling kernel_neon_begin=ecc_plant_nothing kernel_neon_end=ecc_plant_nothing
