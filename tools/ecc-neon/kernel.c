// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "include/uapi/ecc_neon.h"
#include "tools/ecc-neon/input.h"
#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/message.h"

#define NO_MODULE	"the ecc_neon module is not loaded\nLoad it: modprobe ecc_neon"
#define NO_HPKE		"%s has no encryption\n" \
			"Use nist-p256, nist-p384, nist-p521, curve25519, curve448 or m221."
#define NO_PACKAGE	"the kernel lacks a hash or a cipher that this needs\n" \
			"The kernel's log (dmesg) names the option."

bool module_loaded(void)
{
	/* With no /sys to ask, let the operation itself find out. */
	return !access(MODULE_DIR, F_OK) || access("/sys/module", F_OK);
}

int module_required(void)
{
	return module_loaded() ? 0 : fail(NO_MODULE);
}

bool key_type_exists(const char *type)
{
	/* No type that we ask about takes an empty payload. */
	return add_key(type, "ecc-neon probe", NULL, 0, KEY_SPEC_PROCESS_KEYRING) >= 0 ||
	       (errno != ENODEV && errno != ENOSYS);
}

int hpke_left_out(void)
{
	return fail("this build of the module has no encryption (HPKE)\n"
		    "Rebuild it without ECC_NEON_HPKE=n.");
}

bool entropy_ready(void)
{
	char byte;

	return getrandom(&byte, 1, GRND_NONBLOCK) == 1 || errno != EAGAIN;
}

static int not_added(int err, const struct ecn_curve *curve, enum ecn_use use)
{
	switch (err) {
	case ENOSYS:
		return fail("this kernel has no keyrings\nRebuild it with CONFIG_KEYS.");
	case ENODEV:
		return fail("this kernel has no asymmetric keys\n"
			    "Rebuild it with CONFIG_ASYMMETRIC_KEY_TYPE.");
	case EBADMSG:
		if (access(MODULE_DIR, F_OK))
			return fail(NO_MODULE);
		return fail("the ecc_neon module was built without its keys\n"
			    "Rebuild it for a kernel with CONFIG_ASYMMETRIC_KEY_TYPE.");
	case EPROTONOSUPPORT:
		return fail("the ecc_neon module is older than this command\nUpdate it.");
	case ENOENT:
		return fail("this build of the module has no %s\n"
			    "Choose a curve that 'ecc-neon status' lists.", curve->name);
	case EINVAL:
		return fail("the key is not a valid one on %s\n"
			    "Check the file, and that it is for this curve.", curve->name);
	case EOPNOTSUPP:
		if (use == ECN_USE_SIGN)
			return fail("%s keys cannot sign; they are for key agreement and encryption\n"
				    "Choose --use derive or --use decrypt, or a curve such as nist-p256.",
				    curve->name);
		return curve->hpke ? hpke_left_out() : fail(NO_HPKE, curve->name);
	case ENOPKG:
		return fail(NO_PACKAGE);
	case EDQUOT:
		return fail("this user's quota of keys is used up\n"
			    "Remove some, or raise kernel.keys.maxkeys and maxbytes.");
	case EPERM:
	case EACCES:
		return fail("no permission to add a key\n"
			    "Check the security policy; containers often block keyrings.");
	default:
		return fail("the kernel refused the key: %s\n'ecc-neon doctor' may say why.",
			    strerror(err));
	}
}

int key_stage(struct ecn_key *key, const char *name, const struct ecn_curve *curve,
	      enum ecn_use use, int kind, const void *body, size_t len)
{
	struct ecc_neon_key_header header = {
		.version = ECC_NEON_VERSION, .kind = kind, .use = use,
	};
	struct buffer payload;
	key_serial_t serial;
	int err;

	memcpy(header.magic, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN);
	strcpy(header.curve, curve->name);
	buffer_init(&payload, sizeof(header) + len);
	memcpy(payload.data, &header, sizeof(header));
	if (len)
		memcpy(payload.data + sizeof(header), body, len);
	serial = add_key("asymmetric", name, payload.data, payload.len, KEY_SPEC_PROCESS_KEYRING);
	err = serial < 0 ? errno : -ecn_key_open(key, serial);
	buffer_wipe(&payload);
	if (!err)
		return 0;

	not_added(err, curve, use);
	errno = err;
	return -1;
}

void key_unstage(key_serial_t serial)
{
	keyctl_unlink(serial, KEY_SPEC_PROCESS_KEYRING);
}

int key_require(const struct ecn_key *key, const char *name, enum ecn_use use)
{
	if (use == ECN_USE_SIGN && key->curve->kind == ECN_MONTGOMERY)
		return fail("'%s' is a key on %s, which cannot sign\n"
			    "It is for key agreement or encryption; sign with a curve such as nist-p256.",
			    name, key->curve->name);
	if (key->use == ECN_USE_PUBLIC)
		return fail("'%s' is a public key, and cannot %s\nUse the private key.", name,
			    ecn_use_name(use));
	if (key->use != use)
		return fail("'%s' is a key to %s with, and cannot %s\n"
			    "A key has one use, chosen when it is added: add one with --use %s.", name,
			    ecn_use_name(key->use), ecn_use_name(use), ecn_use_name(use));
	return 0;
}

int key_refused(const char *name, int err)
{
	switch (-err) {
	case EACCES:
		return fail("no permission to use the key '%s'\n"
			    "Run this as its owner, or have it added with --keyring and --group.",
			    name);
	case EOPNOTSUPP:
		return fail("'%s' is a certificate or a key of another driver, not ecc_neon's\n"
			    "Handle it with keyctl.", name);
	case ENOKEY:
	case EKEYREVOKED:
	case EKEYEXPIRED:
		return fail("the key '%s' has %s\nLoad or restore it again, with --force.", name,
			    err == -EKEYEXPIRED ? "expired" : "been removed or revoked");
	case ENOPKG:
		return fail(NO_PACKAGE);
	default:
		return fail("the kernel refused an operation with '%s': %s\n"
			    "'ecc-neon doctor' may say why.", name, strerror(-err));
	}
}

static int transform(typeof(keyctl_pkey_encrypt) *operation, const struct ecn_key *key,
		     uint8_t *out, const uint8_t *in, size_t len)
{
	struct keyctl_pkey_query limits;
	long done;

	if (keyctl_pkey_query(key->serial, "enc=hpke", &limits) < 0)
		return -errno;
	done = operation(key->serial, "enc=hpke", in, len, out,
			 limits.max_dec_size < HPKE_MAX_LEN ? limits.max_dec_size : HPKE_MAX_LEN);
	return done < 0 ? -errno : done;
}

int key_encrypt(const struct ecn_key *key, uint8_t *out, const uint8_t *in, size_t len)
{
	return transform(keyctl_pkey_encrypt, key, out, in, len);
}

int key_decrypt(const struct ecn_key *key, uint8_t *out, const uint8_t *in, size_t len)
{
	return transform(keyctl_pkey_decrypt, key, out, in, len);
}
