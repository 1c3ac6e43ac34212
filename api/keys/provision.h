/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Private keys derived from a trusted or encrypted key.  This is a stored format. */
#ifndef ECC_API_KEYS_PROVISION_H
#define ECC_API_KEYS_PROVISION_H

#include "api/der.h"
#include "api/key.h"

#ifdef CONFIG_KEYS
/*
 * Give @key the private half that version 1 of the format derives from the key
 * with the serial number @source, on the authority of the calling task.  @label
 * is under 64 KiB.  This sleeps.
 */
int __must_check ecc_provision(struct ecc_key *key, u32 source, const char *use,
			       struct ecc_der label);
#else
static inline int ecc_provision(struct ecc_key *key, u32 source, const char *use,
				struct ecc_der label)
{
	return -ENOKEY;
}
#endif

#endif
