# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh

. "$TOP/test/stress/plant.sh"

plant_stand_ins
