// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The reference's integers and fields. */
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define MAX_DEPTH	8

struct block {
	struct block *next;
	u8 bytes[] __aligned(16);
};

static struct block *blocks[MAX_DEPTH];
static unsigned int depth;

void must_at(bool ok, const char *file, int line)
{
	if (!ok) {
		printf("not ok - the reference failed at %s:%d\n", basename(file), line);
		exit(1);
	}
}

void nums_begin(void)
{
	must(++depth < MAX_DEPTH);
	BN_CTX_start(ref.ctx);
}

void nums_end(void)
{
	while (blocks[depth]) {
		struct block *block = blocks[depth];

		blocks[depth] = block->next;
		free(block);
	}
	depth--;
	BN_CTX_end(ref.ctx);
}

static void *allocate(size_t len)
{
	struct block *block = malloc(sizeof(*block) + len);

	must(block);
	block->next = blocks[depth];
	blocks[depth] = block;
	return memset(block->bytes, UNWRITTEN, len);
}

u8 *buffer(size_t len)
{
	return (u8 *)allocate(len + 1) + 1;
}

bool unwritten(const u8 *bytes, size_t len)
{
	while (len && bytes[len - 1] == UNWRITTEN)
		len--;
	return !len;
}

static BIGNUM *fresh(void)
{
	BIGNUM *r = BN_CTX_get(ref.ctx);

	must(r);
	return r;
}

/* The value of a libcrypto function whose first argument is its result. */
#define VALUE(fn, ...) ({ BIGNUM *_r = fresh(); must(fn(_r, __VA_ARGS__)); _r; })

BIGNUM *num(long value)
{
	BIGNUM *r = VALUE(BN_set_word, labs(value));

	BN_set_negative(r, value < 0);
	return r;
}

BIGNUM *num_hex(const char *hex)
{
	BIGNUM *r = fresh();

	must(BN_hex2bn(&r, hex));
	return r;
}

BIGNUM *num_be(const u8 *bytes, size_t len)
{
	return BN_bin2bn(bytes, len, fresh());
}

BIGNUM *num_words(const u32 *words, unsigned int count)
{
	return BN_lebin2bn((const u8 *)words, 4 * count, fresh());
}

BIGNUM *num_pow2(unsigned int exponent)
{
	return VALUE(BN_set_bit, exponent);
}

BIGNUM *num_add(const BIGNUM *a, const BIGNUM *b)
{
	return VALUE(BN_add, a, b);
}

BIGNUM *num_sub(const BIGNUM *a, const BIGNUM *b)
{
	return VALUE(BN_sub, a, b);
}

BIGNUM *num_mul(const BIGNUM *a, const BIGNUM *b)
{
	return VALUE(BN_mul, a, b, ref.ctx);
}

BIGNUM *num_shr(const BIGNUM *a, unsigned int bits)
{
	return VALUE(BN_rshift, a, bits);
}

BIGNUM *num_mod(const BIGNUM *a, const BIGNUM *m)
{
	return VALUE(BN_nnmod, a, m, ref.ctx);
}

BIGNUM *num_inv(const BIGNUM *a, const BIGNUM *m)
{
	return VALUE(BN_mod_inverse, a, m, ref.ctx);
}

BIGNUM *num_random(unsigned int bits)
{
	unsigned int len = DIV_ROUND_UP(bits, 8);
	u8 *bytes = buffer(len);

	random_bytes(bytes, len);
	return num_shr(num_be(bytes, len), 8 * len - bits);
}

u32 *words_of(const BIGNUM *a)
{
	u32 *words = allocate(4 * FP_MAX_WORDS);

	must(BN_bn2lebinpad(a, (u8 *)words, 4 * FP_MAX_WORDS) > 0);
	return words;
}

u8 *bytes_of(const BIGNUM *a)
{
	unsigned int len = ec_field_len(ref.curve);
	u8 *bytes = buffer(len);

	if (ref.curve->kind == EC_MONTGOMERY)
		must(BN_bn2lebinpad(a, bytes, len) > 0);
	else
		must(BN_bn2binpad(a, bytes, len) > 0);
	return bytes;
}

BIGNUM *num_of(const u8 *bytes)
{
	if (ref.curve->kind == EC_MONTGOMERY)
		return BN_lebin2bn(bytes, ec_field_len(ref.curve), fresh());
	return num_be(bytes, ec_field_len(ref.curve));
}

void note_num(const char *label, const BIGNUM *a)
{
	char *hex = BN_bn2hex(a);

	printf("#   %-5s %s\n", label, hex);
	OPENSSL_free(hex);
}

bool expect_num_at(const BIGNUM *got, const BIGNUM *want, const char *file, int line)
{
	if (expect_at(!BN_cmp(got, want), "equal numbers", file, line))
		return true;
	note_num("got", got);
	note_num("want", want);
	return false;
}

static bool is_binary(void)
{
	return ref.curve->kind == EC_BINARY;
}

BIGNUM *f_add(const BIGNUM *a, const BIGNUM *b)
{
	return is_binary() ? VALUE(BN_GF2m_add, a, b) : VALUE(BN_mod_add_quick, a, b, ref.p);
}

BIGNUM *f_sub(const BIGNUM *a, const BIGNUM *b)
{
	return is_binary() ? f_add(a, b) : VALUE(BN_mod_sub_quick, a, b, ref.p);
}

BIGNUM *f_mul(const BIGNUM *a, const BIGNUM *b)
{
	if (is_binary())
		return VALUE(BN_GF2m_mod_mul, a, b, ref.p, ref.ctx);
	return VALUE(BN_mod_mul, a, b, ref.p, ref.ctx);
}

BIGNUM *f_sqr(const BIGNUM *a)
{
	return f_mul(a, a);
}

BIGNUM *f_div(const BIGNUM *a, const BIGNUM *b)
{
	if (is_binary())
		return VALUE(BN_GF2m_mod_div, a, b, ref.p, ref.ctx);
	return f_mul(a, num_inv(b, ref.p));
}

BIGNUM *n_add(const BIGNUM *a, const BIGNUM *b)
{
	return num_mod(num_add(a, b), ref.n);
}

BIGNUM *n_neg(const BIGNUM *a)
{
	return num_mod(num_sub(ref.n, a), ref.n);
}

BIGNUM *n_mul(const BIGNUM *a, const BIGNUM *b)
{
	return num_mod(num_mul(a, b), ref.n);
}

BIGNUM *n_div(const BIGNUM *a, const BIGNUM *b)
{
	return n_mul(a, num_inv(b, ref.n));
}

BIGNUM *random_scalar(void)
{
	return num_add(num_mod(num_random(ref.curve->bits + 64), num_sub(ref.n, num(1))),
		       num(1));
}
