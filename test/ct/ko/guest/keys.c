// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <linux/keyctl.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../channel.h"
#include "keys.h"

#define MLKEM_Q		3329
#define MLKEM_N		256
#define MLKEM_POLY_LEN	384
#define MLKEM_RHO_LEN	32
#define SHAKE128_RATE	168

bool trace_dropped;

void put(struct blob *out, const void *data, size_t len)
{
	memcpy(out->data + out->len, data, len);
	out->len += len;
}

void put_u32(struct blob *out, uint32_t value)
{
	value = htonl(value);
	put(out, &value, sizeof(value));
}

void put_header(struct blob *out, int kind, int use, const char *type)
{
	struct ecc_neon_key_header header = { ECC_NEON_MAGIC, ECC_NEON_VERSION, kind, use };

	snprintf(header.curve, sizeof(header.curve), "%s", type);
	put(out, &header, sizeof(header));
}

static long traced(const char *op, long number, long a, const void *b, const void *c, long d, long e)
{
	long ret;

	if (op)
		tell(TELL_BEGIN, op);
	ret = syscall(number, a, b, c, d, e);
	if (op)
		tell(TELL_END, "");
	if (ret < 0 && errno != EOPNOTSUPP)
		err(1, "%s", op ?: "a call between traces");
	return ret;
}

/* No key replaces another, so none is destroyed during a trace. */
static long add_key(const char *op, const char *kind, const char *name, const void *data, size_t len)
{
	static unsigned int count;
	char numbered[32];

	snprintf(numbered, sizeof(numbered), "%s%06u", name, count++);
	return traced(op, SYS_add_key, (long)kind, numbered, data, len, KEY_SPEC_PROCESS_KEYRING);
}

long add_plain(const char *kind, const char *name, const void *data, size_t len)
{
	return add_key(NULL, kind, name, data, len);
}

static bool query(struct keyctl_pkey_query *sizes, long key, const char *how)
{
	return !traced(NULL, SYS_keyctl, KEYCTL_PKEY_QUERY, (void *)key, NULL, (long)how, (long)sizes);
}

unsigned int key_bits(long key)
{
	struct keyctl_pkey_query sizes;

	query(&sizes, key, "enc=info");
	return sizes.key_size;
}

bool call(const char *op, long key, int command, const char *how, struct blob *out,
	  const struct blob *in)
{
	struct keyctl_pkey_params params = { .key_id = key, .in_len = in ? in->len : 0 };
	struct keyctl_pkey_query sizes;
	long len;

	if (!query(&sizes, key, how))
		return false;
	params.out_len = command == KEYCTL_PKEY_SIGN ? sizes.max_sig_size : sizes.max_enc_size;
	len = traced(op, SYS_keyctl, command, &params, how, (long)(in ?: out)->data, (long)out->data);
	if (len < 0)
		return false;
	out->len = len;
	if (op)
		tell(TELL_KEEP, "");
	return true;
}

static bool three_blocks_do(const uint8_t *rho, uint8_t row, uint8_t column)
{
	uint8_t seed[MLKEM_RHO_LEN + 2] = { [MLKEM_RHO_LEN] = column, row }, bytes[3 * SHAKE128_RATE], *p;
	EVP_MD_CTX *shake = EVP_MD_CTX_new();
	unsigned int kept = 0;

	memcpy(seed, rho, MLKEM_RHO_LEN);
	if (!EVP_DigestInit(shake, EVP_shake128()) || !EVP_DigestUpdate(shake, seed, sizeof(seed)) ||
	    !EVP_DigestFinalXOF(shake, bytes, sizeof(bytes)))
		errx(1, "no SHAKE128");
	EVP_MD_CTX_free(shake);
	for (p = bytes; p < bytes + sizeof(bytes); p += 3)
		kept += ((p[0] | p[1] << 8) % 4096 < MLKEM_Q) + ((p[1] >> 4 | p[2] << 4) < MLKEM_Q);
	return kept >= MLKEM_N;
}

/*
 * For about one ML-KEM key in ten, an entry of the public matrix takes a fourth block of
 * SHAKE128.  That moves the ends of all later SIMD sections, outside the exempt sampler.
 */
static bool has_usual_matrix(long key)
{
	static struct blob info;
	const struct ecc_neon_key_header *header = (void *)info.data;
	unsigned int rank, i;

	call(NULL, key, KEYCTL_PKEY_DECRYPT, "enc=info", &info, NULL);
	if (!strstr(header->curve, "kem"))
		return true;
	rank = (info.len - sizeof(*header)) / MLKEM_POLY_LEN;
	for (i = 0; i < rank * rank; i++)
		if (!three_blocks_do(info.data + sizeof(*header) + rank * MLKEM_POLY_LEN, i / rank, i % rank))
			return false;
	return true;
}

long add(const char *op, const struct blob *payload)
{
	long key = add_key(op, "asymmetric", "key", payload->data, payload->len);

	if (key < 0)
		return 0;
	if (op && has_usual_matrix(key))
		tell(TELL_KEEP, "");
	else if (op)
		trace_dropped = true;
	return key;
}
