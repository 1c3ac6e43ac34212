// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/ecc-neon/message.h"
#include "tools/ecc-neon/recipe.h"

#define HEADING		"ecc-neon recipe"
#define VERSION		"1"
#define MAX_RECIPE_LEN	65536
#define REMEDY		"\nPut back the file as 'ecc-neon provision' wrote it."

enum field {
	NAME, CURVE, USE, LABEL, PUBLIC, NR_REQUIRED,
	SOURCE = NR_REQUIRED, SOURCE_FILE, MASTER_FILE, KEYRING, GROUP, NR_FIELDS
};

static const char *const field_names[NR_FIELDS] = {
	"name", "curve", "use", "label", "public",
	"source", "source-file", "master-file", "keyring", "group",
};

enum ecn_use use_by_name(const char *name)
{
	enum ecn_use use;

	for (use = ECN_USE_DECRYPT; use != ECN_USE_PUBLIC; use--)
		if (!strcasecmp(name, ecn_use_name(use)))
			break;
	return use;
}

static void get_strings(const char **values, const struct recipe *recipe)
{
	values[NAME] = recipe->place.name;
	values[LABEL] = recipe->label;
	values[SOURCE] = recipe->source.name;
	values[SOURCE_FILE] = recipe->source.file;
	values[MASTER_FILE] = recipe->source.master_file;
	values[KEYRING] = recipe->place.keyring;
	values[GROUP] = recipe->place.group;
}

static bool reads_back(const char *value)
{
	struct buffer copy;
	bool same;

	buffer_init(&copy, strlen(value));
	memcpy(copy.data, value, copy.len);
	text_normalize(&copy);
	same = *value && !strcmp(text_trim((char *)copy.data), value);
	buffer_wipe(&copy);

	for (; *value; value++)
		same &= !iscntrl((unsigned char)*value);
	return same;
}

int recipe_check(const struct recipe *recipe)
{
	const char *values[NR_FIELDS] = { };
	enum field field;

	get_strings(values, recipe);
	for (field = 0; field < NR_FIELDS; field++)
		if (values[field] && !reads_back(values[field]))
			return fail("the %s '%s' cannot go in a recipe\n"
				    "Use visible characters, with no space at either end.",
				    field_names[field], values[field]);
	if (strlen(recipe->label) > ECC_NEON_MAX_LABEL_LEN)
		return fail("the label is longer than %d bytes\nShorten it.", ECC_NEON_MAX_LABEL_LEN);
	return 0;
}

void recipe_format(struct buffer *out, const struct recipe *recipe)
{
	const char *values[NR_FIELDS] = { };
	char hex[2 * ECN_MAX_POINT_LEN + 1];
	size_t size = 64;
	enum field field;
	char *end;

	get_strings(values, recipe);
	values[CURVE] = recipe->curve->name;
	values[USE] = ecn_use_name(recipe->use);
	values[PUBLIC] = hex_encode(hex, recipe->point, ecn_point_len(recipe->curve));
	for (field = 0; field < NR_FIELDS; field++)
		size += values[field] ? strlen(field_names[field]) + strlen(values[field]) + 3 : 0;

	buffer_init(out, size);
	end = stpcpy((char *)out->data, HEADING " " VERSION "\n");
	for (field = 0; field < NR_FIELDS; field++)
		if (values[field])
			end += sprintf(end, "%s: %s\n", field_names[field], values[field]);
	out->len = end - (char *)out->data;
}

static int parse_field(const char **values, char *line, const char *what, unsigned int number)
{
	char *value = strchr(line, ':');
	enum field field;

	if (!value)
		return fail("%s, line %u: this is not 'field: value'" REMEDY, what, number);
	*value++ = '\0';
	line = text_trim(line);
	for (field = 0; field < NR_FIELDS; field++)
		if (!strcasecmp(line, field_names[field]))
			break;
	if (field == NR_FIELDS || values[field])
		return fail("%s, line %u: the field '%.40s' is %s" REMEDY, what, number, line,
			    field == NR_FIELDS ? "unknown" : "there twice");
	values[field] = text_trim(value);
	return 0;
}

static int parse_lines(const char **values, char *text, const char *what)
{
	const char *version = NULL;
	unsigned int number;
	char *line;

	for (number = 1; (line = strsep(&text, "\n")); number++) {
		line = text_trim(line);
		if (!*line || *line == '#')
			continue;
		if (version) {
			if (parse_field(values, line, what, number))
				return -1;
			continue;
		}
		if (strncmp(line, HEADING " ", sizeof(HEADING)))
			break;
		version = text_trim(line + sizeof(HEADING));
		if (strcmp(version, VERSION))
			return fail("%s is a recipe of version %.20s, and this command knows " VERSION
				    "\nUpdate ecc-neon.", what, version);
	}
	return version ? 0 : fail("%s is not a recipe: it does not start with '" HEADING "'\n"
				  "Name a file that 'ecc-neon provision' wrote.", what);
}

int recipe_read(struct recipe *recipe, const char *path)
{
	const char *values[NR_FIELDS] = { }, *what = input_name(path);
	enum field field;

	*recipe = (struct recipe){ .path = strcpy(allocate(strlen(what) + 1), what) };
	if (input_read(&recipe->text, path, MAX_RECIPE_LEN, ", which no recipe is\nCheck the path."))
		return -1;
	text_normalize(&recipe->text);
	if (parse_lines(values, (char *)recipe->text.data, what))
		return -1;

	for (field = 0; field < NR_REQUIRED; field++)
		if (!values[field])
			return fail("%s has no '%s' field" REMEDY, what, field_names[field]);
	if (!values[SOURCE] && !values[SOURCE_FILE])
		return fail("%s has no 'source' field" REMEDY, what);

	recipe->place = (struct place){ values[NAME], values[KEYRING], values[GROUP], false };
	recipe->source = (struct source){ values[SOURCE], values[SOURCE_FILE], values[MASTER_FILE] };
	recipe->label = values[LABEL];
	recipe->curve = ecn_curve_find(values[CURVE]);
	recipe->use = use_by_name(values[USE]);
	if (!recipe->curve || !recipe->use)
		return fail("%s has an unknown %s '%.40s'" REMEDY, what,
			    recipe->curve ? "use" : "curve", values[recipe->curve ? USE : CURVE]);
	if (hex_decode(recipe->point, sizeof(recipe->point), values[PUBLIC]) !=
	    ecn_point_len(recipe->curve))
		return fail("%s has a damaged 'public' field" REMEDY, what);
	return recipe_check(recipe) ? fail("%s: %s", what, failure()) : 0;
}

void recipe_free(struct recipe *recipe)
{
	free(recipe->path);
	buffer_wipe(&recipe->text);
}

bool recipe_made(const struct recipe *recipe, const struct ecn_key *key)
{
	return key->curve == recipe->curve && key->use == recipe->use &&
	       !memcmp(key->point, recipe->point, ecn_point_len(key->curve));
}

static int is_recipe(const struct dirent *entry)
{
	const char *suffix = strrchr(entry->d_name, '.');

	return *entry->d_name != '.' && suffix && !strcmp(suffix, RECIPE_SUFFIX);
}

static void add_path(char ***list, size_t *count, const char *path, const char *name)
{
	char *joined = allocate(strlen(path) + strlen(name) + 2);

	sprintf(joined, "%s%s%s", path, *name && path[strlen(path) - 1] != '/' ? "/" : "", name);
	*list = grow(*list, *count, sizeof(**list));
	(*list)[(*count)++] = joined;
}

char **recipe_paths(size_t *count, char *const *paths, size_t nr_paths)
{
	struct dirent **names;
	char **list = NULL;
	int found, i;

	for (*count = 0; nr_paths--; paths++) {
		found = scandir(*paths, &names, is_recipe, alphasort);
		if (found < 0) {
			add_path(&list, count, *paths, "");
			continue;
		}
		if (!found)
			note("%s has no *" RECIPE_SUFFIX " files", *paths);
		for (i = 0; i < found; i++) {
			add_path(&list, count, *paths, names[i]->d_name);
			free(names[i]);
		}
		free(names);
	}
	return list;
}
