// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/kobject.h>
#include <linux/module.h>
#include <linux/sysfs.h>

#include "api/curves.h"
#include "api/sysfs.h"

/* Counts of other people's operations and failures are not for everyone to watch. */
#define FILE_MODE	0400

struct file_type {
	const char *name;
	int (*show)(char *buf, const struct ec_curve *curve, unsigned int which);
	unsigned int which;
};

static int show_backend(char *buf, const struct ec_curve *curve, unsigned int which)
{
	return sysfs_emit(buf, "%s\n", ec_backend_name(ecc_backend_in_use(curve)));
}

static int show_table_bytes(char *buf, const struct ec_curve *curve, unsigned int which)
{
	struct ec_group *group = ecc_group_peek(curve);

	return sysfs_emit(buf, "%zu\n", group ? ec_group_table_size(group) : 0);
}

static int show_served(char *buf, const struct ec_curve *curve, unsigned int backend)
{
	struct ec_group *group = ecc_group_peek(curve);

	return sysfs_emit(buf, "%lu\n", group ? ec_group_served(group, backend) : 0);
}

static int show_refused(char *buf, const struct ec_curve *curve, unsigned int cause)
{
	return sysfs_emit(buf, "%lu\n", ecc_refusals(curve, cause));
}

static const struct file_type file_types[] = {
	{ "backend",		show_backend },
	{ "table_bytes",	show_table_bytes },
	{ "served_generic",	show_served, EC_GENERIC },
	{ "served_scalar",	show_served, EC_SCALAR },
	{ "served_simd",	show_served, EC_SIMD },
	{ "refused_length",	show_refused, ECC_REFUSED_LENGTH },
	{ "refused_point",	show_refused, ECC_REFUSED_POINT },
	{ "refused_scalar",	show_refused, ECC_REFUSED_SCALAR },
	{ "refused_no_key",	show_refused, ECC_REFUSED_NO_KEY },
	{ "refused_encoding",	show_refused, ECC_REFUSED_ENCODING },
	{ "refused_signature",	show_refused, ECC_REFUSED_SIGNATURE },
	{ "refused_ciphertext",	show_refused, ECC_REFUSED_CIPHERTEXT },
};

#define NR_FILES	ARRAY_SIZE(file_types)

struct curve_file {
	struct kobj_attribute attr;
	const struct file_type *type;
	const struct ec_curve *curve;
};

struct curve_dir {
	struct attribute_group group;
	struct attribute *attrs[NR_FILES + 1];
	struct curve_file files[NR_FILES];
};

static struct kobject *top;
static struct curve_dir *dirs[EC_MAX_CURVES];

static ssize_t curve_file_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	const struct curve_file *file = container_of(attr, struct curve_file, attr);

	return file->type->show(buf, file->curve, file->type->which);
}

static int add_dir(struct curve_dir **slot, const struct ec_curve *curve)
{
	struct curve_dir *dir = kzalloc(sizeof(*dir), GFP_KERNEL);
	unsigned int i;
	int err;

	if (!dir)
		return -ENOMEM;

	for (i = 0; i < NR_FILES; i++) {
		struct curve_file *file = &dir->files[i];

		sysfs_attr_init(&file->attr.attr);
		file->attr.attr.name = file_types[i].name;
		file->attr.attr.mode = FILE_MODE;
		file->attr.show = curve_file_show;
		file->type = &file_types[i];
		file->curve = curve;
		dir->attrs[i] = &file->attr.attr;
	}
	dir->group.name = curve->name;
	dir->group.attrs = dir->attrs;

	err = sysfs_create_group(top, &dir->group);
	if (err)
		kfree(dir);
	else
		*slot = dir;
	return err;
}

int ecc_sysfs_init(void)
{
	const struct ec_curve *curve;
	unsigned int i;
	int err;

	if (!IS_ENABLED(CONFIG_SYSFS))
		return 0;

	top = kobject_create_and_add("curves", &THIS_MODULE->mkobj.kobj);
	if (!top)
		return -ENOMEM;

	ecc_for_each_curve(curve, i) {
		err = add_dir(&dirs[i], curve);
		if (err) {
			ecc_sysfs_exit();
			return err;
		}
	}
	return 0;
}

void ecc_sysfs_exit(void)
{
	unsigned int i;

	for (i = 0; i < EC_MAX_CURVES && dirs[i]; i++) {
		sysfs_remove_group(top, &dirs[i]->group);
		kfree(dirs[i]);
	}
	kobject_put(top);
}
