// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * flip KEY FLIPS SEED: sign 32 zeros, with verify_signatures off and then on.
 *
 * A signature is interrupted once in each of FLIPS equal stretches of its instructions.
 * There a child flips one bit and finishes it.  Each line has the parameter; where the
 * bit was, or "none"; and "crashed", "withheld" or the hex of what came out.
 */
#include <err.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rsa/rsa.h"
#include "test/glitch/glitch.h"
#include "test/glitch/registers.h"

#define UNTOUCHED	0x5c
#define FINISHED	42	/* an exit status */
#define PATIENCE	4	/* times the usual length */

enum { GENERAL, VECTOR, HEAP, STACK, NR_PLACES };

static const char *const place_names[] = { "general", "vector", "heap", "stack" };

static struct outcome {
	int ret;
	u8 out[RSA_MAX_LEN];
} own, *reported;

static struct ecc_key *key;
static unsigned int flips, done, length, position;
static void *stack_top;
static int count_to;
static bool is_child;

static void command(enum glitch_command what, unsigned int number)
{
	syscall(SYS_getpid, GLITCH_MAGIC, what, number);
}

/* Not inlined, so that it relies on no register that was live during the signature. */
static noinline void finish(int ret)
{
	command(GLITCH_STOP, count_to);
	own.ret = ret;
	if (is_child) {
		*reported = own;
		_exit(FINISHED);
	}
}

/* The first signal comes after so many instructions, or never for 0. */
static noinline void sign(unsigned int first_signal)
{
	static const u8 digest[32];
	static struct ecc_signing how = { .hash = "sha256" };

	how.scheme = key->type->signer->schemes;
	memset(own.out, UNTOUCHED, sizeof(own.out));
	begin_operation();
	stack_top = __builtin_frame_address(0);

	command(GLITCH_AFTER, first_signal);
	syscall(SYS_getpid, 0);
	finish(ecc_key_sign(key, &how, own.out, (struct ecc_der){ digest, sizeof(digest) }));
}

/* With an error, anything that was written counts as having come out. */
static void print(const char *where, const struct outcome *outcome)
{
	size_t len = min_t(size_t, outcome->ret, sizeof(outcome->out)), i;

	printf("%d %s ", ecc_verify_signatures, where);
	while (outcome->ret < 0 && len && outcome->out[len - 1] == UNTOUCHED)
		len--;
	if (!len)
		fputs(outcome->ret ? "withheld" : "00", stdout);
	for (i = 0; i < len; i++)
		printf("%02x", outcome->out[i]);
	putchar('\n');
}

/* How many instructions there are until the next flip; 0 after the last. */
static unsigned int next_flip(void)
{
	unsigned int stretch = length / flips, before = position;

	if (done == flips)
		return 0;
	position = (u64)length * done++ / flips + 1 + random() % stretch;
	return position - before;
}

static void flip_bit(void *bytes, size_t bit)
{
	((u8 *)bytes)[bit / 8] ^= 1 << bit % 8;
}

/* A flip there is one of the program counter, and a wild jump can pass any check. */
static bool in_return_address(struct span stack, size_t bit)
{
	char *word = ((char **)stack.start)[bit / (8 * sizeof(word))];

	return word >= __executable_start && word < etext;
}

static void flip(const struct registers *r, unsigned int place, unsigned long choice)
{
	const struct span spans[] = {
		r->general, r->vector, heap_in_use(), { r->stack, stack_top - r->stack }
	};
	size_t bits = 8 * spans[place].len;

	/* The carry is as likely as a whole register. */
	if (place == GENERAL)
		bits += 8 * sizeof(long);
	choice %= bits;
	while (place == STACK && in_return_address(spans[STACK], choice))
		choice = (choice + 8 * sizeof(long)) % bits;
	if (choice < 8 * spans[place].len)
		flip_bit(spans[place].start, choice);
	else
		flip_bit(r->flags, r->carry_bit);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
	unsigned int place = random() % NR_PLACES;
	unsigned long choice = random();
	struct registers registers;
	int status;

	if (is_child)
		_exit(1);
	if (signal != SIGUSR1)
		errx(1, "signal %d without a flip", signal);
	registers = registers_of(context);
	if ((place == HEAP && !heap_in_use().len) || (place == STACK && registers.stack >= stack_top))
		place = GENERAL;

	is_child = !fork();
	if (is_child) {
		/* Its last words, and QEMU's, are no result. */
		close(STDOUT_FILENO);
		close(STDERR_FILENO);
		flip(&registers, place, choice);
		command(GLITCH_AFTER, PATIENCE * length);
		return;
	}
	if (wait(&status) < 0)
		err(1, "wait");
	if (WIFEXITED(status) && WEXITSTATUS(status) == FINISHED)
		print(place_names[place], reported);
	else
		printf("%d %s crashed\n", ecc_verify_signatures, place_names[place]);
	command(GLITCH_AFTER, next_flip());
}

static void catch_signals(void)
{
	static const int signals[] = { SIGUSR1, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT };
	const struct sigaction action = { .sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK };
	static u8 stack[1 << 17];
	unsigned int i;

	sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) }, NULL);
	for (i = 0; i < ARRAY_SIZE(signals); i++)
		sigaction(signals[i], &action, NULL);
}

static void campaign(bool verify)
{
	struct outcome clean;
	int ends[2];

	ecc_verify_signatures = verify;
	if (pipe(ends))
		err(1, "pipe");
	count_to = ends[1];
	sign(0);
	close(count_to);
	count_to = 0;
	if (read(ends[0], &length, sizeof(length)) != sizeof(length) || length < flips)
		errx(1, "no count from the plugin");
	print("none", &own);
	clean = own;

	done = 0;
	position = 0;
	sign(next_flip());
	if (memcmp(&own, &clean, sizeof(own)))
		errx(1, "the signals alone changed the signature");
}

int main(int argc, char **argv)
{
	if (argc != 4)
		errx(2, "usage: flip KEY FLIPS SEED");
	key = load_key(argv[1]);
	flips = atoi(argv[2]);
	srandom(atoi(argv[3]));
	reported = mmap(NULL, sizeof(*reported), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (reported == MAP_FAILED)
		err(1, "mmap");

	catch_signals();
	campaign(false);
	campaign(true);
	return 0;
}
