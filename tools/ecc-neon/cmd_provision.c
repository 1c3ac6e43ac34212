// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* provision and restore */
#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "include/uapi/ecc_neon.h"
#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/output.h"
#include "tools/ecc-neon/recipe.h"

#define OPTION_KEEP	{ "keep-source", "leave the source and its master in the keyrings" }

static int stage(struct ecn_key *key, const struct recipe *recipe)
{
	const char *source = recipe->source.file ?: recipe->source.name;
	key_serial_t serial = source_open(&recipe->source);
	uint8_t body[sizeof(uint32_t) + ECC_NEON_MAX_LABEL_LEN];
	size_t len = strlen(recipe->label);
	uint32_t number = htonl(serial);
	int err = -1;

	memcpy(body, &number, sizeof(number));
	memcpy(body + sizeof(number), recipe->label, len);
	if (serial >= 0)
		err = key_stage(key, recipe->place.name, recipe->curve, recipe->use,
				ECC_NEON_KIND_PROVISION, body, sizeof(number) + len);
	if (serial >= 0 && err && errno == EACCES)
		record_failure("no permission to search the source key '%s'\nRun this as its owner.",
			       source);
	else if (serial >= 0 && err && errno == ENODATA)
		record_failure("the source key '%s' has fewer than %d bytes\nMake a longer one.",
			       source, ECC_NEON_MIN_SOURCE_LEN);
	else if (serial >= 0 && err && errno == EMEDIUMTYPE)
		record_failure("the kernel does not hold the secret of the source key '%s'\n"
			       "Make a trusted key without the option 'pk'.", source);
	source_close();
	return err;
}

/* A boot script replays the recipe from another directory. */
static const char *absolute(char out[PATH_MAX], const char *path)
{
	size_t len;

	if (!path || *path == '/' || !getcwd(out, PATH_MAX))
		return path;
	len = strlen(out);
	return snprintf(out + len, PATH_MAX - len, "%s%s", len > 1 ? "/" : "", path) <
	       (int)(PATH_MAX - len) ? out : path;
}

static int save(const struct recipe *recipe, const struct ecn_key *key, unsigned int flags)
{
	struct buffer text;
	struct draft draft;
	int err;

	recipe_format(&text, recipe);
	err = draft_write(&draft, recipe->path, flags, text.data, text.len);
	buffer_wipe(&text);
	if (err)
		return -1;
	if (store_publish(&recipe->place, key->serial)) {
		draft_discard(&draft);
		return -1;
	}
	if (!draft_commit(&draft))
		return 0;

	/* Without its recipe, the key would pass for one that comes back. */
	keyctl_invalidate(key->serial);
	return -1;
}

static int provision(struct options *options)
{
	char path[PATH_MAX], file[PATH_MAX], master_file[PATH_MAX];
	struct recipe recipe = { .source = options->source, .path = path };
	char group_copy[ECN_MAX_NAME_LEN + 1] = "";
	const char *group;
	struct ecn_key key;

	if (take_name(options) || take_use(&recipe.use, options) ||
	    take_curve(&recipe.curve, options, "nist-p256"))
		return BAD_USAGE;
	if (!recipe.source.name && !recipe.source.file)
		return usage_error("the source is missing: add --source KEY or --source-file FILE");
	if (recipe.source.master_file && !recipe.source.file)
		return usage_error("--master-file goes only with --source-file");
	if (!options->out && strchr(options->place.name, '/'))
		return usage_error("'%s' cannot name the recipe: add --out FILE", options->place.name);

	recipe.place = options->place;
	/* After a reboot, there is no keyring to take the group from. */
	group = store_group(&recipe.place);
	if (group)
		recipe.place.group = memcpy(group_copy, group, strnlen(group, sizeof(group_copy) - 1));
	recipe.label = options->label ?: recipe.place.name;
	recipe.source.file = absolute(file, recipe.source.file);
	recipe.source.master_file = absolute(master_file, recipe.source.master_file);
	snprintf(path, sizeof(path), "%s%s", options->out ?: recipe.place.name,
		 options->out ? "" : RECIPE_SUFFIX);

	if (store_check(&recipe.place) || recipe_check(&recipe) ||
	    output_check(path, force_flag(options)) || source_create(&recipe.source) ||
	    stage(&key, &recipe))
		return -1;
	recipe.use = key.use;
	memcpy(recipe.point, key.point, sizeof(recipe.point));
	if (save(&recipe, &key, force_flag(options)))
		return -1;

	note("provisioned '%s', a key on %s to %s with\nAfter a reboot, %srun: ecc-neon restore %s",
	     recipe.place.name, key.curve->name, ecn_use_name(key.use),
	     recipe.source.file ? "" : "load the source with keyctl and ", path);
	if (!options->keep_source)
		source_remove(&recipe.source);
	return 0;
}

const struct command provision_command = {
	"provision", "NAME {--source KEY | --source-file FILE}", 1,
	"Make a key in the kernel that can be restored after a reboot",
	"It comes from a trusted or encrypted key, the source, and a label.  The recipe\n"
	"that is written holds no secret.  Whoever has the source can make the key.\n",
	OPTIONS(OPTION_NAME, { "source KEY", "a source that is in a keyring now" },
		{ "source-file FILE", "a sealed source; made if need be, given a master" },
		{ "master-file FILE", "the master of an encrypted one; made if need be" },
		{ "label LABEL", "what sets this key apart (default: NAME)" },
		OPTION_CURVE, OPTION_USE, OPTION_TO, OPTION_GROUP,
		{ "out FILE", "the recipe (default: NAME" RECIPE_SUFFIX ")" },
		OPTION_KEEP, OPTION_FORCE),
	provision,
};

static int replay(struct recipe *recipe, bool force)
{
	key_serial_t occupant = store_occupant(&recipe->place);
	struct ecn_key key;

	if (occupant && !ecn_key_open(&key, occupant) && recipe_made(recipe, &key)) {
		note("'%s' is already there", recipe->place.name);
		return 0;
	}
	if (occupant && !force)
		return fail("another key called '%s' exists\nAdd --force to replace it.",
			    recipe->place.name);

	recipe->place.force = force;
	if (store_check(&recipe->place) || stage(&key, recipe))
		return -1;
	if (!recipe_made(recipe, &key)) {
		key_unstage(key.serial);
		return fail("the source gives another public key than the recipe has\n"
			    "It is not the source that '%s' was provisioned from, or the recipe was edited.",
			    recipe->place.name);
	}
	if (store_publish(&recipe->place, key.serial))
		return -1;
	note("restored '%s'", recipe->place.name);
	return 0;
}

static int restore(struct options *options)
{
	size_t count, failed = 0, i;
	struct recipe *recipes;
	char **paths;
	int err;

	if (!options->nr_args)
		return usage_error("name a recipe, or a directory of them");
	if (module_required())
		return -1;

	paths = recipe_paths(&count, options->args, options->nr_args);
	recipes = allocate(count * sizeof(*recipes));

	/* One bad recipe must not cost a gateway its other keys. */
	for (i = 0; i < count; i++) {
		err = recipe_read(&recipes[i], paths[i]);
		if (!err && replay(&recipes[i], options->place.force))
			err = fail("%s: %s", recipes[i].path, failure());
		if (err) {
			print_failure();
			failed++;
		}
	}
	for (i = 0; i < count; i++) {
		if (!failed && !options->keep_source)
			source_remove(&recipes[i].source);
		recipe_free(&recipes[i]);
		free(paths[i]);
	}
	free(recipes);
	free(paths);

	if (failed && count > 1)
		return fail("%zu of %zu recipes failed\n"
			    "A source that is in a keyring stays there, for another try.", failed, count);
	return failed ? -1 : 0;
}

const struct command restore_command = {
	"restore", "RECIPE|DIRECTORY...", SIZE_MAX, "Bring provisioned keys back from their recipes",
	"Each public half is checked against its recipe.  A key that is already there is\n"
	"left alone.  A directory stands for its *" RECIPE_SUFFIX " files.\n",
	OPTIONS(OPTION_KEEP, { "force", "replace other keys that have the same names" }),
	restore,
};
