// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Shows the plugin of test/ct/ko/ where each new slab object lies.  A plugin
 * sees addresses but no values, so this reads the object's first and last byte.
 */
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/tracepoint.h>

/* The plugin knows this function by its name. */
static noinline void ecc_heap_show(const u8 *object, size_t size)
{
	unsigned long flags;

	if (ZERO_OR_NULL_PTR(object))
		return;
	local_irq_save(flags);
	READ_ONCE(object[0]);
	READ_ONCE(object[size - 1]);
	local_irq_restore(flags);
}

static void after_kmalloc(void *data, unsigned long caller, const void *object, size_t asked,
			  size_t size, gfp_t flags, int node)
{
	ecc_heap_show(object, size);
}

static void after_cache_alloc(void *data, unsigned long caller, const void *object,
			      struct kmem_cache *cache, gfp_t flags, int node)
{
	ecc_heap_show(object, kmem_cache_size(cache));
}

static void *probe_for(const struct tracepoint *point)
{
	if (!strcmp(point->name, "kmalloc"))
		return after_kmalloc;
	return strcmp(point->name, "kmem_cache_alloc") ? NULL : after_cache_alloc;
}

static void attach(struct tracepoint *point, void *data)
{
	if (probe_for(point))
		WARN_ON(tracepoint_probe_register(point, probe_for(point), NULL));
}

static void detach(struct tracepoint *point, void *data)
{
	if (probe_for(point))
		tracepoint_probe_unregister(point, probe_for(point), NULL);
}

static int __init heap_init(void)
{
	for_each_kernel_tracepoint(attach, NULL);
	return 0;
}
module_init(heap_init);

static void __exit heap_exit(void)
{
	for_each_kernel_tracepoint(detach, NULL);
	tracepoint_synchronize_unregister();
}
module_exit(heap_exit);

MODULE_DESCRIPTION("Shows slab objects to ecc_neon's address traces");
MODULE_LICENSE("Dual BSD/GPL");
