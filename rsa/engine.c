// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Choosing a back end, and checking it. */
#include "rsa/work.h"

static const struct rsa_impl portable = {
	.name	= "portable",
	.level	= ECC_GENERIC,
	.words	= &rsa_portable_words,
};

const struct rsa_impl *rsa_impl_at(unsigned int index)
{
#ifdef RSA_HAS_ARCH_IMPL
	const struct rsa_impl *impl = &rsa_arch_impl;

	if (impl->usable() && !index--)
		return impl;
#endif
	return index ? NULL : &portable;
}

static const struct rsa_impl *impl_below(enum ecc_level ceiling, unsigned int index)
{
	const struct rsa_impl *impl;
	unsigned int i = 0;

	do
		impl = rsa_impl_at(i++);
	while (impl && (impl->level > ceiling || index--));
	return impl;
}

enum ecc_level rsa_level_for(enum ecc_level ceiling)
{
	return impl_below(ceiling, 0)->level;
}

/* Each word is the one before, times 157, plus 91. */
static void make_up(u32 *r, unsigned int words, u32 *state)
{
	while (words--)
		*r++ = *state = 157 * *state + 91;
}

static void make_up_modulus(struct rsa_modulus *m, unsigned int words, u32 *state)
{
	make_up(m->m, words, state);
	m->m[0] |= 1;
	m->m[words - 1] |= BIT(31);
}

/* The arithmetic does not care that no modulus here is a prime, or the product of two. */
int rsa_engine_check(struct rsa_engine *engine)
{
	static const u64 answers[RSA_SIZES] = {
		0xd0de7513c4e2ea69, 0xb04f23b98b8ae49c, 0x2b4e83c7e0e5461e
	};
	struct { struct rsa_public pub; struct rsa_private key; } *made = kzalloc(sizeof(*made), GFP_KERNEL);
	struct rsa_work *w = made ? rsa_work_new(engine, true) : NULL;
	unsigned int words = engine->bits / 32, i;
	u32 state = engine->bits;
	int err = -ENOMEM;

	if (w) {
		made->pub.e[0] = 65537;
		made->pub.engine = engine;
		make_up_modulus(&made->pub.n, words, &state);
		rsa_public_prepare(w, &made->pub);
		for (i = 0; i < 2; i++) {
			make_up_modulus(&made->key.prime[i], words / 2, &state);
			rsa_modulus_init(w, &made->key.prime[i], words / 2);
			make_up(made->key.exponent[i], words / 2, &state);
		}
		make_up(w->x, words, &state);
		make_up(w->y, words, &state);

		rsa_private_powers(w, &made->key, made->pub.e);
		rsa_public_power(w, &made->pub, w->x, w->y);
		err = ((u64)w->x[1] << 32 | w->x[0]) == answers[engine->bits / 1024 - 2] ? 0 : -ELIBBAD;
		rsa_work_free(w);
	}
	kfree(made);
	return err;
}

struct rsa_engine *rsa_engine_create(unsigned int bits, enum ecc_level ceiling)
{
	struct rsa_engine *engine = kzalloc(sizeof(*engine), GFP_KERNEL);
	int err = -ELIBBAD;
	unsigned int i;

	if (!engine)
		return ERR_PTR(-ENOMEM);
	engine->bits = bits;
	for (i = 0; err == -ELIBBAD && (engine->impl = impl_below(ceiling, i)); i++) {
		err = rsa_engine_check(engine);
		if (!err)
			return engine;
		if (err == -ELIBBAD)
			pr_err("ecc_neon: rsa%u: the %s back end (%s) failed its known answer and will not be used\n",
			       bits, ecc_level_name(engine->impl->level), engine->impl->name);
	}
	kfree(engine);
	return ERR_PTR(err);
}

void rsa_engine_destroy(struct rsa_engine *engine)
{
	kfree(engine);
}

enum ecc_level rsa_engine_level(const struct rsa_engine *engine)
{
	return engine->impl->level;
}

unsigned long rsa_engine_served(const struct rsa_engine *engine, enum ecc_level level)
{
	return level == engine->impl->level ? atomic_long_read(&engine->served) : 0;
}

int rsa_engine_try(const struct rsa_engine *engine, enum ecc_level ceiling, unsigned int index,
		   struct rsa_trial *trial)
{
	struct rsa_engine other = { .bits = engine->bits, .impl = impl_below(ceiling, index) };

	if (!other.impl)
		return -ENOENT;
	*trial = (struct rsa_trial){ other.impl->name, other.impl->level, other.impl == engine->impl };
	return rsa_engine_check(&other);
}
