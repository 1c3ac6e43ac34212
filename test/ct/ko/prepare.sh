# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh

. "$TOP/test/stress/plant.sh"

here=$TOP/test/ct/ko

gcc -O2 -flto -Wall -Werror -shared -fPIC -Wl,-Bsymbolic -o plugin.so "$here"/plugin/*.c
cp "$here/exempt" .
# Random coordinates pass through memcpy() too, and could make up for the key's extra rounds.
plant planted memcpy=ecc_plant_memcpy get_random_u64=ecc_plant_constant
python3 -B "$here/rsa_keys.py" "$TOP/build/ct/rsa-keys"
cp "$TOP"/build/ct/rsa-keys/rsa* .
echo "${ECC_NEON_CURVE-}" >pattern
