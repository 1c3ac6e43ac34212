/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The recipe: all that is needed to provision a key again, but for its source. */
#ifndef ECN_CLI_RECIPE_H
#define ECN_CLI_RECIPE_H

#include "tools/common/key.h"
#include "tools/ecc-neon/input.h"
#include "tools/ecc-neon/source.h"
#include "tools/ecc-neon/store.h"

#define RECIPE_SUFFIX	".recipe"

/**
 * struct recipe - a recipe
 * @path: its file
 * @place: the key's name, keyring and group
 * @source: where its source is
 * @label: what sets it apart from the source's other keys
 * @curve: its curve
 * @use: its use
 * @point: its public half
 * @text: holds the strings of a recipe that was read
 */
struct recipe {
	char *path;
	struct place place;
	struct source source;
	const char *label;
	const struct ecn_curve *curve;
	enum ecn_use use;
	uint8_t point[ECN_MAX_POINT_LEN];
	struct buffer text;
};

/* Fail unless every string of @recipe would read back as it is. */
int recipe_check(const struct recipe *recipe);
void recipe_format(struct buffer *out, const struct recipe *recipe);

/* recipe_free() it, whatever the result. */
int recipe_read(struct recipe *recipe, const char *path);
void recipe_free(struct recipe *recipe);

/* Whether @key is the one that @recipe gives. */
bool recipe_made(const struct recipe *recipe, const struct ecn_key *key);

/* @paths, with each directory replaced by the recipes in it.  Free each string, and the array. */
char **recipe_paths(size_t *count, char *const *paths, size_t nr_paths);

/* "sign", "derive" or "decrypt"; ECN_USE_PUBLIC for anything else. */
enum ecn_use use_by_name(const char *name);

#endif
