// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The other end of HPKE, on the host: OpenSSL's own, which it has from 3.2.
 *
 *   peer seal CURVE LENGTH             print a key, its public half, a message and its ciphertext
 *   peer open CURVE LENGTH CIPHERTEXT  succeed if that opens to the same message
 *   peer stream CURVE LENGTH INFO AAD  decrypt a stream on standard input, for that key
 *
 * The first two may end in KDF AEAD INFO AAD CONTEXT EXPORT-LENGTH, and then print the exported
 * secret too.  A LENGTH of 0 is no message.  Bytes are in hex, or "-" for none.
 */
#include <err.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/hpke.h>
#include <openssl/sha.h>
#include <openssl/x509.h>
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

struct bytes {
	unsigned char *at;
	long len;
};

static OSSL_HPKE_SUITE suite;
static struct bytes info, aad, context;
static size_t export_len;

static struct bytes from_hex(const char *hex)
{
	struct bytes bytes = { };

	if (strcmp(hex, "-"))
		bytes.at = OPENSSL_hexstr2buf(hex, &bytes.len);
	MUST(bytes.at || !strcmp(hex, "-"));
	return bytes;
}

static void print_hex(const unsigned char *bytes, size_t len, char end)
{
	if (!len)
		putchar('-');
	while (len--)
		printf("%02x", *bytes++);
	putchar(end);
}

static void print_export(OSSL_HPKE_CTX *ctx)
{
	MUST(export_len <= sizeof(text) && OSSL_HPKE_export(ctx, text, export_len, context.at, context.len));
	print_hex(text, export_len, '\n');
}

static void seal(const struct curve *curve, EVP_PKEY *key)
{
	OSSL_HPKE_CTX *ctx = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, suite, OSSL_HPKE_ROLE_SENDER, NULL, NULL);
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

	MUST(OSSL_HPKE_encap(ctx, text, &enc_len, pub, pub_len, info.at, info.len));
	len = message_len ? sizeof(text) - enc_len : 0;
	MUST(!len || OSSL_HPKE_seal(ctx, text + enc_len, &len, aad.at, aad.len, message, message_len));
	print_hex(text, enc_len + len, export_len ? ' ' : '\n');
	if (export_len)
		print_export(ctx);
}

static OSSL_HPKE_CTX *receive(EVP_PKEY *key, const unsigned char *enc)
{
	OSSL_HPKE_CTX *ctx = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, suite, OSSL_HPKE_ROLE_RECEIVER, NULL, NULL);

	MUST(OSSL_HPKE_decap(ctx, enc, pub_len, key, info.at, info.len));
	return ctx;
}

static void open_sealed(EVP_PKEY *key, struct bytes sealed)
{
	size_t len = message_len ? sizeof(text) : 0;
	OSSL_HPKE_CTX *ctx;

	MUST((size_t)sealed.len == pub_len + (message_len ? message_len + 16 : 0));
	ctx = receive(key, sealed.at);
	MUST(!len || OSSL_HPKE_open(ctx, text, &len, aad.at, aad.len, sealed.at + pub_len, sealed.len - pub_len));
	MUST(len == message_len && !memcmp(text, message, len));
	if (export_len)
		print_export(ctx);
}

static unsigned long long number_at(const unsigned char *bytes, size_t len)
{
	unsigned long long number = 0;

	while (len--)
		number = number << 8 | *bytes++;
	return number;
}

static void open_chunks(const EVP_CIPHER *cipher, const unsigned char *key)
{
	static unsigned char head[12], chunk[65536 + 16];
	EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
	unsigned long long count = 0;
	size_t len;
	int done;

	do {
		MUST(fread(head, sizeof(head), 1, stdin) && number_at(head, 8) == count++);
		len = number_at(head + 9, 3);
		MUST(len <= 65536 && head[8] == (len < 65536) && fread(chunk, len + 16, 1, stdin));
		MUST(EVP_DecryptInit(ctx, cipher, key, head) &&
		     EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, 16, chunk + len) > 0 &&
		     EVP_DecryptUpdate(ctx, chunk, &done, chunk, len) && EVP_DecryptFinal(ctx, text, &done));
		MUST(fwrite(chunk, 1, len, stdout) == len);
	} while (!head[8]);
	MUST(getchar() == EOF);
}

/* Written from docs/hpke.md, and sharing nothing with the tools. */
static void open_stream(EVP_PKEY *key)
{
	const EVP_CIPHER *ciphers[] = { EVP_aes_128_gcm(), EVP_aes_256_gcm(), EVP_chacha20_poly1305() };
	unsigned char header[31 + sizeof(pub) + 32], hashes[64], secret[64], *spki = NULL;
	int spki_len = i2d_PUBKEY(key, &spki);
	size_t len = 31 + pub_len, aead;

	MUST(fread(header, len + 32, 1, stdin) && !memcmp(header, "ecc-neon stream\n\1", 17));
	MUST(number_at(header + 17, 2) == suite.kem_id);
	MUST(spki_len > 0 && !memcmp(header + 23, SHA256(spki, spki_len, hashes), 8));
	suite.kdf_id = number_at(header + 19, 2);
	suite.aead_id = OSSL_HPKE_AEAD_ID_EXPORTONLY;
	aead = number_at(header + 21, 2);

	SHA256(header, len, hashes);
	SHA256(aad.at, aad.len, hashes + 32);
	MUST(OSSL_HPKE_export(receive(key, header + 31), secret, sizeof(secret), hashes, sizeof(hashes)));
	MUST(!memcmp(secret + 32, header + len, 32) && aead >= 1 && aead <= 3);
	open_chunks(ciphers[aead - 1], secret);
}

static void take_options(char **words)
{
	suite.kdf_id = strtoul(words[0], NULL, 10);
	suite.aead_id = strtoul(words[1], NULL, 10);
	info = from_hex(words[2]);
	aad = from_hex(words[3]);
	context = from_hex(words[4]);
	export_len = strtoul(words[5], NULL, 10);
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

	suite = curve->suite;
	if (argc >= 10) {
		argc -= 6;
		take_options(argv + argc);
	}
	if (argc == 4 && !strcmp(argv[1], "seal")) {
		seal(curve, key);
	} else if (argc == 5 && !strcmp(argv[1], "open")) {
		open_sealed(key, from_hex(argv[4]));
	} else if (argc == 6 && !strcmp(argv[1], "stream")) {
		info = from_hex(argv[4]);
		aad = from_hex(argv[5]);
		open_stream(key);
	} else {
		errx(2, "unknown command");
	}
	return 0;
}
