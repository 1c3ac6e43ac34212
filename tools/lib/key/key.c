// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <endian.h>
#include <errno.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/obj_mac.h>
#include <string.h>

#include "tools/lib/base/failure.h"
#include "tools/lib/key/key.h"

#define MAX_INFO_LEN	(sizeof(struct ecc_neon_key_header) + ECN_MAX_POINT_LEN)

_Static_assert(ECN_USE_PUBLIC == ECC_NEON_USE_NONE && ECN_USE_SIGN == ECC_NEON_USE_SIGN &&
	       ECN_USE_DERIVE == ECC_NEON_USE_DERIVE && ECN_USE_DECRYPT == ECC_NEON_USE_DECRYPT,
	       "uses have the kernel's numbers");
_Static_assert(ECN_RSA_EXPONENT_LEN == ECC_NEON_RSA_EXPONENT_LEN, "and exponents its length");

static const char *scheme(const struct ecn_type *type, enum ecn_sig_format format)
{
	if (ecn_signs_messages(type))
		return "enc=eddsa";
	return format == ECN_SIG_DER ? "enc=x962" : "enc=p1363";
}

struct ecc_neon_key_header ecn_header(int kind, const struct ecn_type *type, enum ecn_use use)
{
	struct ecc_neon_key_header header = {
		.version = ECC_NEON_VERSION, .kind = kind, .use = use,
	};

	memcpy(header.magic, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN);
	if (type)
		strcpy(header.curve, type->name);
	return header;
}

static bool read_header(struct ecc_neon_key_header *header, const uint8_t *container, size_t len)
{
	if (len < sizeof(*header))
		return false;
	memcpy(header, container, sizeof(*header));
	return !memcmp(header->magic, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN) &&
	       header->version == ECC_NEON_VERSION && header->kind == ECC_NEON_KIND_PUBLIC &&
	       header->use <= ECC_NEON_USE_DECRYPT && !header->curve[sizeof(header->curve) - 1];
}

bool ecn_key_from_container(struct ecn_key *key, const uint8_t *container, size_t len)
{
	struct ecc_neon_key_header header;

	if (!read_header(&header, container, len))
		return false;

	*key = (struct ecn_key){ .type = ecn_type_find(header.curve), .use = header.use };
	if (!key->type || len - sizeof(header) != ecn_point_len(key->type))
		return false;
	memcpy(key->point, container + sizeof(header), len - sizeof(header));
	return true;
}

/* Other subtypes have several ways of saying that they know no such encoding. */
static bool means_foreign(int err)
{
	return err == EINVAL || err == ENOPKG || err == ENOENT || err == EBADMSG;
}

/* A curve's takes one call.  For a longer one, only the query tells how much room to offer. */
static long read_info(uint8_t info[MAX_INFO_LEN], key_serial_t serial)
{
	long len = keyctl_pkey_decrypt(serial, "enc=info", "", 0, info, ECC_NEON_INFO_LEN);
	struct keyctl_pkey_query limits;
	int saved = errno;

	if (len >= 0)
		return len;
	if (!keyctl_pkey_query(serial, "enc=info", &limits) &&
	    limits.max_dec_size > ECC_NEON_INFO_LEN && limits.max_dec_size <= MAX_INFO_LEN)
		return keyctl_pkey_decrypt(serial, "enc=info", "", 0, info, limits.max_dec_size);
	/* The key may have gone between the two calls. */
	if (errno != ENOKEY && errno != EKEYREVOKED && errno != EKEYEXPIRED)
		errno = saved;
	return -1;
}

int ecn_key_open(struct ecn_key *key, key_serial_t serial)
{
	struct keyctl_pkey_query limits;
	uint8_t info[MAX_INFO_LEN];
	long len = read_info(info, serial);

	if (len < 0)
		return means_foreign(errno) ? -EOPNOTSUPP : -errno;
	if (!ecn_key_from_container(key, info, len))
		return -EOPNOTSUPP;
	key->serial = serial;

	if (key->use != ECN_USE_SIGN || ecn_is_rsa(key->type))
		return 0;
	if (keyctl_pkey_query(serial, scheme(key->type, ECN_SIG_DER), &limits) < 0)
		return -errno;
	key->max_der_len = limits.max_sig_size < ECN_MAX_SIG_LEN ? limits.max_sig_size :
								   ECN_MAX_SIG_LEN;
	return 0;
}

bool ecn_key_is_other(struct other_key *other, key_serial_t serial)
{
	struct ecc_neon_key_header header;
	uint8_t info[MAX_INFO_LEN];
	long len = read_info(info, serial);

	if (len < 0 || !read_header(&header, info, len) || ecn_type_find(header.curve))
		return false;
	strcpy(other->type, header.curve);
	other->use = header.use;
	return true;
}

bool ecn_key_same(const struct ecn_key *a, const struct ecn_key *b)
{
	return a->type == b->type && !memcmp(a->point, b->point, ecn_point_len(a->type));
}

int ecn_key_sign(const struct ecn_key *key, enum ecn_sig_format format,
		 uint8_t sig[ECN_MAX_SIG_LEN], const uint8_t *data, size_t len)
{
	long done;

	if (key->use != ECN_USE_SIGN)
		return -EPERM;
	if (ecn_signs_messages(key->type) && len > ECC_NEON_MAX_SIGNED_LEN)
		return -EMSGSIZE;
	done = keyctl_pkey_sign(key->serial, scheme(key->type, format), data, len, sig,
				format == ECN_SIG_DER ? key->max_der_len :
							2 * ecn_order_len(key->type));
	return done < 0 ? -errno : done;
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
		   size_t sig_len, const uint8_t *data, size_t len)
{
	size_t half = ecn_order_len(key->type);
	uint8_t pair[2 * ECN_MAX_FIELD_LEN];

	if (ecn_signs_messages(key->type)) {
		if (len > ECC_NEON_MAX_SIGNED_LEN)
			return -EMSGSIZE;
		format = ECN_SIG_P1363;
	} else if (len < ECC_NEON_MIN_DIGEST_LEN || len > ECC_NEON_MAX_DIGEST_LEN) {
		return -EINVAL;
	}
	if (format == ECN_SIG_DER ? !pair_from_der(pair, half, sig, sig_len) : sig_len != 2 * half)
		return -EKEYREJECTED;
	if (!keyctl_pkey_verify(key->serial, scheme(key->type, ECN_SIG_P1363), data, len,
				format == ECN_SIG_DER ? pair : sig, 2 * half))
		return 0;
	return errno == EBADMSG ? -EKEYREJECTED : -errno;
}

int ecn_key_derive(const struct ecn_key *key, uint8_t secret[ECN_MAX_FIELD_LEN],
		   const uint8_t *peer)
{
	long len = keyctl_pkey_decrypt(key->serial, "enc=ecdh", peer, ecn_point_len(key->type),
				       secret, ecn_field_len(key->type));

	return len < 0 ? -errno : len;
}

/* The kernel refuses an output buffer that is larger than the encoding's limit. */
static int transform(typeof(keyctl_pkey_encrypt) *operation, const char *encoding,
		     const struct ecn_key *key, uint8_t *out, size_t size, const void *in,
		     size_t len)
{
	struct keyctl_pkey_query limits;
	size_t limit;
	long done;

	if (keyctl_pkey_query(key->serial, encoding, &limits) < 0)
		return -errno;
	limit = operation == keyctl_pkey_encrypt ? limits.max_enc_size : limits.max_dec_size;
	done = operation(key->serial, encoding, in, len, out, limit < size ? limit : size);
	return done < 0 ? -errno : done;
}

int ecn_key_encrypt(const struct ecn_key *key, uint8_t out[HPKE_MAX_LEN], const uint8_t *in,
		    size_t len)
{
	return transform(keyctl_pkey_encrypt, "enc=hpke", key, out, HPKE_MAX_LEN, in, len);
}

int ecn_key_decrypt(const struct ecn_key *key, uint8_t out[HPKE_MAX_LEN], const uint8_t *in,
		    size_t len)
{
	return transform(keyctl_pkey_decrypt, "enc=hpke", key, out, HPKE_MAX_LEN, in, len);
}

/* For an encoding that the first release lacks. */
static int transform_newer(typeof(keyctl_pkey_encrypt) *operation, const char *encoding,
			   const struct ecn_key *key, uint8_t *out, size_t size, const void *in,
			   size_t len)
{
	int done = transform(operation, encoding, key, out, size, in, len);
	struct keyctl_pkey_query limits;

	return done == -EINVAL && keyctl_pkey_query(key->serial, encoding, &limits) < 0 ?
	       -EPROTONOSUPPORT : done;
}

int ecn_key_request(const struct ecn_key *key, bool seal, uint8_t *out, size_t size,
		    const uint8_t *request, size_t len)
{
	return transform_newer(seal ? keyctl_pkey_encrypt : keyctl_pkey_decrypt, "enc=hpke-x", key, out,
			       size, request, len);
}

int ecn_key_encapsulate(const struct ecn_key *key,
			uint8_t out[ECN_MAX_ENC_LEN + ECN_MAX_KEM_SECRET_LEN])
{
	return transform_newer(keyctl_pkey_encrypt, "enc=kem", key, out,
			       ECN_MAX_ENC_LEN + ECN_MAX_KEM_SECRET_LEN, "", 0);
}

int ecn_key_decapsulate(const struct ecn_key *key, uint8_t secret[ECN_MAX_KEM_SECRET_LEN],
			const uint8_t *enc)
{
	return transform_newer(keyctl_pkey_decrypt, "enc=kem", key, secret, ECN_MAX_KEM_SECRET_LEN, enc,
			       ecn_enc_len(key->type));
}

#define HASH(name, len) {							\
	NID_##name, len, { "enc=pkcs1 hash=" #name, "enc=pss hash=" #name },	\
	"enc=oaep hash=" #name							\
}

static const struct rsa_hash {
	int nid;
	size_t len;
	const char *signing[ECN_PAD_PSS + 1], *encryption;
} rsa_hashes[] = {
	HASH(sha256, 32), HASH(sha384, 48), HASH(sha512, 64), HASH(sha224, 28), HASH(sha1, 20),
};

static const struct rsa_hash *rsa_hash(int nid)
{
	for (size_t i = 0; i < ARRAY_SIZE(rsa_hashes); i++)
		if (rsa_hashes[i].nid == nid)
			return &rsa_hashes[i];
	return NULL;
}

bool ecn_rsa_encrypts_with(int hash)
{
	return rsa_hash(hash);
}

bool ecn_rsa_signs_with(int hash)
{
	return hash != NID_sha1 && rsa_hash(hash);
}

int ecn_rsa_sign(const struct ecn_key *key, enum ecn_padding padding, int hash,
		 uint8_t sig[ECN_MAX_RSA_LEN], const uint8_t *digest, size_t len)
{
	long done;

	if (key->use != ECN_USE_SIGN)
		return -EPERM;
	if (!ecn_rsa_signs_with(hash))
		return -EINVAL;
	done = keyctl_pkey_sign(key->serial, rsa_hash(hash)->signing[padding], digest, len, sig,
				ecn_field_len(key->type));
	return done < 0 ? -errno : done;
}

int ecn_rsa_verify(const struct ecn_key *key, enum ecn_padding padding, int hash,
		   const uint8_t *sig, size_t sig_len, const uint8_t *digest, size_t len)
{
	if (!ecn_rsa_signs_with(hash) || len != rsa_hash(hash)->len)
		return -EINVAL;
	if (sig_len != ecn_field_len(key->type))
		return -EKEYREJECTED;
	if (!keyctl_pkey_verify(key->serial, rsa_hash(hash)->signing[padding], digest, len, sig,
				sig_len))
		return 0;
	return errno == EBADMSG ? -EKEYREJECTED : -errno;
}

size_t ecn_rsa_message_limit(const struct ecn_type *type, int hash)
{
	return rsa_hash(hash) ? ecn_field_len(type) - 2 * rsa_hash(hash)->len - 2 : 0;
}

int ecn_rsa_encrypt(const struct ecn_key *key, int hash, uint8_t out[ECN_MAX_RSA_LEN],
		    const uint8_t *in, size_t len)
{
	if (!rsa_hash(hash))
		return -EINVAL;
	if (len > ecn_rsa_message_limit(key->type, hash))
		return -EMSGSIZE;
	return transform(keyctl_pkey_encrypt, rsa_hash(hash)->encryption, key, out, ECN_MAX_RSA_LEN,
			 in, len);
}

int ecn_rsa_decrypt(const struct ecn_key *key, int hash, uint8_t out[ECN_MAX_RSA_LEN],
		    const uint8_t *in, size_t len)
{
	if (key->use != ECN_USE_DECRYPT)
		return -EPERM;
	if (!rsa_hash(hash))
		return -EINVAL;
	if (len != ecn_field_len(key->type))
		return -EBADMSG;
	return transform(keyctl_pkey_decrypt, rsa_hash(hash)->encryption, key, out, ECN_MAX_RSA_LEN,
			 in, len);
}

int ecn_key_sealed(const struct ecn_key *key, uint8_t out[ECC_NEON_MAX_SEALED_LEN])
{
	return transform(keyctl_pkey_decrypt, "enc=sealed", key, out, ECC_NEON_MAX_SEALED_LEN, "",
			 0);
}

int ecn_key_usage(const struct ecn_key *key, struct ecc_neon_usage *usage)
{
	if (keyctl_pkey_decrypt(key->serial, "enc=usage", "", 0, usage, ECC_NEON_USAGE_LEN) < 0)
		return -errno;
	usage->uses = be64toh(usage->uses);
	usage->refusals = be64toh(usage->refusals);
	usage->flags = be32toh(usage->flags);
	return 0;
}
