// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include "api/keys/glitch.h"
#include "compat/export.h"

bool ecc_verify_signatures;
ECC_EXPORT_FOR_KUNIT(ecc_verify_signatures);

int ecc_checked(struct ecc_type *type, int ret)
{
	if (ret == -EIO) {
		atomic_long_inc(&type->failed_checks);
		pr_err_ratelimited("%s: a result failed its check and was withheld: suspect the hardware\n",
				   type->name);
	}
	return ret;
}

/*
 * A verifier reads the signature first and then takes its time.  So all that waits for it is
 * held twice, and a fault in either copy makes them differ.
 */
struct draft {
	struct ecc_signing how;
	u8 *out;
	int len;
	u8 copies[];
};

/* Not inlined, or the compiler may use a third copy that it has kept since before. */
static noinline int deliver(const struct draft *draft, u8 *out, int len, const u8 *verified)
{
	if (out != draft->out || len != draft->len || memcmp(draft->copies, verified, len))
		return -EIO;
	memcpy(out, draft->copies, len);
	return len;
}

static noinline_for_stack int sign_and_verify(const struct ecc_key *key,
					      const struct ecc_signing *how, u8 *out,
					      struct ecc_der in)
{
	const struct ecc_signer *signer = key->type->signer;
	unsigned int room = signer->max_len(key->type, how->scheme);
	struct draft *draft;
	int len, err;
	u8 *sig;

	draft = kmalloc(sizeof(*draft) + 2 * room, how->space ? GFP_ATOMIC : GFP_KERNEL);
	if (!draft)
		return -ENOMEM;
	draft->out = out;
	draft->how = *how;
	draft->how.verified = true;
	sig = draft->copies;

	len = signer->sign(key, &draft->how, sig, in);
	if (len < 0)
		goto out;
	draft->len = len;
	memcpy(sig + room, sig, len);
	err = signer->verify_var(key, how, (struct ecc_der){ sig + room, len }, in);
	if (err == -ENOMEM)
		len = err;
	else
		len = ecc_checked(key->type, err ? -EIO : deliver(draft, out, len, sig + room));
out:
	kfree_sensitive(draft);
	return len;
}

int ecc_key_sign(const struct ecc_key *key, const struct ecc_signing *how, u8 *out,
		 struct ecc_der in)
{
	if (READ_ONCE(ecc_verify_signatures))
		return sign_and_verify(key, how, out, in);
	return key->type->signer->sign(key, how, out, in);
}
