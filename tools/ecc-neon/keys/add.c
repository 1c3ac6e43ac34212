// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* load, genkey and provision */
#include <string.h>

#include "tools/ecc-neon/commands.h"
#include "tools/lib/identity/identity.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/stage.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyfile/keyfile.h"

#define OPTION_AUDIT	{ "audit", "write an audit record for each private operation" }
#define OPTION_SOURCE	{ "source KEY", "a source that is in a keyring now" }
#define OPTION_SEALED	{ "source-file FILE", "a sealed source; made if need be, given a master" }
#define OPTION_MASTER	{ "master-file FILE", "the master of an encrypted one; made if need be" }
#define OPTION_SAVE	{ "out FILE", "the recipe (default: NAME" RECIPE_SUFFIX ")" }

/* A new key.  Its recipe has no path if it is to last only until the next boot. */
struct plan {
	struct recipe recipe;
	char path[PATH_MAX];
};

static int take_source(struct plan *plan, const struct options *options, bool is_needed)
{
	const struct source *source = &options->source;
	const char *name = options->place.name;

	if (source->master_file && !source->file)
		return usage_error("--master-file goes only with --source-file");
	if (!source->name && !source->file)
		return !is_needed && !options->out && !options->keep_source ? 0 :
		       usage_error("the source is missing: add --source KEY or --source-file FILE");
	if (!options->out && strchr(name, '/'))
		return usage_error("'%s' cannot name the recipe: add --out FILE", name);
	plan->recipe.source = *source;
	plan->recipe.path = plan->path;
	return path_format(plan->path, "%s%s", options->out ?: name,
			   options->out ? "" : RECIPE_SUFFIX);
}

/* Returns as a command does. */
static int take_plan(struct plan *plan, const struct options *options, bool needs_source)
{
	struct recipe *recipe = &plan->recipe;

	*recipe = (struct recipe){ .place = options->place, .audit = options->audit };
	if (options->place.user && options->place.group)
		return usage_error("give --user or --group, not both");
	return take_use(&recipe->key.use, options) ?: take_source(plan, options, needs_source);
}

static int add_for_now(struct ecn_key *key, const struct recipe *recipe, int kind, const void *body,
		       size_t len)
{
	struct key_order order = {
		.name = recipe->place.name, .type = recipe->key.type, .use = recipe->key.use,
		.kind = kind, .body = body, .len = len,
		.options = recipe->audit ? ECC_NEON_OPTION_AUDIT : 0,
	};

	if (key_stage(key, &order))
		return -1;
	if (body && !ecn_key_same(key, &recipe->key))
		return halves_disputed();
	return publish_and_tell(&recipe->place, key, &recipe->about);
}

static int finish(const char *verb, const struct recipe *recipe, const struct ecn_key *key,
		  const struct options *options)
{
	const char *name = recipe->place.name;
	char boot[MESSAGE_SIZE] = "", kind[64];

	if (recipe->path)
		snprintf(boot, sizeof(boot), "\nAfter a reboot, %srun: ecc-neon restore %s",
			 recipe->source.file ? "" : "load the source with keyctl and ",
			 QUOTED(recipe->path));
	if (ecn_is_rsa(key->type))
		snprintf(kind, sizeof(kind), "%u-bit RSA key", key->type->bits);
	else
		snprintf(kind, sizeof(kind), "key on %s", key->type->name);
	if (key->use == ECN_USE_PUBLIC)
		note("%s '%s', a public %s", verb, name, kind);
	else
		note("%s '%s', a %s to %s with%s%s", verb, name, kind, ecn_use_name(key->use),
		     recipe->about.chain.len ? ", and its certificate" : "", boot);
	if (recipe->path && !options->keep_source)
		source_remove(&recipe->source);
	return 0;
}

static int check_load(const struct options *options)
{
	const struct source *source = &options->source;
	const struct ecn_type *type;

	if (!options->nr_args)
		return usage_error("the key's file is missing");
	if (!options->place.name)
		return usage_error("the key needs a name: add --name NAME");
	if (options->public && options->use)
		return usage_error("a public key has no --use");
	if (take_curve(&type, options, NULL))
		return BAD_USAGE;
	if (!options->public && type && !ecn_is_pq(type))
		return usage_error("--curve goes only with --public, or with a post-quantum key's seed");
	if (options->public && (source->name || source->file || options->out || options->audit))
		return usage_error("a public key has no secret to seal or to audit");
	if (options->password.file && options->password.fd)
		return usage_error("give --password-file or --password-fd, not both");
	return 0;
}

static int read_material(struct key_material *material, const struct options *options)
{
	const char *path = *options->args;
	const struct ecn_type *type;

	if (take_curve(&type, options, NULL))
		return BAD_USAGE;
	load_old_ciphers();
	if (options->public ? keyfile_read_public(material, path, type) :
			      keyfile_read_private(material, path, type, &options->password))
		return -1;
	if (!options->cert)
		return 0;
	buffer_wipe(&material->chain);
	return chain_read(&material->chain, options->cert, &material->key);
}

static int load(struct options *options)
{
	struct key_material material = { };
	struct plan plan;
	struct recipe *recipe = &plan.recipe;
	struct ecn_key key;
	int err;

	err = check_load(options) ?: take_plan(&plan, options, false);
	if (err)
		return err;
	if (recipe->path && path_same(recipe->path, *options->args))
		return fail("%s is the key's own file\nWrite the recipe to another.", recipe->path);
	/* Before anyone is asked for a password. */
	err = recipe->path ? identity_check(recipe) : place_check(&recipe->place);
	err = err ?: read_material(&material, options);
	if (err)
		goto out;

	material.key.use = recipe->key.use;
	recipe->key = material.key;
	recipe->about.chain = material.chain;
	if (recipe->path)
		err = identity_create(&key, recipe, &material.secret, 0);
	else if (options->public)
		err = add_for_now(&key, recipe, ECC_NEON_KIND_PUBLIC, material.key.point,
				  ecn_point_len(material.key.type));
	else
		err = add_for_now(&key, recipe, ECC_NEON_KIND_PRIVATE, material.secret.data,
				  material.secret.len);
	err = err ?: finish(recipe->path ? "loaded and sealed" : "loaded", recipe, &key, options);
out:
	key_material_wipe(&material);
	return err;
}

const struct command load_command = {
	"load", "FILE --name NAME", 1, "Load a key from a file into the kernel",
	"FILE is PKCS#8, SEC1 or PKCS#1, in PEM or DER, or PKCS#12, or OpenSSH's; '-' is\n"
	"standard input.  If it needs a password and no option gives one, the terminal is asked.\n"
	"With --type, it may be the seed of a post-quantum key, in binary or hex.\n"
	"With a source, the key is sealed into a recipe, and FILE is no longer needed.\n",
	OPTIONS(OPTION_NAME, OPTION_USE, OPTION_TO, OPTION_GROUP, OPTION_USER, OPTION_AUDIT,
		{ "password-file FILE", "the password is the first line of FILE" },
		{ "password-fd N", "the password is a line from descriptor N" },
		{ "cert FILE", "attach this certificate (default: any in FILE)" },
		{ "public", "load a certificate's key, or a public key" },
		OPTION_RAW, { "type TYPE", "the same; or the type of a seed" },
		OPTION_SOURCE, OPTION_SEALED, OPTION_MASTER, OPTION_SAVE, OPTION_KEEP,
		OPTION_FORCE),
	load,
};

static int genkey(struct options *options)
{
	struct plan plan;
	struct recipe *recipe = &plan.recipe;
	struct ecn_key key;
	int err;

	err = take_name(options) ?: take_plan(&plan, options, false) ?:
	      take_curve(&recipe->key.type, options, ECN_DEFAULT_TYPE);
	if (err)
		return err;
	if (recipe->path)
		return identity_create(&key, recipe, NULL, 0) ?:
		       finish("generated and sealed", recipe, &key, options);

	if (place_check(&recipe->place) || add_for_now(&key, recipe, ECC_NEON_KIND_GENERATE, NULL, 0))
		return -1;
	finish("generated", recipe, &key, options);
	warn("'%s' is not saved, and will be lost at reboot\n"
	     "For a key that comes back, give a source, as in --source-file S --master-file M.",
	     recipe->place.name);
	return 0;
}

const struct command genkey_command = {
	"genkey", "NAME", 1, "Generate a key in the kernel",
	"With a source, it is sealed into a recipe.  Without, it lasts until the next reboot.\n"
	"An RSA key is made outside the kernel, by libcrypto, and then loaded.\n",
	OPTIONS(OPTION_NAME, OPTION_CURVE, OPTION_TYPE, OPTION_USE, OPTION_TO, OPTION_GROUP,
		OPTION_USER, OPTION_AUDIT, OPTION_SOURCE, OPTION_SEALED, OPTION_MASTER, OPTION_SAVE,
		OPTION_KEEP, OPTION_FORCE),
	genkey,
};

static int provision(struct options *options)
{
	const struct ecn_type *type;
	struct plan plan;
	struct recipe *recipe = &plan.recipe;
	struct ecn_key key;
	int err;

	err = take_name(options) ?: take_curve(&type, options, ECN_DEFAULT_TYPE) ?:
	      (ecn_is_rsa(type) ? provision_refused(type) : take_plan(&plan, options, true));
	if (err)
		return err;
	recipe->key.type = type;
	recipe->label = options->label ?: recipe->place.name;
	return identity_create(&key, recipe, NULL, 0) ?: finish("provisioned", recipe, &key, options);
}

const struct command provision_command = {
	"provision", "NAME {--source KEY | --source-file FILE}", 1,
	"Make a key in the kernel from a source and a label",
	"The source is a trusted or encrypted key.  The recipe that is written holds no\n"
	"secret.  Whoever has the source can make the key, with or without the recipe.\n",
	OPTIONS(OPTION_NAME, OPTION_SOURCE, OPTION_SEALED, OPTION_MASTER, OPTION_SAVE, OPTION_KEEP,
		{ "label LABEL", "what sets this key apart (default: NAME)" },
		OPTION_CURVE, { "type TYPE", "the same; for RSA, use genkey" }, OPTION_USE, OPTION_TO,
		OPTION_GROUP, OPTION_USER, OPTION_AUDIT, OPTION_FORCE),
	provision,
};
