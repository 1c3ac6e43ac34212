// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <arpa/inet.h>
#include <errno.h>
#include <unistd.h>

#include "tools/lib/base/buffer.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/key/rsa.h"
#include "tools/lib/key/stage.h"

#define PUT_BACK	"\nPut back the recipe as it was written."

static bool source_at_fault(int err, const char *source)
{
	switch (err) {
	case EACCES:
		return fail("no permission to search the source key '%s'\nRun this as its owner.",
			    source);
	case ENOKEY:
	case EKEYREVOKED:
	case EKEYEXPIRED:
		return fail("the source key '%s' has been removed, revoked or has expired\n"
			    "Load it again.", source);
	case ENODATA:
		return fail("the source key '%s' has fewer than %d bytes\nMake a longer one.",
			    source, ECC_NEON_MIN_SOURCE_LEN);
	case EMEDIUMTYPE:
		return fail("the kernel does not hold the secret of the source key '%s'\n"
			    "Make a trusted key without the option 'pk'.", source);
	}
	return false;
}

static bool seal_at_fault(int err, const char *source)
{
	switch (err) {
	case EKEYREJECTED:
		return fail("the key was sealed under another source than '%s'\n"
			    "Put back the source that it was sealed under.", source);
	case EILSEQ:
		return fail("the sealed key, its curve or its use has been changed" PUT_BACK);
	case EINVAL:
		return fail("the sealed key is cut short or damaged" PUT_BACK);
	case EPROTONOSUPPORT:
		return fail("the sealed key is damaged, or newer than the ecc_neon module\n"
			    "Update the module, or put back the recipe as it was written.");
	}
	return false;
}

/* rsa.c finds these first, unless the key comes from a recipe or a program's own numbers. */
static bool rsa_at_fault(int err, const struct key_order *order)
{
	const char *fault = err == E2BIG ? "more than two primes" :
			    err == EDOM ? "primes of unequal length" :
			    err == ERANGE ? "an exponent that is even, under 3 or over 256 bits" :
			    err == EKEYREJECTED ? "parts that do not belong together" : NULL;

	if (err == ENOENT)
		return fail("this build of the module has no RSA\nRebuild it without ECC_NEON_RSA=n.");
	if (err == EOPNOTSUPP && order->kind == ECC_NEON_KIND_PROVISION)
		return provision_refused(order->type);
	return fault && fail("the RSA key '%s' has %s\nUse another key.", order->name, fault);
}

static int not_added(int err, const struct key_order *order)
{
	bool sealing = order->kind == ECC_NEON_KIND_SEALED || order->options & ECC_NEON_OPTION_SEAL;

	if ((order->source && source_at_fault(err, order->source_name)) ||
	    (order->kind == ECC_NEON_KIND_SEALED && seal_at_fault(err, order->source_name)) ||
	    (ecn_is_rsa(order->type) && rsa_at_fault(err, order)))
		return -1;

	switch (err) {
	case ENODEV:
		return fail("this kernel has no asymmetric keys\n"
			    "Rebuild it with CONFIG_ASYMMETRIC_KEY_TYPE.");
	case EBADMSG:
		if (access(MODULE_DIR, F_OK))
			return fail(NO_MODULE);
		return fail("the ecc_neon module was built without its keys\n"
			    "Rebuild it for a kernel with CONFIG_ASYMMETRIC_KEY_TYPE.");
	case EPROTONOSUPPORT:
		return fail(OLD_MODULE);
	case ENOENT:
		return fail("this build of the module has no %s\n"
			    "Choose a curve that 'ecc-neon status' lists.", order->type->name);
	case EINVAL:
		return fail("the key is not a valid one on %s\n"
			    "Check the file, and that it is for this curve.", order->type->name);
	case EOPNOTSUPP:
		if (!sealing || !ecn_type_can(order->type, order->use))
			return use_refused(order->type, order->use);
		return fail("this build of the module has no sealing%s\n"
			    "Rebuild it with its default switches.",
			    order->use == ECN_USE_DECRYPT && order->type->kem ?
			    ", or no encryption (HPKE)" : "");
	case ENOPKG:
		if (order->options & ECC_NEON_OPTION_AUDIT && access("/proc/self/loginuid", F_OK))
			return fail("this kernel cannot write audit records\n"
				    "Rebuild it with CONFIG_AUDIT, or leave auditing out.");
	}
	return keyring_refused(-err, "add the key '%s'", order->name);
}

static int put_header(struct buffer *payload, int kind, const struct ecn_type *type,
		      enum ecn_use use)
{
	struct ecc_neon_key_header header = ecn_header(kind, type, use);

	return buffer_append(payload, &header, sizeof(header));
}

static int put_u32(struct buffer *payload, uint32_t value)
{
	value = htonl(value);
	return buffer_append(payload, &value, sizeof(value));
}

static int put_container(struct buffer *payload, const struct key_order *order)
{
	if (order->options &&
	    (put_header(payload, ECC_NEON_KIND_OPTIONS, NULL, 0) ||
	     put_u32(payload, order->options) ||
	     put_u32(payload, order->options & ECC_NEON_OPTION_SEAL ? order->source : 0)))
		return -1;
	if (put_header(payload, order->kind, order->type, order->use))
		return -1;
	if ((order->kind == ECC_NEON_KIND_PROVISION || order->kind == ECC_NEON_KIND_SEALED) &&
	    put_u32(payload, order->source))
		return -1;
	return buffer_append(payload, order->body, order->len);
}

/* These two return a serial number or a negative errno. */
static key_serial_t add(const char *type, const char *name, const struct buffer *payload)
{
	key_serial_t serial = add_key(type, name, payload->data, payload->len, STAGE);

	return serial < 0 ? -errno : serial;
}

/* IMA may log the payload of an asymmetric key, and never that of a logon key. */
static key_serial_t add_indirectly(const char *name, const struct buffer *secret)
{
	key_serial_t carrier = add("logon", ECC_NEON_LOGON_PREFIX "import", secret), serial;
	struct buffer payload = { };

	if (carrier < 0)
		return carrier;
	if (put_header(&payload, ECC_NEON_KIND_INDIRECT, NULL, 0) || put_u32(&payload, carrier))
		serial = -ENOMEM;
	else
		serial = add("asymmetric", name, &payload);
	keyctl_invalidate(carrier);
	buffer_wipe(&payload);
	return serial;
}

static int stage(struct ecn_key *key, const struct key_order *order)
{
	struct buffer payload = { };
	key_serial_t serial;
	int err;

	if (order->kind == ECC_NEON_KIND_GENERATE || order->options & ECC_NEON_OPTION_SEAL)
		mention_entropy();
	if (put_container(&payload, order))
		serial = -ENOMEM;
	else if (order->kind == ECC_NEON_KIND_PRIVATE)
		serial = add_indirectly(order->name, &payload);
	else
		serial = add("asymmetric", order->name, &payload);
	buffer_wipe(&payload);

	err = serial < 0 ? serial : ecn_key_open(key, serial);
	if (!err)
		return 0;
	if (serial < 0) {
		not_added(-err, order);
	} else {
		key_unstage(serial);
		key_refused(order->name, err);
	}
	errno = -err;
	return -1;
}

static int stage_new_rsa(struct ecn_key *key, struct key_order order)
{
	struct buffer secret;
	struct ecn_key made;
	int err, saved;

	/* Finding primes is slow, so what is sure to fail does so first. */
	if (!ecn_type_can(order.type, order.use))
		return use_refused(order.type, order.use);
	if (!access(MODULE_DIR "/curves", F_OK) && !module_has_curve(order.type)) {
		errno = ENOENT;
		return not_added(ENOENT, &order);
	}
	mention_entropy();
	note("'%s' is being made outside the kernel: libcrypto finds its primes, which may take minutes",
	     order.name);
	if (rsa_generate(&secret, &made, order.type)) {
		errno = EIO;
		return -1;
	}
	order.kind = ECC_NEON_KIND_PRIVATE;
	order.body = secret.data;
	order.len = secret.len;
	err = stage(key, &order);
	saved = errno;
	buffer_wipe(&secret);
	errno = saved;
	return err;
}

int key_stage(struct ecn_key *key, const struct key_order *order)
{
	if (order->kind == ECC_NEON_KIND_GENERATE && ecn_is_rsa(order->type))
		return stage_new_rsa(key, *order);
	return stage(key, order);
}

int key_stage_public(struct ecn_key *key, const char *name, const struct ecn_key *from)
{
	return key_stage(key, &(struct key_order){
		.name = name, .type = from->type, .kind = ECC_NEON_KIND_PUBLIC,
		.body = from->point, .len = ecn_point_len(from->type),
	});
}

void key_unstage(key_serial_t serial)
{
	int saved = errno;

	keyctl_unlink(serial, STAGE);
	errno = saved;
}
