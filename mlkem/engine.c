// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Choosing a back end, and checking it. */
#include "mlkem/work.h"

const struct mlkem_impl *mlkem_impl_at(unsigned int index)
{
#ifdef MLKEM_HAS_NEON
	if (mlkem_neon_impl.usable() && !index--)
		return &mlkem_neon_impl;
#endif
	return index ? NULL : &mlkem_portable_impl;
}

static const struct mlkem_impl *impl_below(enum ecc_level ceiling, unsigned int index)
{
	const struct mlkem_impl *impl;
	unsigned int i = 0;

	while ((impl = mlkem_impl_at(i++)))
		if (impl->level <= ceiling && !index--)
			break;
	return impl;
}

enum ecc_level mlkem_level_for(enum ecc_level ceiling)
{
	return impl_below(ceiling, 0)->level;
}

/*
 * The seed and the message are zeros.  The answer begins the secret for the ciphertext with
 * its lowest bit changed, which depends on all of that ciphertext.
 */
int mlkem_engine_check(struct mlkem_engine engine)
{
	const u64 answer = engine.rank == MLKEM_768 ? 0x6fecc9152130bd48 : 0x0e278339a828ef83;
	struct mlkem_key *key = kmalloc(MLKEM_KEY_SIZE(engine.rank), GFP_KERNEL);
	u8 *text = kzalloc(MLKEM_CIPHERTEXT_LEN(engine.rank), GFP_KERNEL);
	u8 sent[MLKEM_SECRET_LEN] = { }, received[MLKEM_SECRET_LEN];
	int err = -ENOMEM;

	if (key && text)
		err = mlkem_key_from_seed(key, &engine, text) ?: mlkem_encapsulate(key, sent, text, sent) ?:
		      mlkem_decapsulate(key, received, text);
	if (!err) {
		text[0] ^= 1;
		err = mlkem_decapsulate(key, text, text);
	}
	if (!err && (memcmp(sent, received, sizeof(sent)) || mlkem_load64(text) != answer))
		err = -ELIBBAD;
	kfree(text);
	kfree(key);
	return err;
}

struct mlkem_engine *mlkem_engine_create(unsigned int rank, enum ecc_level ceiling)
{
	struct mlkem_engine tried = { .rank = rank }, *engine;
	int err = -ELIBBAD;
	unsigned int i;

	for (i = 0; err == -ELIBBAD && (tried.impl = impl_below(ceiling, i)); i++) {
		err = mlkem_engine_check(tried);
		if (err == -ELIBBAD)
			pr_err("ecc_neon: ml-kem-%u: the %s back end (%s) failed its known answer and will not be used\n",
			       MLKEM_N * rank, ecc_level_name(tried.impl->level), tried.impl->name);
	}
	if (err)
		return ERR_PTR(err);

	engine = kmalloc(sizeof(*engine), GFP_KERNEL);
	if (!engine)
		return ERR_PTR(-ENOMEM);
	*engine = tried;
	return engine;
}

void mlkem_engine_destroy(struct mlkem_engine *engine)
{
	kfree(engine);
}

enum ecc_level mlkem_engine_level(const struct mlkem_engine *engine)
{
	return engine->impl->level;
}

unsigned long mlkem_engine_served(const struct mlkem_engine *engine, enum ecc_level level)
{
	return level == engine->impl->level ? atomic_long_read(&engine->served) : 0;
}

int mlkem_engine_try(const struct mlkem_engine *engine, enum ecc_level ceiling, unsigned int index,
		     struct mlkem_trial *trial)
{
	const struct mlkem_impl *impl = impl_below(ceiling, index);

	if (!impl)
		return -ENOENT;
	*trial = (struct mlkem_trial){ impl->name, impl->level, impl == engine->impl };
	return mlkem_engine_check((struct mlkem_engine){ .rank = engine->rank, .impl = impl });
}
