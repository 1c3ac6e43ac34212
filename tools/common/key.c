// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/common/key.h"

_Static_assert(ECN_USE_PUBLIC == ECC_NEON_USE_NONE && ECN_USE_SIGN == ECC_NEON_USE_SIGN &&
	       ECN_USE_DERIVE == ECC_NEON_USE_DERIVE && ECN_USE_DECRYPT == ECC_NEON_USE_DECRYPT,
	       "uses have the kernel's numbers");

static const char *const encodings[] = {
	[ECN_SIG_DER] = "enc=x962",
	[ECN_SIG_P1363] = "enc=p1363",
};

const char *ecn_use_name(enum ecn_use use)
{
	static const char *const names[] = { "public", "sign", "derive", "decrypt" };

	return names[use];
}

int ecn_key_open(struct ecn_key *key, key_serial_t serial)
{
	struct ecc_neon_key_header header;
	uint8_t info[ECC_NEON_INFO_LEN];
	long len;

	len = keyctl_pkey_decrypt(serial, "enc=info", "", 0, info, sizeof(info));
	if (len < 0) {
		if (errno == EACCES || errno == ENOKEY || errno == EKEYREVOKED ||
		    errno == EKEYEXPIRED || errno == ENOMEM)
			return -errno;
		/* Other subtypes have several ways of saying that they know no such encoding. */
		return -EOPNOTSUPP;
	}
	if ((size_t)len < sizeof(header))
		return -EOPNOTSUPP;

	memcpy(&header, info, sizeof(header));
	if (memcmp(header.magic, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN) ||
	    header.version != ECC_NEON_VERSION || header.use > ECC_NEON_USE_DECRYPT ||
	    header.curve[sizeof(header.curve) - 1])
		return -EOPNOTSUPP;
	key->curve = ecn_curve_find(header.curve);
	if (!key->curve || len - sizeof(header) != ecn_point_len(key->curve))
		return -EOPNOTSUPP;

	key->serial = serial;
	key->use = header.use;
	memcpy(key->point, info + sizeof(header), len - sizeof(header));
	return 0;
}

int ecn_key_sign(const struct ecn_key *key, enum ecn_sig_format format,
		 uint8_t sig[ECN_MAX_SIG_LEN], const uint8_t *digest, size_t digest_len)
{
	struct keyctl_pkey_query limits;
	long len;

	if (keyctl_pkey_query(key->serial, encodings[format], &limits) < 0)
		return -errno;
	len = keyctl_pkey_sign(key->serial, encodings[format], digest, digest_len, sig,
			       limits.max_sig_size < ECN_MAX_SIG_LEN ? limits.max_sig_size :
								       ECN_MAX_SIG_LEN);
	return len < 0 ? -errno : len;
}

/* Write r and s, @half bytes each.  False unless they fit and @der is strict DER. */
static bool pair_from_der(uint8_t *pair, size_t half, const uint8_t *der, size_t len)
{
	const unsigned char *next = der;
	unsigned char *again = NULL;
	ECDSA_SIG *sig;
	bool ok;

	ERR_set_mark();
	sig = d2i_ECDSA_SIG(NULL, &next, len);
	ok = sig && (size_t)i2d_ECDSA_SIG(sig, &again) == len && !memcmp(again, der, len) &&
	     BN_bn2binpad(ECDSA_SIG_get0_r(sig), pair, half) >= 0 &&
	     BN_bn2binpad(ECDSA_SIG_get0_s(sig), pair + half, half) >= 0;
	ERR_pop_to_mark();
	OPENSSL_free(again);
	ECDSA_SIG_free(sig);
	return ok;
}

/*
 * Some kernels read a signature of the greatest length, whatever its own is (see
 * compat/keys.h), so they are given the one encoding that always has that length.
 */
int ecn_key_verify(const struct ecn_key *key, enum ecn_sig_format format, const uint8_t *sig,
		   size_t sig_len, const uint8_t *digest, size_t digest_len)
{
	size_t half = ecn_order_len(key->curve);
	uint8_t pair[2 * ECN_MAX_FIELD_LEN];

	if (digest_len < ECC_NEON_MIN_DIGEST_LEN || digest_len > ECC_NEON_MAX_DIGEST_LEN)
		return -EINVAL;
	if (format == ECN_SIG_DER ? !pair_from_der(pair, half, sig, sig_len) : sig_len != 2 * half)
		return -EKEYREJECTED;
	if (!keyctl_pkey_verify(key->serial, encodings[ECN_SIG_P1363], digest, digest_len,
				format == ECN_SIG_DER ? pair : sig, 2 * half))
		return 0;
	return errno == EBADMSG ? -EKEYREJECTED : -errno;
}

int ecn_key_derive(const struct ecn_key *key, uint8_t secret[ECN_MAX_FIELD_LEN],
		   const uint8_t *peer)
{
	long len = keyctl_pkey_decrypt(key->serial, "enc=ecdh", peer, ecn_point_len(key->curve),
				       secret, ecn_field_len(key->curve));

	return len < 0 ? -errno : len;
}
