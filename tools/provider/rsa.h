/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * What RSA's signatures and decryption share.  Each wraps a context of the default
 * provider, which keeps the options and does all but a handle's private operation.
 */
#ifndef ECN_PROVIDER_RSA_H
#define ECN_PROVIDER_RSA_H

#include "tools/provider/key.h"

#define MAX_HASH_NAME	64

struct rsa_options {
	int padding;			/* such as RSA_PKCS1_PADDING */
	char hash[MAX_HASH_NAME];	/* empty if there is none */
	char mask_hash[MAX_HASH_NAME];	/* MGF1's */
};

/* Read them from the context @soft, and with them the parameter @extra. */
bool rsa_options_read(struct rsa_options *options, OSSL_PARAM *extra,
		      int (*get_params)(void *soft, OSSL_PARAM params[]), void *soft);

/* The hash's NID, or NID_undef. */
int rsa_options_hash(const struct rsa_options *options, const struct key *key);

/* Whether MGF1 has that hash too.  If not, that is reported. */
bool rsa_options_have_one_hash(const struct rsa_options *options, const struct key *key);

/* Report that the handle @key was asked to be an oracle.  Returns 0. */
int rsa_refuse_oracle(const struct key *key, const char *remedy);

/* Make *@held the key of an operation that starts: @key, or without one the last. */
bool rsa_hold_key(struct provider *prov, struct key **held, struct key *key);

#endif
