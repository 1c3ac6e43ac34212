// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/keys/registry.h"
#include "api/mlkem/hybrid.h"
#include "api/mlkem/pure.h"
#include "api/mlkem/types.h"

#define TYPE(name_, bits_, kem, kdf) \
	{ .name = name_, .bits = bits_, .kem_id = kem, .kdf_id = ECC_NEON_KDF_HKDF_##kdf }

static struct ecc_mlkem_type types[] = {
	{ TYPE("ml-kem-768", 768, 0x0041, SHA256) },
	{ TYPE("ml-kem-1024", 1024, 0x0042, SHA384) },
	{ TYPE("mlkem768-x25519", 768, 0x647a, SHA256), "curve25519", "\\.//^\\", 1 },
	{ TYPE("mlkem768-p256", 768, 0x0050, SHA256), "nist-p256", "MLKEM768-P256", 4 },
	{ TYPE("mlkem1024-p384", 1024, 0x0051, SHA384), "nist-p384", "MLKEM1024-P384", 1 },
};

int ecc_mlkem_init(enum ecc_level ceiling)
{
	struct ecc_mlkem_type *own;

	/* Now, since whoever prepares a type may hold this lock. */
	ecc_types_lock();
	for (own = types; own < types + ARRAY_SIZE(types); own++) {
		own->ceiling = ceiling;
		if (own->curve_name)
			ecc_hybrid_attach(own, ecc_type_find(own->curve_name));
		else
			ecc_mlkem_attach(&own->type);
		if (own > types)
			own[-1].type.next = &own->type;
	}
	ecc_types_unlock();
	return ecc_types_register(&types[0].type);
}

void ecc_mlkem_exit(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(types); i++) {
		ecc_type_unregister(&types[i].type);
		mlkem_engine_destroy(types[i].engine);
	}
}
