/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Operations through ecc_neon_afalg.ko.  Each returns 1, 0 or FALL_BACK, and keeps
 * no descriptor: a flood of half-open handshakes cannot use up a daemon's files.
 * Points are those of tools/lib/key/types.h, and a scalar is as long as the field.
 *
 * Ed25519 with ordinary keys must work wherever OpenSSL's does.  So it falls back in
 * silence, whatever the settings say.  Its scalar is the seed.
 */
#ifndef ECN_PROVIDER_AFALG_H
#define ECN_PROVIDER_AFALG_H

#include "tools/lib/key/types.h"
#include "tools/provider/provider.h"

int afalg_public_key(struct provider *prov, const struct ecn_type *curve, uint8_t *point,
		     const uint8_t *scalar);

int afalg_shared_secret(struct provider *prov, const struct ecn_type *curve, uint8_t *secret,
			const uint8_t *scalar, const uint8_t *peer);

/*
 * For ECDSA @sig is DER and @data a digest; for Ed25519 @data is the message.  A wrong or
 * malformed signature gives 0 and queues no error.
 */
int afalg_verify(struct provider *prov, const struct ecn_type *curve, const uint8_t *point,
		 const uint8_t *sig, size_t sig_len, const uint8_t *data, size_t len);

#endif
