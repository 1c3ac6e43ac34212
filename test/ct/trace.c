// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The checker for QEMU: very different secrets must leave the same trace. */
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "test/ct/ct.h"
#include "test/ct/trace.h"
#include "test/user/lib/ref.h"

#define SLOT_SIZE	32768
#define SLOTS		4

const unsigned int checker_patience = 4 * MACHINE_SLOWNESS;
const bool checker_hears_marks;
u64 operand_hash;

static int results[2];

/*
 * What malloc() does depends on its past, so a traced operation gets its memory
 * from a stack of slots.
 */
static u8 slots[SLOTS][SLOT_SIZE] __aligned(64);
static unsigned int slots_used;
static bool tracing;

typeof(aligned_alloc) __real_aligned_alloc;
typeof(malloc_usable_size) __real_malloc_usable_size;
typeof(free) __real_free;

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
	if (!tracing)
		return __real_aligned_alloc(alignment, size);
	must(size <= SLOT_SIZE && slots_used < SLOTS);
	return slots[slots_used++];
}

size_t __wrap_malloc_usable_size(void *p)
{
	return tracing ? SLOT_SIZE : __real_malloc_usable_size(p);
}

void __wrap_free(void *p)
{
	if (tracing)
		must(p == slots[--slots_used]);
	else
		__real_free(p);
}

unsigned int checker_start(void)
{
	must(!pipe2(results, O_NONBLOCK));
	return LEAK_BRANCH | LEAK_ADDRESS | operands_start();
}

static noinline u64 trace(struct trace_result *result, const struct subject *s,
			  const struct operation *op, u8 *out)
{
	u64 operands;
	int err;

	tracing = true;
	operand_hash = 0;
	syscall(SYS_getpid, TRACE_MAGIC, TRACE_BEGIN, 0);
	err = op->run(s, out);
	syscall(SYS_getpid, TRACE_MAGIC, TRACE_END, results[1]);
	operands = operand_hash;
	tracing = false;

	expect(!err);
	must(read(results[0], result, sizeof(*result)) == sizeof(*result));
	must(result->code && result->data);
	return operands;
}

unsigned int checker_watch(const struct subject *s, const struct operation *op)
{
	unsigned int classes = thorough() || !op->multiplies ? SECRET_CLASSES : 2;
	u8 out[MAX_OUT_LEN], first_out[MAX_OUT_LEN];
	struct trace_result first = { }, next;
	unsigned int class, leaks = 0;
	u64 first_operands = 0;

	for (class = 0; class < classes && !leaks; class++) {
		u64 operands;

		choose_secrets(s, class);
		operands = trace(&next, s, op, out);
		if (!class) {
			first = next;
			first_operands = operands;
			memcpy(first_out, out, s->len);
			continue;
		}
		expect(memcmp(out, first_out, s->len));
		leaks = (next.code != first.code ? LEAK_BRANCH : 0) |
			(next.data != first.data ? LEAK_ADDRESS : 0) |
			(operands != first_operands ? LEAK_DIVIDE | LEAK_MULTIPLY : 0);
		if (leaks)
			printf("# secrets of class %u differ at %s\n", class,
			       next.where[0] ? next.where : "a variable-time instruction");
	}
	return leaks;
}
