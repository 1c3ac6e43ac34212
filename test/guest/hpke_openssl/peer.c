// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The other end of HPKE, on the host: OpenSSL's own, which it has from 3.2.
 *
 *   peer seal CURVE LENGTH             print a key, its public half, a message and its ciphertext
 *   peer open CURVE LENGTH CIPHERTEXT  succeed if that opens to the same message
 */
#include <err.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/hpke.h>
#include <stdio.h>
#include <string.h>

#define MUST(ok) do { if (!(ok)) errx(1, "%s", #ok); } while (0)

static const struct curve {
	const char *name;
	OSSL_HPKE_SUITE suite;
	size_t key_len;
} curves[] = {
	{ "nist-p256", { 0x10, 1, 2 }, 32 },
	{ "nist-p384", { 0x11, 2, 2 }, 48 },
	{ "nist-p521", { 0x12, 3, 2 }, 66 },
	{ "curve25519", { 0x20, 1, 2 }, 32 },
	{ "curve448", { 0x21, 3, 2 }, 56 },
	{}
};

static unsigned char pub[133], message[4096], text[4352];
static size_t pub_len = sizeof(pub), message_len;

static void print_hex(const unsigned char *bytes, size_t len, char end)
{
	while (len--)
		printf("%02x", *bytes++);
	putchar(end);
}

static void seal(const struct curve *curve, EVP_PKEY *key)
{
	OSSL_HPKE_CTX *ctx = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, curve->suite,
					       OSSL_HPKE_ROLE_SENDER, NULL, NULL);
	size_t len = curve->key_len, enc_len = sizeof(pub);
	BIGNUM *d = NULL;

	if (EVP_PKEY_is_a(key, "EC"))
		MUST(EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_PRIV_KEY, &d) &&
		     BN_bn2binpad(d, text, len) > 0);
	else
		MUST(EVP_PKEY_get_raw_private_key(key, text, &len));
	print_hex(text, len, ' ');
	print_hex(pub, pub_len, ' ');
	print_hex(message, message_len, ' ');

	MUST(OSSL_HPKE_encap(ctx, text, &enc_len, pub, pub_len, NULL, 0));
	len = sizeof(text) - enc_len;
	MUST(OSSL_HPKE_seal(ctx, text + enc_len, &len, NULL, 0, message, message_len));
	print_hex(text, enc_len + len, '\n');
}

static void open_sealed(const struct curve *curve, EVP_PKEY *key, const char *hex)
{
	OSSL_HPKE_CTX *ctx = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, curve->suite,
					       OSSL_HPKE_ROLE_RECEIVER, NULL, NULL);
	long sealed_len = 0;
	unsigned char *sealed = OPENSSL_hexstr2buf(hex, &sealed_len);
	size_t len = sizeof(text);

	MUST(sealed && (size_t)sealed_len > pub_len);
	MUST(OSSL_HPKE_decap(ctx, sealed, pub_len, key, NULL, 0));
	MUST(OSSL_HPKE_open(ctx, text, &len, NULL, 0, sealed + pub_len, sealed_len - pub_len));
	MUST(len == message_len && !memcmp(text, message, len));
}

int main(int argc, char **argv)
{
	const struct curve *curve = curves;
	EVP_PKEY *key = NULL;
	size_t i;

	MUST(argc >= 4);
	while (curve->name && strcmp(curve->name, argv[2]))
		curve++;
	message_len = strtoul(argv[3], NULL, 10);
	MUST(curve->name && message_len <= sizeof(message));

	/* Both commands derive the same key and message from their arguments. */
	for (i = 0; i < sizeof(message); i++)
		message[i] = i * i + message_len;
	MUST(OSSL_HPKE_keygen(curve->suite, pub, &pub_len, &key, message, curve->key_len, NULL,
			      NULL));

	if (argc == 4 && !strcmp(argv[1], "seal"))
		seal(curve, key);
	else if (argc == 5 && !strcmp(argv[1], "open"))
		open_sealed(curve, key, argv[4]);
	else
		errx(2, "unknown command");
	return 0;
}
