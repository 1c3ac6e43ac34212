// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <err.h>

#include "api/ec/curves.h"
#include "api/ec/ed25519_type.h"
#include "api/keys/registry.h"
#include "api/rsa/types.h"
#include "test/glitch/module.h"

#define MAX_BLOCKS	8

struct ecc_type *ecc_types;

int ecc_types_register(struct ecc_type *first)
{
	struct ecc_type **end = &ecc_types;

	while (*end)
		end = &(*end)->next;
	*end = first;
	return 0;
}

void ecc_types_lock(void)
{
}

void ecc_types_unlock(void)
{
}

void *memchr_inv(const void *start, int byte, size_t len)
{
	const u8 *p = start;

	for (; len--; p++)
		if (*p != byte)
			return (void *)p;
	return NULL;
}

static u64 drawn;

u64 get_random_u64(void)
{
	return ++drawn * 0x9e3779b97f4a7c15;
}

void get_random_bytes(void *out, size_t len)
{
	u8 *bytes = out;

	while (len--)
		*bytes++ = get_random_u64() >> 56;
}

/* An operation frees its blocks in the opposite order, so they make a stack. */
static u8 heap[1 << 16] __aligned(64);
static size_t ends[MAX_BLOCKS + 1];
static unsigned int blocks;
static bool operating;

typeof(aligned_alloc) __real_aligned_alloc;
typeof(malloc_usable_size) __real_malloc_usable_size;
typeof(free) __real_free;

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
	if (!operating)
		return __real_aligned_alloc(alignment, size);
	assert(blocks < MAX_BLOCKS && size <= sizeof(heap) - ends[blocks]);
	ends[blocks + 1] = ends[blocks] + size;
	return heap + ends[blocks++];
}

size_t __wrap_malloc_usable_size(void *p)
{
	return operating ? ends[blocks] - ends[blocks - 1] : __real_malloc_usable_size(p);
}

void __wrap_free(void *p)
{
	if (!operating) {
		__real_free(p);
		return;
	}
	blocks--;
	assert(p == heap + ends[blocks]);
}

void begin_operation(void)
{
	operating = true;
	drawn = 0;
}

struct span heap_in_use(void)
{
	return (struct span){ heap, ends[blocks] };
}

struct ecc_key *load_key(const char *path)
{
	static u8 data[4096];
	FILE *file = fopen(path, "r");
	struct ecc_payload payload;
	struct ecc_type *type;
	struct ecc_key *key;

	if (!file)
		err(1, "%s", path);
	if (ecc_curves_init(ECC_AUTO) || ecc_ed25519_init() || ecc_rsa_init(ECC_AUTO) ||
	    ecc_payload_parse(&payload, data, fread(data, 1, sizeof(data), file)))
		errx(1, "%s holds no key", path);
	fclose(file);

	type = payload.type;
	key = kzalloc(ecc_key_size(type), GFP_KERNEL);
	key->type = type;
	if (ecc_type_prepare(type) || (type->signer->prepare && type->signer->prepare()) ||
	    type->ops->import_private(key, payload.secret, payload.dialect) ||
	    type->ops->complete(key, payload.public))
		errx(1, "the key of %s is refused", path);
	return key;
}
