// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/kobject.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/sysfs.h>

#include "api/sysfs/sysfs.h"

/* Counts of other people's operations and failures are not for everyone to watch. */
#define FILE_MODE	0400

#define MAX_BACK_ENDS	8

struct file_type {
	const char *name;
	int (*show)(char *buf, struct ecc_type *type, unsigned int which);
	unsigned int which;
};

static struct ecc_status status_of(struct ecc_type *type)
{
	struct ecc_status status = { };

	if (type->ops->status)
		type->ops->status(type, &status);
	return status;
}

static int show_backend(char *buf, struct ecc_type *type, unsigned int which)
{
	return sysfs_emit(buf, "%s\n", ecc_level_name(status_of(type).level));
}

static int show_table_bytes(char *buf, struct ecc_type *type, unsigned int which)
{
	return sysfs_emit(buf, "%zu\n", status_of(type).table_bytes);
}

static int show_served(char *buf, struct ecc_type *type, unsigned int level)
{
	return sysfs_emit(buf, "%lu\n", status_of(type).served[level]);
}

static int show_refused(char *buf, struct ecc_type *type, unsigned int cause)
{
	return sysfs_emit(buf, "%lu\n", atomic_long_read(&type->refusals[cause]));
}

static int show_failed_checks(char *buf, struct ecc_type *type, unsigned int which)
{
	return sysfs_emit(buf, "%lu\n", atomic_long_read(&type->failed_checks));
}

static const struct file_type file_types[] = {
	{ "backend",		show_backend },
	{ "table_bytes",	show_table_bytes },
	{ "served_generic",	show_served, ECC_GENERIC },
	{ "served_scalar",	show_served, ECC_SCALAR },
	{ "served_simd",	show_served, ECC_SIMD },
	{ "refused_length",	show_refused, ECC_REFUSED_LENGTH },
	{ "refused_point",	show_refused, ECC_REFUSED_POINT },
	{ "refused_scalar",	show_refused, ECC_REFUSED_SCALAR },
	{ "refused_no_key",	show_refused, ECC_REFUSED_NO_KEY },
	{ "refused_encoding",	show_refused, ECC_REFUSED_ENCODING },
	{ "refused_signature",	show_refused, ECC_REFUSED_SIGNATURE },
	{ "refused_ciphertext",	show_refused, ECC_REFUSED_CIPHERTEXT },
	{ "failed_checks",	show_failed_checks },
};

#define NR_FILES	ARRAY_SIZE(file_types)

struct type_file {
	struct kobj_attribute attr;
	const struct file_type *kind;
	struct ecc_type *type;
};

struct type_dir {
	struct list_head node;
	struct attribute_group group;
	struct attribute *attrs[NR_FILES + 2];
	struct type_file files[NR_FILES];
	struct kobj_attribute times_attr;
	struct ecc_timing *times;	/* ends with one that has no name */
};

static struct kobject *top;

/* The registry's lock guards this. */
static LIST_HEAD(dirs);

static ssize_t type_file_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	const struct type_file *file = container_of(attr, struct type_file, attr);

	return file->kind->show(buf, file->type, file->kind->which);
}

/* Guards each type_dir::times, and keeps two timings from running at once. */
static DEFINE_MUTEX(times_lock);

static ssize_t times_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct type_dir *dir = container_of(attr, struct type_dir, times_attr);
	const struct ecc_timing *t;
	int len = 0;

	if (mutex_lock_killable(&times_lock))
		return -EINTR;
	for (t = dir->times; t && t->name; t++)
		len += sysfs_emit_at(buf, len, "%s %s %llu %d\n", t->name, ecc_level_name(t->level),
				     t->nanoseconds, t->chosen);
	mutex_unlock(&times_lock);
	return len;
}

static int time_back_ends(struct type_dir *dir)
{
	struct ecc_timing *times = kcalloc(MAX_BACK_ENDS + 1, sizeof(*times), GFP_KERNEL);
	struct ecc_type *type = dir->files->type;
	unsigned int i;
	int err = 0;

	if (!times)
		return -ENOMEM;
	for (i = 0; i < MAX_BACK_ENDS && !err; i++)
		err = type->ops->time(type, i, &times[i]);
	if (err == -ENOENT)
		err = 0;
	if (!err)
		swap(times, dir->times);
	kfree(times);
	return err;
}

/* It takes a write to start this much work, so that whatever reads all of sysfs starts none. */
static ssize_t times_store(struct kobject *kobj, struct kobj_attribute *attr, const char *buf,
			   size_t len)
{
	int err;

	if (!sysfs_streq(buf, "1"))
		return -EINVAL;
	if (mutex_lock_killable(&times_lock))
		return -EINTR;
	err = time_back_ends(container_of(attr, struct type_dir, times_attr));
	mutex_unlock(&times_lock);
	return err ?: len;
}

static int add_dir(struct ecc_type *type)
{
	struct type_dir *dir = kzalloc(sizeof(*dir), GFP_KERNEL);
	unsigned int i;
	int err;

	if (!dir)
		return -ENOMEM;

	for (i = 0; i < NR_FILES; i++) {
		struct type_file *file = &dir->files[i];

		sysfs_attr_init(&file->attr.attr);
		file->attr.attr.name = file_types[i].name;
		file->attr.attr.mode = FILE_MODE;
		file->attr.show = type_file_show;
		file->kind = &file_types[i];
		file->type = type;
		dir->attrs[i] = &file->attr.attr;
	}
	if (type->ops->time) {
		dir->times_attr = (struct kobj_attribute)
			__ATTR(backend_times, 0600, times_show, times_store);
		sysfs_attr_init(&dir->times_attr.attr);
		dir->attrs[NR_FILES] = &dir->times_attr.attr;
	}
	dir->group.name = type->name;
	dir->group.attrs = dir->attrs;

	err = sysfs_create_group(top, &dir->group);
	if (err)
		kfree(dir);
	else
		list_add_tail(&dir->node, &dirs);
	return err;
}

static int add_dirs(struct ecc_type *first)
{
	struct ecc_type *type;
	int err = 0;

	ecc_for_each_type(type, first)
		if (IS_ENABLED(CONFIG_SYSFS) && !err)
			err = add_dir(type);
	return err;
}

static void remove_dir(struct ecc_type *type)
{
	struct type_dir *dir;

	list_for_each_entry(dir, &dirs, node) {
		if (dir->files->type != type)
			continue;
		sysfs_remove_group(top, &dir->group);
		list_del(&dir->node);
		kfree(dir->times);
		kfree(dir);
		return;
	}
}

const struct ecc_front_end ecc_sysfs_front_end = {
	.add	= add_dirs,
	.remove	= remove_dir,
};

int ecc_sysfs_init(void)
{
	if (!IS_ENABLED(CONFIG_SYSFS))
		return 0;
	top = kobject_create_and_add("curves", &THIS_MODULE->mkobj.kobj);
	return top ? 0 : -ENOMEM;
}

void ecc_sysfs_exit(void)
{
	kobject_put(top);
}
