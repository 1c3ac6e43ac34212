// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECDSA, EdDSA and RSA.  An operation is taken out of its session while the lock is not held. */
#include <errno.h>
#include <string.h>

#include "tools/pkcs11/session.h"

/* What the kernel is given: @digest, or for EdDSA the message. */
struct input {
	struct bytes bytes;
	uint8_t digest[ECC_NEON_MAX_DIGEST_LEN];
};

ck_rv_t signing_begin(struct session *session, enum direction direction,
		      const struct ck_mechanism *chosen, ck_object_handle_t key)
{
	struct signing *signing = &session->signing[direction];
	const struct mechanism *mechanism;
	const struct object *object;
	struct rsa_scheme rsa = { };
	ck_rv_t rv = mechanism_choose(&mechanism, chosen, CKF_SIGN);

	if (rv)
		return rv;
	if (signing->mechanism)
		return CKR_OPERATION_ACTIVE;
	rv = object_for_use(&object, key, mechanism, direction == SIGNING ? CKA_SIGN : CKA_VERIFY);
	if (!rv && mechanism->key_type == CKK_RSA)
		rv = rsa_choose_scheme(&rsa, mechanism, chosen->parameter, direction == SIGNING);
	if (rv)
		return rv;
	*signing = (struct signing){ .mechanism = mechanism, .key = key, .ref = object->ref, .rsa = rsa };
	return CKR_OK;
}

void signing_end(struct signing *signing)
{
	EVP_MD_CTX_free(signing->hash);
	signing->hash = NULL;
	buffer_wipe(&signing->message);
	signing->mechanism = NULL;
}

static ck_rv_t take(struct signing *taken, struct session *session, enum direction direction)
{
	struct signing *signing = &session->signing[direction];

	*taken = *signing;
	signing->mechanism = NULL;
	signing->hash = NULL;
	signing->message = (struct buffer){ };
	return taken->mechanism ? CKR_OK : CKR_OPERATION_NOT_INITIALIZED;
}

static ck_rv_t cannot_hash(void)
{
	return refuse(CKR_FUNCTION_FAILED, "this libcrypto cannot compute the mechanism's hash");
}

static bool is_rsa(const struct signing *signing)
{
	return signing->mechanism->key_type == CKK_RSA;
}

static bool keeps_parts(const struct signing *signing)
{
	return is_rsa(signing) ? !signing->mechanism->hash : ecn_signs_messages(signing->ref.key.type);
}

static ck_rv_t keep_part(struct signing *signing, struct bytes part)
{
	if (is_rsa(signing) && part.len > ECN_MAX_RSA_LEN - signing->message.len)
		return rsa_refuse_input(&signing->rsa, CKR_DATA_LEN_RANGE);
	if (part.len > ECC_NEON_MAX_SIGNED_LEN - signing->message.len)
		return refuse(CKR_DATA_LEN_RANGE, "key '%s' takes a message of at most %d bytes",
			      signing->ref.name, ECC_NEON_MAX_SIGNED_LEN);
	if (part.len && buffer_append(&signing->message, part.data, part.len))
		return CKR_HOST_MEMORY;
	return CKR_OK;
}

static ck_rv_t absorb(struct signing *signing, struct bytes part)
{
	size_t room = signing->raw_len < sizeof(signing->raw) ?
		      sizeof(signing->raw) - signing->raw_len : 0;

	if (!part.data && part.len)
		return CKR_ARGUMENTS_BAD;
	if (keeps_parts(signing))
		return keep_part(signing, part);
	if (!signing->mechanism->hash) {
		if (part.len && room)
			memcpy(signing->raw + signing->raw_len, part.data,
			       part.len < room ? part.len : room);
		signing->raw_len = part.len <= room ? signing->raw_len + part.len :
						      sizeof(signing->raw) + 1;
		return CKR_OK;
	}
	if (!signing->hash) {
		signing->hash = EVP_MD_CTX_new();
		if (!signing->hash || !EVP_DigestInit(signing->hash, signing->mechanism->hash()))
			return cannot_hash();
	}
	return EVP_DigestUpdate(signing->hash, part.data, part.len) ? CKR_OK : cannot_hash();
}

ck_rv_t signing_add(struct session *session, enum direction direction, struct bytes part)
{
	ck_session_handle_t handle = session->handle;
	struct signing signing;
	ck_rv_t rv = take(&signing, session, direction) ?: UNLOCKED(absorb(&signing, part));

	session = session_find(handle);
	if (!rv)
		rv = !session ? CKR_SESSION_CLOSED :
		     session->signing[direction].mechanism ? CKR_OPERATION_ACTIVE : CKR_OK;
	signing.has_parts = true;
	if (rv)
		signing_end(&signing);
	else
		session->signing[direction] = signing;
	return rv;
}

/* ECDSA takes the leftmost bits, as many as the order has, and the kernel 20 to 64 bytes. */
static ck_rv_t fit_raw(struct input *input, const struct signing *signing)
{
	size_t len = signing->raw_len, padding;

	if (len > sizeof(signing->raw) && ecn_order_len(signing->ref.key.type) <= sizeof(signing->raw))
		len = sizeof(signing->raw);
	if (!len || len > sizeof(signing->raw))
		return CKR_DATA_LEN_RANGE;
	padding = len < ECC_NEON_MIN_DIGEST_LEN ? ECC_NEON_MIN_DIGEST_LEN - len : 0;
	*input = (struct input){ .bytes = { input->digest, padding + len } };
	memcpy(input->digest + padding, signing->raw, len);
	return CKR_OK;
}

static ck_rv_t finish_input(struct input *input, struct signing *signing, const struct bytes *whole)
{
	ck_rv_t rv = absorb(signing, whole ? *whole : (struct bytes){ });
	unsigned int len;

	if (rv)
		return rv;
	if (keeps_parts(signing)) {
		input->bytes = (struct bytes){ signing->message.data, signing->message.len };
		return is_rsa(signing) ? rsa_take_digest(&input->bytes, &signing->rsa) : CKR_OK;
	}
	if (!signing->mechanism->hash)
		return fit_raw(input, signing);
	if (!EVP_DigestFinal_ex(signing->hash, input->digest, &len))
		return cannot_hash();
	input->bytes = (struct bytes){ input->digest, len };
	return CKR_OK;
}

/* Whatever the result, the session's operation is over, and @signing needs signing_end(). */
static ck_rv_t conclude(struct signing *signing, struct input *input, struct session *session,
			enum direction direction, const struct bytes *whole)
{
	ck_rv_t rv = take(signing, session, direction);

	if (!rv && whole && signing->has_parts)
		rv = CKR_OPERATION_ACTIVE;
	return rv ?: UNLOCKED(finish_input(input, signing, whole));
}

static size_t signature_len(const struct signing *signing)
{
	const struct ecn_type *type = signing->ref.key.type;

	return is_rsa(signing) ? ecn_field_len(type) : 2 * ecn_order_len(type);
}

static int ask_to_sign(struct signing *signing, uint8_t sig[ECN_MAX_RSA_LEN], struct bytes input)
{
	if (is_rsa(signing))
		return key_ref_rsa_sign(&signing->ref, signing->rsa.padding, signing->rsa.hash, sig,
					input.data, input.len);
	return key_ref_sign(&signing->ref, ECN_SIG_P1363, sig, input.data, input.len);
}

static int ask_to_verify(struct signing *signing, struct bytes sig, struct bytes input)
{
	if (is_rsa(signing))
		return key_ref_rsa_verify(&signing->ref, signing->rsa.padding, signing->rsa.hash,
					  sig.data, sig.len, input.data, input.len);
	return key_ref_verify(&signing->ref, ECN_SIG_P1363, sig.data, sig.len, input.data, input.len);
}

static ck_rv_t sign_input(struct signing *signing, struct bytes input, unsigned char *sig,
			  unsigned long *sig_len)
{
	uint8_t made[ECN_MAX_RSA_LEN];
	int len;

	if (!sig_len)
		return CKR_ARGUMENTS_BAD;
	do {
		len = UNLOCKED(ask_to_sign(signing, made, input));
	} while (object_follow(signing->key, &signing->ref, len));
	if (len < 0)
		return operation_failed(len);
	memcpy(sig, made, len);
	*sig_len = len;
	return CKR_OK;
}

ck_rv_t sign(struct session *session, const struct bytes *whole, unsigned char *sig,
	     unsigned long *sig_len)
{
	const struct signing *active = &session->signing[SIGNING];
	struct signing signing;
	struct input input;
	ck_rv_t rv;

	/* A question about the length leaves the operation as it is. */
	if (active->mechanism && sig_len && (!sig || *sig_len < signature_len(active))) {
		*sig_len = signature_len(active);
		return sig ? CKR_BUFFER_TOO_SMALL : CKR_OK;
	}
	rv = conclude(&signing, &input, session, SIGNING, whole) ?:
	     sign_input(&signing, input.bytes, sig, sig_len);
	signing_end(&signing);
	return rv;
}

static ck_rv_t verify_input(struct signing *signing, struct bytes input, struct bytes sig)
{
	int err;

	if (!sig.data)
		return CKR_ARGUMENTS_BAD;
	if (sig.len != signature_len(signing))
		return CKR_SIGNATURE_LEN_RANGE;
	do {
		err = UNLOCKED(ask_to_verify(signing, sig, input));
	} while (object_follow(signing->key, &signing->ref, err));
	return !err ? CKR_OK : err == -EKEYREJECTED ? CKR_SIGNATURE_INVALID : operation_failed(err);
}

ck_rv_t verify(struct session *session, const struct bytes *whole, struct bytes sig)
{
	struct signing signing;
	struct input input;
	ck_rv_t rv = conclude(&signing, &input, session, VERIFYING, whole) ?:
		     verify_input(&signing, input.bytes, sig);

	signing_end(&signing);
	return rv;
}
