# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh
#
# A copy that overlooks FIPS mode. It registers nothing, or the kernel would panic.

. "$TOP/test/stress/plant.sh"

plant heedless fips_enabled=ecc_plant_zero \
	crypto_register_kpp=ecc_plant_nothing crypto_unregister_kpp=ecc_plant_nothing \
	crypto_register_akcipher=ecc_plant_nothing crypto_unregister_akcipher=ecc_plant_nothing \
	crypto_register_sig=ecc_plant_nothing crypto_unregister_sig=ecc_plant_nothing
