// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Runs in the guest: operations NAME SECRETS TYPE...
 *
 * Takes each type through all that it can do, once for each secret.  An RSA key is read
 * from TYPE.SECRET in the current folder.  If NAME is "-", nothing is traced.
 */
#include <arpa/inet.h>
#include <err.h>
#include <linux/keyctl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "../channel.h"
#include "keys.h"

#define MESSAGE_LEN	32
#define KEM_SECRET_LEN	32
#define MAX_TRIES	100

enum secret { ONE_BIT, ALL_BITS, RANDOM };	/* and from there on, random */

static const char *type;
static unsigned int secret, tries;
static long source;

static bool is_rsa(void)
{
	return !strncmp(type, "rsa", 3);
}

static void put_random(struct blob *out, size_t len)
{
	if (getrandom(out->data + out->len, len, 0) != len)
		err(1, "getrandom");
	out->len += len;
}

static void put_secret(struct blob *out, size_t len)
{
	uint8_t *bytes = out->data + out->len;

	put_random(out, len);
	if (secret < RANDOM) {
		memset(bytes, secret == ONE_BIT ? 0 : 0xff, len);
		/* Another try needs another matrix, which comes from the first half of a seed. */
		bytes[len / 4 + tries / 8 % 8] ^= 1 << tries % 8;
	}
}

static void expect(const struct blob *got, const void *want, size_t len, const char *op)
{
	if (got->len != len || memcmp(got->data, want, len))
		errx(1, "%s: %s gave a wrong result", type, op);
}

static void read_rsa_key(struct blob *raw)
{
	char name[64];
	FILE *file;

	snprintf(name, sizeof(name), "%s.%u", type, secret);
	file = fopen(name, "r");
	if (!file)
		err(1, "%s", name);
	raw->len = fread(raw->data, 1, sizeof(raw->data), file);
	fclose(file);
}

static long generate(void)
{
	struct blob payload = { };

	put_header(&payload, ECC_NEON_KIND_GENERATE, ECC_NEON_USE_DEFAULT, type);
	return add("generate", &payload);
}

static void make_private_key(struct blob *raw, long sample)
{
	if (strstr(type, "kem")) {
		put_secret(raw, strstr(type, "ml-kem") ? 64 : 32);
		return;
	}
	put_secret(raw, (key_bits(sample) + 7) / 8);
	/* Below the order of any curve.  Generated and provisioned keys have the whole range. */
	raw->data[0] = 0;
	raw->data[1] &= 0x3f;
}

static void put_der(struct blob *out, uint8_t tag, const struct blob *contents)
{
	const uint8_t header[] = { tag, contents->len };

	put(out, header, sizeof(header));
	put(out, contents->data, contents->len);
}

/* The algorithm comes from the SPKI of @sample.  Every length here is under 128. */
static void import_pkcs8(const struct blob *raw, long sample)
{
	struct blob spki, sec1 = { }, inner = { }, fields = { }, payload = { };
	const uint8_t *algorithm;

	if (!call(NULL, sample, KEYCTL_PKEY_DECRYPT, "enc=spki", &spki, NULL))
		return;
	algorithm = spki.data + 2 + (spki.data[1] & 0x80 ? spki.data[1] & 0x7f : 0);
	if (algorithm[1] > 2 + algorithm[3]) {
		/* Only SEC1's keys have parameters. */
		put(&sec1, "\2\1\1", 3);
		put_der(&sec1, 0x04, raw);
		put_der(&inner, 0x30, &sec1);
	} else {
		put_der(&inner, strstr(type, "kem") ? 0x80 : 0x04, raw);
	}
	put(&fields, "\2\1\0", 3);
	put(&fields, algorithm, 2 + algorithm[1]);
	put_der(&fields, 0x04, &inner);
	put_header(&payload, ECC_NEON_KIND_DER, ECC_NEON_USE_DEFAULT, type);
	put_der(&payload, 0x30, &fields);
	add("import-pkcs8", &payload);
}

/* By way of a logon key, as the tools do. */
static long import(const char *op, int use, const struct blob *raw, bool seal)
{
	struct blob hidden = { }, payload = { };

	if (seal) {
		put_header(&hidden, ECC_NEON_KIND_OPTIONS, 0, "");
		put_u32(&hidden, ECC_NEON_OPTION_SEAL);
		put_u32(&hidden, source);
	}
	put_header(&hidden, ECC_NEON_KIND_PRIVATE, use, type);
	put(&hidden, raw->data, raw->len);
	put_header(&payload, ECC_NEON_KIND_INDIRECT, 0, "");
	put_u32(&payload, add_plain("logon", ECC_NEON_LOGON_PREFIX, hidden.data, hidden.len));
	return add(op, &payload);
}

static void unseal(long sealed)
{
	struct blob info, form, payload = { };

	call(NULL, sealed, KEYCTL_PKEY_DECRYPT, "enc=info", &info, NULL);
	call(NULL, sealed, KEYCTL_PKEY_DECRYPT, "enc=sealed", &form, NULL);
	put_header(&payload, ECC_NEON_KIND_SEALED, info.data[offsetof(struct ecc_neon_key_header, use)], type);
	put_u32(&payload, source);
	put(&payload, form.data, form.len);
	add("unseal", &payload);
}

static long provision(const char *op, int use)
{
	struct blob payload = { };

	put_header(&payload, ECC_NEON_KIND_PROVISION, use, type);
	put_u32(&payload, source);
	put(&payload, "label", 5);
	return add(op, &payload);
}

static void use_to_sign(long key)
{
	struct blob digest = { }, signature;

	put_secret(&digest, MESSAGE_LEN);
	call("sign-ecdsa", key, KEYCTL_PKEY_SIGN, "enc=x962", &signature, &digest);
	call("sign-eddsa", key, KEYCTL_PKEY_SIGN, "enc=eddsa", &signature, &digest);
	call("sign-pkcs1", key, KEYCTL_PKEY_SIGN, "enc=pkcs1 hash=sha256", &signature, &digest);
	call("sign-pss", key, KEYCTL_PKEY_SIGN, "enc=pss hash=sha256", &signature, &digest);
}

static void use_to_derive(long key, long peer)
{
	const size_t skip = sizeof(struct ecc_neon_key_header);
	struct blob info, point = { }, sent, shared;

	call(NULL, peer, KEYCTL_PKEY_DECRYPT, "enc=info", &info, NULL);
	put(&point, info.data + skip, info.len - skip);
	call("derive", key, KEYCTL_PKEY_DECRYPT, "enc=ecdh", &shared, &point);

	if (!call("encapsulate", key, KEYCTL_PKEY_ENCRYPT, "enc=kem", &sent, NULL))
		return;
	/* The secret follows the encapsulation, which on a curve is a point. */
	sent.len = strstr(type, "kem") ? sent.len - KEM_SECRET_LEN : point.len;
	call("decapsulate", key, KEYCTL_PKEY_DECRYPT, "enc=kem", &shared, &sent);
	expect(&shared, sent.data + sent.len, shared.len, "decapsulate");
	if (strstr(type, "kem")) {
		/* ML-KEM must not show that it rejects this. */
		sent.data[0] ^= 1;
		call("decapsulate", key, KEYCTL_PKEY_DECRYPT, "enc=kem", &shared, &sent);
	}
}

static void round_trip(const char *encrypt, const char *decrypt, long key, const char *how,
		       const struct blob *head)
{
	struct blob plain = *head, request = *head, out;

	put_secret(&plain, MESSAGE_LEN);
	if (!call(encrypt, key, KEYCTL_PKEY_ENCRYPT, how, &out, &plain))
		return;
	put(&request, out.data, out.len);
	call(decrypt, key, KEYCTL_PKEY_DECRYPT, how, &out, &request);
	expect(&out, plain.data + head->len, MESSAGE_LEN, decrypt);
}

static void use_to_decrypt(long key)
{
	const struct ecc_neon_hpke_header chacha = {
		.version = ECC_NEON_HPKE_VERSION, .aead = htons(ECC_NEON_AEAD_CHACHA20_POLY1305),
	};
	struct blob head = { };

	if (is_rsa()) {
		round_trip("encrypt-oaep", "decrypt-oaep", key, "enc=oaep", &head);
		return;
	}
	round_trip("encrypt-gcm", "decrypt-gcm", key, "enc=hpke", &head);
	put(&head, &chacha, sizeof(chacha));
	round_trip("encrypt-chacha", "decrypt-chacha", key, "enc=hpke-x", &head);
}

/* From RANDOM on, a provisioned key does the work, if the type has such. */
static long key_for(const char *op, int use, const struct blob *raw)
{
	char name[32];
	long provisioned, imported;

	snprintf(name, sizeof(name), "provision-%s", op);
	provisioned = provision(name, use);
	snprintf(name, sizeof(name), "import-%s", op);
	imported = import(name, use, raw, false);
	return secret >= RANDOM && provisioned ? provisioned : imported;
}

static void one_round(void)
{
	static const char recipe[] = "new user:master 32";
	struct blob raw = { };
	long generated, key;

	tell(TELL_ROUND, "");
	source = add_plain("encrypted", "source", recipe, strlen(recipe));
	generated = generate();
	if (is_rsa()) {
		read_rsa_key(&raw);
	} else {
		make_private_key(&raw, generated);
		import_pkcs8(&raw, generated);
	}

	key = key_for("sign", ECC_NEON_USE_SIGN, &raw);
	if (key)
		use_to_sign(key);
	key = key_for("derive", ECC_NEON_USE_DERIVE, &raw);
	if (key)
		use_to_derive(key, generated);
	key = key_for("decrypt", ECC_NEON_USE_DECRYPT, &raw);
	if (key)
		use_to_decrypt(key);
	unseal(import("seal", ECC_NEON_USE_DEFAULT, &raw, true));
}

int main(int argc, char **argv)
{
	unsigned int secrets = atoi(argv[2]);
	char subject[64];
	int i;

	channel_muted = !strcmp(argv[1], "-");
	for (i = 3; i < argc; i++) {
		type = argv[i];
		snprintf(subject, sizeof(subject), "%s %s", argv[1], type);
		tell(TELL_SUBJECT, subject);
		for (secret = 0, tries = 0; secret < secrets; secret += !trace_dropped) {
			if (++tries > MAX_TRIES)
				errx(1, "%s: no key has a usual matrix", type);
			trace_dropped = false;
			one_round();
		}
	}
	return 0;
}
