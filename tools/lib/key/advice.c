// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tools/lib/key/advice.h"

bool is_system_trouble(int err)
{
	return err == -EPERM || err == -ENOSYS || err == -EDQUOT || err == -ENOMEM;
}

/* The keyrings' own refusal is EACCES.  EPERM is a filter's, and so may ENOSYS be. */
static const char *cause(int err)
{
	if (err == -ENOSYS && access("/proc/key-users", F_OK) && !access("/proc/self", F_OK))
		return "this kernel has no keyrings\nRebuild it with CONFIG_KEYS.";

	switch (-err) {
	case EPERM:
	case ENOSYS:
		return "a sandbox blocks the keyring's system calls\n"
		       "Allow keyctl, add_key and request_key in the seccomp profile or SystemCallFilter=.";
	case EDQUOT:
		return "the quota of keys is used up\n"
		       "Remove some, or raise kernel.keys.maxkeys and maxbytes (for root, root_maxkeys).";
	case ENOMEM:
		return "the kernel is out of memory\nFree some, and try again.";
	case EACCES:
		return "no permission\nRun this as the owner, and check the security policy.";
	case EKEYREVOKED:
		return "a keyring has been revoked, as a session's is when its login ends\n"
		       "Start a new one: keyctl session -";
	case ENOPKG:
		return "the kernel lacks a hash or a cipher that this needs\n"
		       "The kernel's log (dmesg) names the option.";
	default:
		return NULL;
	}
}

int keyring_refused(int err, const char *format, ...)
{
	char action[MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(action, sizeof(action), format, args);
	va_end(args);
	if (cause(err))
		record_failure("cannot %s: %s", action, cause(err));
	else
		record_failure("cannot %s: %s\n'ecc-neon doctor' may say why.", action,
			       strerror(-err));
	errno = -err;
	return -1;
}

int key_refused(const char *name, int err)
{
	errno = -err;
	switch (-err) {
	case EACCES:
		return fail("no permission to use the key '%s'\n"
			    "Run this as its owner, or have it added with --keyring and --group or --user.",
			    name);
	case EOPNOTSUPP:
		return fail("'%s' is a certificate or a key of another driver, not ecc_neon's\n"
			    "Handle it with keyctl.", name);
	case ENOKEY:
	case EKEYREVOKED:
	case EKEYEXPIRED:
		return fail("the key '%s' has %s\nLoad or restore it again, with --force.", name,
			    err == -EKEYEXPIRED ? "expired" : "been removed or revoked");
	case EPROTONOSUPPORT:
		return fail(OLD_MODULE);
	case EIO:
		return fail("the key '%s' gave a result that failed its check, so that was withheld\n"
			    "The hardware or the key is faulty: run 'ecc-neon selftest'.", name);
	default:
		return keyring_refused(err, "use the key '%s'", name);
	}
}

int open_refused(const char *name, key_serial_t serial, int err)
{
	struct other_key other;

	if (err != -EOPNOTSUPP || !ecn_key_is_other(&other, serial))
		return key_refused(name, err);
	errno = EPROTONOSUPPORT;
	return fail("'%s' is on %s, " OTHER_CURVE "\nUse it with keyctl.", name, other.type);
}

int signing_refused(const char *name, int err)
{
	if (err != -EMSGSIZE)
		return key_refused(name, err);
	errno = EMSGSIZE;
	return fail("the message for the key '%s' is larger than %d bytes" SIGNED_LIMIT, name,
		    ECC_NEON_MAX_SIGNED_LEN);
}

int use_refused(const struct ecn_type *type, enum ecn_use use)
{
	char list[MESSAGE_SIZE] = "";
	const struct ecn_type *other;
	size_t len = 0;

	errno = EOPNOTSUPP;
	if (use == ECN_USE_SIGN)
		return fail("%s keys cannot sign; they are for key agreement and encryption\n"
			    "Choose --use derive or --use decrypt, or a curve such as "
			    ECN_DEFAULT_TYPE ".", type->name);
	if (use == ECN_USE_DERIVE && !ecn_type_can(type, use))
		return fail("%s keys can only sign%s\nFor key agreement use a curve such as curve25519 or "
			    ECN_DEFAULT_TYPE ".", type->name, ecn_is_rsa(type) ? " or decrypt" : "");
	if (ecn_type_can(type, use))
		return fail("this build of the module has no encryption (HPKE)\n"
			    "Rebuild it without ECC_NEON_HPKE=n.");

	for (unsigned int i = 0; (other = ecn_type_at(i)) && len < sizeof(list); i++)
		if (ecn_type_can(other, use))
			len += snprintf(list + len, sizeof(list) - len, " %s", other->name);
	return fail("%s has no encryption\nUse one of:%s", type->name, list);
}

int kem_refused(const struct ecn_type *type)
{
	errno = EOPNOTSUPP;
	if (type->kem)
		return use_refused(type, ECN_USE_DECRYPT);
	return fail("%s has no key encapsulation\n"
		    "Use a post-quantum type such as ml-kem-768, or a curve that has HPKE.", type->name);
}

int invalid_public(const char *name, const struct ecn_type *type)
{
	errno = EINVAL;
	return fail("'%s' is not a valid public key on %s\nAsk its owner for it again.", name,
		    type->name);
}

int provision_refused(const struct ecn_type *type)
{
	errno = EOPNOTSUPP;
	return fail("an RSA key cannot be provisioned: the kernel does not search for primes\n"
		    "Use 'ecc-neon genkey --type %s' with the same source, which seals the key.",
		    type->name);
}

int key_require(const struct ecn_key *key, const char *name, enum ecn_use use)
{
	if (key->use == use)
		return 0;

	errno = EPERM;
	if (use == ECN_USE_SIGN && !ecn_type_can(key->type, use))
		return fail("'%s' is a key on %s, which cannot sign\n"
			    "It is for key agreement or encryption; sign with a curve such as "
			    ECN_DEFAULT_TYPE ".", name, key->type->name);
	if (ecn_signs_messages(key->type) && use != ECN_USE_SIGN)
		return fail("'%s' is a key on %s, which can only sign\n"
			    "To %s, use a curve such as curve25519 or " ECN_DEFAULT_TYPE ".", name,
			    key->type->name, ecn_use_name(use));
	if (ecn_is_rsa(key->type) && use == ECN_USE_DERIVE)
		return fail("'%s' is an RSA key, which cannot derive\n"
			    "Use a curve such as curve25519 or " ECN_DEFAULT_TYPE ".", name);
	if (key->use == ECN_USE_PUBLIC)
		return fail("'%s' is a public key, and cannot %s\nUse the private key.", name,
			    ecn_use_name(use));
	return fail("'%s' is a key to %s with, and cannot %s\n"
		    "A key has one use, chosen when it is added: add one with --use %s.", name,
		    ecn_use_name(key->use), ecn_use_name(use), ecn_use_name(use));
}

int halves_disputed(void)
{
	return fail("the module and OpenSSL disagree on the key's public half\n"
		    "Run 'ecc-neon selftest', and report this.");
}
