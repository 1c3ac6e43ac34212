/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* How this kernel's AF_ALG binds a socket. */
#ifndef ECC_COMPAT_AFALG_H
#define ECC_COMPAT_AFALG_H

#include <crypto/if_alg.h>

/* The parameters of af_alg_type.bind. */
#ifdef ECC_HAVE_AFALG_BIND_MASK
#define ECC_AFALG_BIND_PARAMS(name)	const char *name, u32 type, u32 mask
#else
#define ECC_AFALG_BIND_PARAMS(name)	const char *name
#endif

/* Apply the sysctl crypto.af_alg_restrict to @name, which is one of our algorithms. */
static inline int ecc_afalg_check_restriction(const char *name, bool unprivileged)
{
#ifdef ECC_HAVE_AFALG_RESTRICT
	const struct af_alg_allowlist_entry allowlist[] = {
		{ name, unprivileged ? AF_ALG_UNPRIVILEGED : 0 },
		{ }
	};

	return af_alg_check_restriction(name, allowlist);
#else
	return 0;
#endif
}

#endif
