# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

include $(BR2_EXTERNAL_ECC_NEON_PATH)/package/ecc-neon/ecc-neon.mk
