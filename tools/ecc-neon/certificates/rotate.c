// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* rotate */
#include <string.h>

#include "tools/ecc-neon/certificates/csr.h"
#include "tools/ecc-neon/commands.h"
#include "tools/lib/base/output.h"
#include "tools/lib/identity/folder.h"
#include "tools/lib/identity/rotation.h"
#include "tools/lib/key/module.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyfile/keyfile.h"

/* When the step is repeated, it may replace the request that it wrote before. */
static unsigned int request_flags(const struct rotation *r, const struct options *options)
{
	struct key_material before;
	bool is_ours;

	if (!r->next.path || !options->out || !is_regular(options->out) ||
	    keyfile_read_public(&before, options->out, NULL))
		return force_flag(options);
	is_ours = !before.cert && ecn_key_same(&before.key, &r->next.key);
	key_material_wipe(&before);
	return is_ours ? OUTPUT_FORCE : force_flag(options);
}

static int check_request(const struct request_names *names, const struct rotation *r,
			 const struct options *options)
{
	if (!options->out && !options->subject && !*options->san)
		return 0;
	if (r->current.key.use != ECN_USE_SIGN)
		return fail("'%s' cannot sign, so its next key can make no request\n"
			    "Leave out --out, --subject and --san, and send its public half.",
			    r->current.place.name);
	if (!names->subject)
		return usage_error("the subject is missing: add --subject /CN=NAME");
	return output_check(options->out, request_flags(r, options));
}

static int start(struct rotation *r, const struct options *options)
{
	unsigned int flags = request_flags(r, options);
	const char *name = r->current.place.name;
	struct request_names names = { };
	const struct ecn_type *type;
	struct ecn_key key;
	int err;

	err = take_curve(&type, options, NULL) ?:
	      take_request_names(&names, options, &r->current.about.chain) ?:
	      check_request(&names, r, options) ?: rotation_start(r, type, &key);
	if (err >= 0) {
		note("%s '%s', with the fingerprint %.16s; '%s' still serves\n"
		     "Next: ecc-neon rotate switch %s%s", err ? "kept" : "made", r->next_name,
		     FINGERPRINT(&key), name, QUOTED(name), names.subject ? " --cert FILE" : "");
		err = names.subject && key.use == ECN_USE_SIGN ?
		      write_request(&names, &key, r->next_name, options, flags) : 0;
	}
	request_names_free(&names);
	return err;
}

static int switch_over(struct rotation *r, const struct options *options)
{
	const struct recipe *new = r->next.path ? &r->next : &r->current;
	const char *name = r->current.place.name;
	struct buffer chain = { };
	int err = 0;

	if (options->cert && (r->next.path || r->old.path))
		err = chain_read(&chain, options->cert, &new->key);
	err = err ?: rotation_switch(r, &chain, options->place.force);
	buffer_wipe(&chain);
	if (err < 0)
		return -1;
	note("'%s' is %s the key %.16s, and the old one is '%s'\n"
	     "Give services the new handle and certificate, then: ecc-neon rotate retire %s", name,
	     err ? "already" : "now", FINGERPRINT(&new->key), r->old_name, QUOTED(name));
	return 0;
}

static int retire_old(struct rotation *r, const struct options *options)
{
	int err = rotation_retire(r);

	if (err >= 0)
		note(err ? "there is no '%s' to retire" : "retired '%s'", r->old_name);
	return err < 0 ? -1 : 0;
}

static int cancel(struct rotation *r, const struct options *options)
{
	int err = rotation_cancel(r);

	if (err >= 0)
		note(err ? "there is no '%s' to drop" : "dropped '%s'", r->next_name);
	return err < 0 ? -1 : 0;
}

static const struct step {
	const char *name;
	int (*run)(struct rotation *r, const struct options *options);
} steps[] = {
	{ "start", start },
	{ "switch", switch_over },
	{ "retire", retire_old },
	{ "cancel", cancel },
};

static int take_step(const struct step **step, struct options *options)
{
	for (*step = steps; options->nr_args && *step < steps + ARRAY_SIZE(steps); ++*step) {
		if (strcmp(*options->args, (*step)->name))
			continue;
		options->args++;
		options->nr_args--;
		if ((*step)->run != start &&
		    (options->subject || *options->san || options->curve || options->out))
			return usage_error("--subject, --san, --curve and --out go only with 'start'");
		if ((*step)->run != switch_over && options->cert)
			return usage_error("--cert goes only with 'switch'");
		return take_name(options);
	}
	return usage_error("name the step first: start, switch, retire or cancel");
}

static int find_recipe(struct recipe *recipe, const struct options *options)
{
	const struct place *place = &options->place;
	struct ecn_key live;
	int found;

	found = recipe_find(recipe, options->recipe, place->name, place->keyring,
			    store_open(&live, place->keyring, place->name) ? NULL : &live);
	if (!found)
		return fail("no recipe of '%s' was found, and only a key that has one can be rotated\n"
			    "Name it with --recipe, or add the key with a source.", place->name);
	return found < 0 ? -1 : 0;
}

static int rotate(struct options *options)
{
	const struct step *step;
	struct rotation rotation;
	struct recipe recipe;
	int err;

	err = take_step(&step, options) ?: module_required() ?: find_recipe(&recipe, options);
	if (err)
		return err;
	err = rotation_open(&rotation, recipe.path) ?: step->run(&rotation, options);
	if (!err && !options->keep_source)
		source_remove(&rotation.current.source);
	rotation_close(&rotation);
	recipe_free(&recipe);
	return err;
}

const struct command rotate_command = {
	"rotate", "start|switch|retire|cancel NAME", 2, "Change a key while it is in service",
	"start:  make NAME.next, and write its request, while NAME serves.\n"
	"switch: make it NAME.  The old key becomes NAME.old, and old handles still work.\n"
	"retire: destroy NAME.old and its recipe.\n"
	"cancel: before the switch, destroy NAME.next instead.\n"
	"A step that is cut off, even by a power cut, can be run again.\n",
	OPTIONS(OPTION_SUBJECT, OPTION_SAN,
		{ "curve CURVE", "the next key's (default: the same)" }, OPTION_TYPE,
		{ "out FILE", "write the request to FILE, not to standard output" },
		{ "cert FILE", "for switch: the next key's certificate and chain" },
		OPTION_RECIPE, OPTION_FROM, OPTION_KEEP,
		{ "force", "replace --out's file; switch with no certificate" }),
	rotate,
};
