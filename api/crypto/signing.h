/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The part of a signature transform that is the same for sig and for akcipher. */
#ifndef ECC_API_CRYPTO_SIGNING_H
#define ECC_API_CRYPTO_SIGNING_H

#include "api/crypto/algs.h"
#include "api/crypto/tfm.h"

/* The sig type has no request, to hold a workspace or to say whether its caller may sleep. */
struct ecc_signing_tfm {
	struct ecc_tfm base;
	const struct ecc_scheme *scheme;
	void *spare;	/* a workspace; NULL while it is lent */
};

int __must_check ecc_signing_init(struct ecc_signing_tfm *ctx, const struct ecc_alg *alg);
void ecc_signing_exit(struct ecc_signing_tfm *ctx);

/* Both sleep, and leave no key if they fail. */
int __must_check ecc_signing_set_pub_key(struct ecc_signing_tfm *ctx, const u8 *raw, size_t len);
int __must_check ecc_signing_set_priv_key(struct ecc_signing_tfm *ctx, const u8 *raw, size_t len);

static inline unsigned int ecc_signing_max_len(const struct ecc_signing_tfm *ctx)
{
	return ctx->base.type->signer->max_len(ctx->base.type, ctx->scheme);
}

/*
 * Any context.  @in has passed ecc_check_message_len() and, for signing, nobody else can
 * write to a whole message.  Signing returns the length; -EOVERFLOW unless the longest would fit.
 */
int __must_check ecc_signing_sign(struct ecc_signing_tfm *ctx, u8 *out, size_t out_len,
				  struct ecc_der in);
int __must_check ecc_signing_verify_var(struct ecc_signing_tfm *ctx, struct ecc_der sig,
					struct ecc_der in);

#endif
