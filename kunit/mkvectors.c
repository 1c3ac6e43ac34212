// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Print kunit/vectors.h, with libcrypto.  kunit/mkvectors.sh builds and runs this. */
#include "test/module/oracle.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

/* A longer string gets a line of its own. */
#define SHORT_LEN	40

static void print_field(const char *name, struct bytes value)
{
	size_t i;

	printf("\t.%s =%s\"", name, value.len > SHORT_LEN ? "\n\t\t" : " ");
	for (i = 0; i < value.len; i++)
		printf("%02x", value.b[i]);
	puts("\",");
}

/* The bytes @first, @first + 1 and so on, as pattern() in the tests makes them. */
static struct bytes pattern(unsigned int first, size_t len)
{
	struct bytes a = bytes_filled(0, len);

	while (len--)
		a.b[len] = first + len;
	return a;
}

/* SHA-512 of a counter and @message, for as many counters as @len takes. */
static struct bytes counted_hash(struct bytes message, size_t len)
{
	struct bytes out = bytes_filled(0, 0), block = bytes_filled(0, 64), in;

	while (out.len < len) {
		in = bytes_join(bytes_filled(out.len / block.len, 1), message);
		MUST(EVP_Digest(in.b, in.len, block.b, NULL, EVP_sha512(), NULL));
		out = bytes_join(out, block);
	}
	return bytes_part(out, 0, len);
}

static void print_signing(const struct curve *curve, struct bytes d, struct bytes d2)
{
	size_t skip = curve->len - curve->order_len;
	struct bytes sig, message;

	do {
		sig = oracle_sign(curve, d, pattern(0x80, 64));
	} while (oracle_p1363(curve, sig).b[0]);
	print_field("sig", sig);

	message = bytes_of(curve->name, strlen(curve->name) + 1);
	message = bytes_join(message, bytes_part(d, skip, curve->order_len));
	message = bytes_join(message, bytes_part(d2, skip, curve->order_len));
	message = bytes_join(message, pattern(0x40, 32));
	print_field("seed", counted_hash(message, curve->order_len + 8));
}

static void print_curve(const struct curve *curve)
{
	size_t top = curve->group ? 0 : curve->len - 1;
	struct bytes d, d2, pub, peer, z;

	random_seed(curve->name);
	do {
		d = oracle_private(curve);
		d.b[0] = 0;
		pub = oracle_public(curve, d);
	} while (pub.b[top]);
	do {
		d2 = oracle_private(curve);
		z = oracle_agree(curve, d2, pub);
	} while (z.b[top]);
	peer = oracle_public(curve, d2);

	printf("{\n\t.name = \"%s\",\n", curve->name);
	print_field("d", d);
	print_field("pub", pub);
	print_field("d2", d2);
	print_field("pub2", peer);
	print_field("z", z);
	if (curve->group) {
		print_signing(curve, d, d2);
		print_field("mqv", oracle_mqv(curve, bytes_join(d, d2), bytes_join(peer, pub)));
	}
	if (curve->hpke_kem)
		print_field("sealed", oracle_seal(curve, pub, pattern(0x20, 17)));
	puts("},");
}

static void print_ed25519(void)
{
	struct bytes message = pattern(0x80, 64), d, d2;

	random_seed("ed25519");
	d = random_bytes(32);
	d2 = random_bytes(32);
	puts("{\n\t.name = \"ed25519\",");
	print_field("d", d);
	print_field("pub", oracle_ed25519_public(d));
	print_field("d2", d2);
	print_field("pub2", oracle_ed25519_public(d2));
	print_field("sig", oracle_ed25519_sign(d, message.b, message.len));
	puts("},");
}

int main(void)
{
	const struct curve *curve;
	unsigned int i;

	/* Split, so that no tool takes it for this file's own. */
	printf("/* %s-License-Identifier: GPL-2.0-only OR BSD-2-Clause */\n", "SPDX");
	puts("/* Made by mkvectors.sh: initialisers of the struct vector in harness.h. */");
	for (i = 0; (curve = oracle_curve_at(i)); i++)
		print_curve(curve);
	print_ed25519();
	return 0;
}
