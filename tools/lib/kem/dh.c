// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/objects.h>

#include "tools/lib/kem/dh.h"

/* libcrypto refuses a point that is off the curve, and a result of zero. */
static int agree(const struct ecn_type *curve, uint8_t *shared, EVP_PKEY *own, const uint8_t *point)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, own, NULL);
	size_t len = ecn_field_len(curve);
	EVP_PKEY *peer = EVP_PKEY_new();
	int err = 0;

	if (!ctx || !peer || EVP_PKEY_derive_init(ctx) <= 0 || EVP_PKEY_copy_parameters(peer, own) <= 0)
		err = -EIO;
	else if (EVP_PKEY_set1_encoded_public_key(peer, point, ecn_point_len(curve)) <= 0 ||
		 EVP_PKEY_derive_set_peer(ctx, peer) <= 0 || EVP_PKEY_derive(ctx, shared, &len) <= 0)
		err = -EINVAL;
	EVP_PKEY_free(peer);
	EVP_PKEY_CTX_free(ctx);
	return err;
}

int dh_ephemeral(const struct ecn_type *curve, uint8_t *shared, uint8_t *point, const uint8_t *peer)
{
	EVP_PKEY *own;
	int err = -EIO;

	if (!curve->openssl)
		return m221_ephemeral(shared, point, peer);
	if (ecn_is_sec1(curve) && *peer != POINT_CONVERSION_UNCOMPRESSED)
		return -EINVAL;
	own = EVP_PKEY_Q_keygen(NULL, NULL, ecn_is_sec1(curve) ? "EC" : curve->openssl, curve->openssl);
	if (own && EVP_PKEY_get_octet_string_param(own, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, point,
						   ecn_point_len(curve), NULL))
		err = agree(curve, shared, own, peer);
	EVP_PKEY_free(own);
	return err;
}

static int sec1_public(const struct ecn_type *curve, uint8_t *out, const uint8_t *secret)
{
	EC_GROUP *group = EC_GROUP_new_by_curve_name(OBJ_sn2nid(curve->openssl));
	BIGNUM *scalar = BN_bin2bn(secret, ecn_field_len(curve), NULL);
	EC_POINT *point = group && scalar ? EC_POINT_new(group) : NULL;
	int err = -EIO;

	if (point)
		BN_set_flags(scalar, BN_FLG_CONSTTIME);
	if (point && (BN_is_zero(scalar) || BN_cmp(scalar, EC_GROUP_get0_order(group)) >= 0))
		err = -EINVAL;
	else if (point && EC_POINT_mul(group, point, scalar, NULL, NULL, NULL) &&
		 EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, out, ecn_point_len(curve),
				    NULL))
		err = 0;
	EC_POINT_free(point);
	BN_clear_free(scalar);
	EC_GROUP_free(group);
	return err;
}

int dh_public(const struct ecn_type *curve, uint8_t *point, const uint8_t *secret)
{
	size_t len = ecn_field_len(curve);
	EVP_PKEY *key;
	bool ok;

	if (ecn_is_sec1(curve))
		return sec1_public(curve, point, secret);
	key = EVP_PKEY_new_raw_private_key_ex(NULL, curve->openssl, NULL, secret, len);
	ok = key && EVP_PKEY_get_raw_public_key(key, point, &len);
	EVP_PKEY_free(key);
	return ok ? 0 : -EIO;
}
