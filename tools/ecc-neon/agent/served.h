/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The keys that an agent serves: those that have its names now, and the next and old
 * keys of their rotations.  Each request looks afresh, so the agent holds no key.
 */
#ifndef ECN_AGENT_SERVED_H
#define ECN_AGENT_SERVED_H

#include "tools/lib/keyring/reference.h"

struct served {
	const char *keyring;	/* or NULL */
	char *const *names;
	size_t count;
};

struct key_refs {
	struct key_ref *at;	/* to free(), whatever the result */
	size_t count;
};

/* Fail if @name has no key, or one that is of no use to SSH; errno is as for store_open(). */
int served_check(const struct served *served, const char *name);

/* Each key once, in the order in which a client should try them. */
int served_list(struct key_refs *keys, const struct served *served);

/*
 * Sign with the key whose public half is that of @wanted: as ecn_key_sign() in ECN_SIG_P1363,
 * or as ecn_rsa_sign() in PKCS#1 v1.5 with @hash.
 */
int served_sign(const struct served *served, const struct ecn_key *wanted, int hash,
		uint8_t sig[ECN_MAX_RSA_LEN], const uint8_t *data, size_t len);

#endif
