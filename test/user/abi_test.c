// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Each routine of each back end keeps the calling convention, and touches no byte
 * but those that ec/impl.h gives it.
 */
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "test/user/abi/call.h"
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define ARGUMENTS	4
#define REGISTERS	32
#define TABLE_POINTS	32
#define ROOM		16384

enum fault { NONE, REGISTER, MEMORY, CONTEXT };

/**
 * struct routine - the arguments of an operation
 * @name: its member of struct ec_impl
 * @offset: the place of that
 * @args: a letter each: c the context, w a number, t a table, T a full one, p a
 *	projective point, a digit that many elements, n a count, m a mask, i an index
 * @writes: how many of the arguments after any context it may write to
 */
struct routine {
	const char *name;
	size_t offset;
	const char *args;
	unsigned int writes;
};

#define ROUTINE(op, args, writes)	{ #op, offsetof(struct ec_impl, op), args, writes }

static const struct routine routines[] = {
	ROUTINE(prepare, "c", 0),
	ROUTINE(load, "c1w", 1),
	ROUTINE(store, "cw1", 1),
	ROUTINE(mul, "c111", 1),
	ROUTINE(sub, "c111", 1),
	ROUTINE(sqr, "c11n", 1),
	ROUTINE(dbl, "cpn", 1),
	ROUTINE(madd, "cp2", 1),
	ROUTINE(scale, "c221", 1),
	ROUTINE(negate, "c2m", 1),
	ROUTINE(equation, "c142", 1),
	ROUTINE(lookup, "2tni", 1),
	ROUTINE(tooth, "c6Ti", 1),
	ROUTINE(zadd, "cp21", 3),
	ROUTINE(ladder, "c5mn", 1),
};

static u8 *rooms[ARGUMENTS];
static struct ec_work *w;
static sigjmp_buf escape;

static void on_fault(int signal)
{
	siglongjmp(escape, 1);
}

/* Each room lies between two guard pages. */
static void make_rooms(void)
{
	unsigned int i;

	for (i = 0; i < ARGUMENTS; i++) {
		u8 *map = mmap(NULL, 3 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

		must(map != MAP_FAILED);
		rooms[i] = map + ROOM;
	}
}

static uintptr_t place(unsigned int room, const void *unit, size_t size, unsigned int count,
		       bool at_end, bool writable)
{
	u8 *start = rooms[room] + (at_end ? ROOM - size * count : 0);

	must(!mprotect(rooms[room], ROOM, PROT_READ | PROT_WRITE));
	while (count--)
		memcpy(start + count * size, unit, size);
	must(writable || !mprotect(rooms[room], ROOM, PROT_READ));
	return (uintptr_t)start;
}

static uintptr_t argument(char letter, unsigned int i, unsigned int count, bool at_end,
			  bool writable)
{
	switch (letter) {
	case 'c':
		return place(i, &w->ctx, sizeof(w->ctx), 1, at_end, true);
	case 'w':
		return place(i, w->group->gx, 4 * w->group->words, 1, at_end, writable);
	case 't':
		return place(i, w->one, w->size, 2 * count, at_end, writable);
	case 'T':
		return place(i, w->one, w->size, 2 * EC_TOOTH_POINTS, at_end, writable);
	case 'p':
		return place(i, w->one, w->size, w->coords, at_end, writable);
	case 'n':
		return count;
	case 'm':
		return ~0U;
	case 'i':
		return count - 1;
	default:
		return place(i, w->one, w->size, letter - '0', at_end, writable);
	}
}

static enum fault call(const void *fn, const struct routine *r, unsigned int count, bool at_end)
{
	uintptr_t args[ARGUMENTS] = { }, before[REGISTERS], after[REGISTERS];
	unsigned int has_context = r->args[0] == 'c', i;

	for (i = 0; r->args[i]; i++)
		args[i] = argument(r->args[i], i, count, at_end, i < has_context + r->writes);
	random_bytes(before, sizeof(before));
	memcpy(after, before, sizeof(after));

	if (sigsetjmp(escape, true))
		return MEMORY;
	call_with_registers(fn, args, after);
	if (memcmp(before, after, sizeof(after)))
		return REGISTER;
	if (r->args[0] == 'c' && memcmp((u8 *)args[0] + EC_SCRATCH_SIZE, w->ctx.coeff,
					sizeof(w->ctx) - EC_SCRATCH_SIZE))
		return CONTEXT;
	return NONE;
}

static enum fault examine(const void *fn, const struct routine *r)
{
	enum fault fault = NONE;
	unsigned int count;

	for (count = 1; count <= TABLE_POINTS && !fault; count *= 2) {
		fault = call(fn, r, count, false) ?: call(fn, r, count, true);
		if (!strchr(r->args, 'n'))
			break;
	}
	return fault;
}

static void read_past_end(struct ec_ctx *c, u8 *p)
{
	p[0] = p[2 * w->size];
}

static void read_before_start(struct ec_ctx *c, u8 *p)
{
	p[0] = p[-1];
}

static void write_input(struct ec_ctx *c, u8 *p, u8 *q)
{
	q[0] = p[0];
}

static void overrun_scratch(struct ec_ctx *c)
{
	c->coeff[0]++;
}

static void test_plants(void)
{
	static const struct routine shape = { .args = "c22", .writes = 1 };

	expect(examine(spoil_general_register, &shape) == REGISTER);
	expect(examine(spoil_last_register, &shape) == REGISTER);
	expect(examine(read_past_end, &shape) == MEMORY);
	expect(examine(read_before_start, &shape) == MEMORY);
	expect(examine(write_input, &shape) == MEMORY);
	expect(examine(overrun_scratch, &shape) == CONTEXT);
	report(NULL, "planted faults are caught");
}

static void test_impl(struct subject *s)
{
	static const char *const complaints[] = {
		[REGISTER] = "changes a callee-saved register",
		[MEMORY] = "goes outside its arguments, or writes to an input",
		[CONTEXT] = "writes past its scratch space",
	};
	const struct routine *r;
	struct ec_group group;
	static bool planted;

	bare_group(&group, s->curve);
	w = ec_work_new(&group, s->impl, NULL);
	for (r = routines; r < routines + ARRAY_SIZE(routines); r++) {
		const void *fn = *(const void *const *)((const u8 *)s->impl + r->offset);
		enum fault fault = fn ? examine(fn, r) : NONE;

		if (!expect(!fault))
			printf("# %s %s\n", r->name, complaints[fault]);
	}
	report(s, "registers and guard pages");
	if (!planted)
		test_plants();
	planted = true;
	ec_work_free(w);
}

static void test_curve(struct subject *s)
{
	for_each_impl(s, test_impl);
}

int main(void)
{
	make_rooms();
	signal(SIGSEGV, on_fault);
	signal(SIGBUS, on_fault);
	for_each_curve(test_curve);
	return finish();
}
