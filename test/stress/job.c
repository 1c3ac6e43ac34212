// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <arpa/inet.h>
#include <errno.h>
#include <linux/keyctl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "test/stress/job.h"

#define MAX_CURVES	32
#define DIGEST_LEN	32
#define MESSAGE_LEN	100

/* Each sample is the static key of one side in MQV, and the ephemeral key of the other. */
struct samples {
	const struct curve *curve;
	struct bytes peer_d, peer, digest, message;
	struct sample {
		struct bytes d, pub, z, mqv, signature, sealed;
	} of[NR_SAMPLES];
};

static struct samples *prepared[MAX_CURVES];
static uint32_t source;

static struct samples **samples_of(const struct curve *curve)
{
	struct samples **slot = prepared;

	while (*slot && (*slot)->curve != curve)
		slot++;
	return slot;
}

static void make_source(void)
{
	static const char recipe[] = "new user:job-master 32";
	struct bytes master = random_bytes(32);
	long serial;

	MUST(syscall(SYS_add_key, "user", "job-master", master.b, master.len,
		     KEY_SPEC_USER_KEYRING) > 0);
	/* Adding over an encrypted key of the same name would be a malformed update. */
	serial = syscall(SYS_request_key, "encrypted", "job-source", NULL, 0);
	if (serial < 0)
		serial = syscall(SYS_add_key, "encrypted", "job-source", recipe, strlen(recipe),
				 KEY_SPEC_USER_KEYRING);
	MUST(serial > 0);
	source = htonl(serial);
}

static const struct sample *next_of(const struct samples *all, unsigned int index)
{
	return &all->of[(index + 1) % NR_SAMPLES];
}

void job_prepare(const struct curve *curve)
{
	struct samples *all = *samples_of(curve);
	struct sample *s;
	unsigned int i;

	if (all)
		return;
	if (!source)
		make_source();
	all = calloc(1, sizeof(*all));
	MUST(all);
	*samples_of(curve) = all;
	all->curve = curve;
	all->peer_d = oracle_private(curve);
	all->peer = oracle_public(curve, all->peer_d);
	all->digest = random_bytes(DIGEST_LEN);
	all->message = random_bytes(MESSAGE_LEN);

	for (s = all->of; s < all->of + NR_SAMPLES; s++) {
		s->d = oracle_private(curve);
		s->pub = oracle_public(curve, s->d);
		s->z = oracle_agree(curve, s->d, all->peer);
		if (curve->group)
			s->signature = oracle_sign(curve, s->d, all->digest);
		if (curve->hpke_kem)
			s->sealed = oracle_seal(curve, s->pub, all->message);
	}
	for (i = 0; i < NR_SAMPLES && curve->group; i++)
		all->of[i].mqv = oracle_mqv(curve, bytes_join(all->of[i].d, next_of(all, i)->d),
					    bytes_join(all->peer, all->of[i].pub));
}

static const struct samples *samples(const struct job *job)
{
	return *samples_of(job->curve);
}

static const struct sample *sample(const struct job *job)
{
	return &samples(job)->of[job->sample];
}

static const struct sample *other(const struct job *job)
{
	return next_of(samples(job), job->sample);
}

static bool kernel_made(const struct job *job)
{
	return job->kind == ECC_NEON_KIND_GENERATE || job->kind == ECC_NEON_KIND_PROVISION;
}

static struct bytes public_of(const struct job *job)
{
	return kernel_made(job) ? job->pub : sample(job)->pub;
}

bool job_init(struct job *job, const struct curve *curve, unsigned int number)
{
	int use = ECC_NEON_USE_SIGN + number / NR_WAYS % USE_MQV;

	*job = (struct job){
		.handle = { number % NR_WAYS, use, curve->name },
		.curve = curve,
		.kind = ECC_NEON_KIND_PRIVATE + number / NR_WAYS / USE_MQV,
	};
	if (use == ECC_NEON_USE_DECRYPT ? !curve->hpke_kem :
					  use != ECC_NEON_USE_DERIVE && !curve->group)
		return false;
	return way_offers(job->handle.way, use, job->kind);
}

const char *job_name(const struct job *job)
{
	static const char * const uses[] = { "sign", "derive", "decrypt", "mqv" };
	static const char * const kinds[] = { "private", "public", "generated", "provisioned" };
	static char name[80];

	snprintf(name, sizeof(name), "%s %s by %s, %s key", job->curve->name,
		 uses[job->handle.use - ECC_NEON_USE_SIGN], way_names[job->handle.way],
		 kinds[job->kind - ECC_NEON_KIND_PRIVATE]);
	return name;
}

static struct secret secret_of(const struct job *job)
{
	struct secret secret = { job->kind };
	struct bytes body = sample(job)->d;

	if (job->kind == ECC_NEON_KIND_PUBLIC)
		body = oracle_point(job->curve, sample(job)->pub);
	else if (job->kind == ECC_NEON_KIND_PROVISION)
		body = bytes_join(bytes_of(&source, sizeof(source)), bytes_filled(job->sample, 1));
	else if (job->kind == ECC_NEON_KIND_GENERATE)
		body.len = 0;
	else if (job->handle.use == USE_MQV)
		body = bytes_join(body, other(job)->d);
	MUST(body.len <= sizeof(secret.body));
	secret.len = body.len;
	memcpy(secret.body, body.b, body.len);
	return secret;
}

void job_close(struct job *job)
{
	if (job->is_open)
		handle_close(&job->handle);
	job->is_open = false;
}

static int set_key(struct job *job, bool in_place)
{
	struct secret secret = secret_of(job);
	int ret;

	if (job->kind == ECC_NEON_KIND_GENERATE)
		job->pub.len = 0;
	if (in_place) {
		ret = handle_rekey(&job->handle, &secret);
	} else {
		job_close(job);
		ret = handle_open(&job->handle, &secret);
		job->is_open = !ret;
	}
	job->spent = ret;
	return ret;
}

int job_open(struct job *job)
{
	return set_key(job, false);
}

int job_rekey(struct job *job)
{
	job->sample = (job->sample + 1) % NR_SAMPLES;
	job->pub.len = 0;
	return set_key(job, job->handle.way < BY_KEYCTL);
}

static int call(const struct job *job, uint32_t op, struct bytes in, struct bytes *out)
{
	int ret = handle_run(&job->handle, op, in.b, in.len, out->b);

	out->len = ret < 0 ? 0 : ret;
	return ret < 0 ? ret : 0;
}

static int judge(const struct job *job, const char *what, bool right)
{
	if (!right)
		errx(1, "%s: wrong answer: %s", job_name(job), what);
	return 0;
}

/* For a call that must fail with @refusal. */
static int judge_refusal(const struct job *job, const char *what, int ret, int refusal)
{
	return ret == refusal ? 0 : ret ?: judge(job, what, false);
}

static int public_key(struct job *job)
{
	struct bytes want = public_of(job), got;
	int ret = call(job, ECC_NEON_OP_PUBLIC_KEY, bytes_filled(0, 0), &got);

	if (ret)
		return ret;
	/* The steps that follow show whether a new key's is right. */
	if (!want.len) {
		job->pub = got;
		return judge(job, "public key", got.len == sample(job)->pub.len);
	}
	if (job->handle.use == USE_MQV)
		want = bytes_join(want, other(job)->pub);
	return judge(job, "public key", bytes_equal(got, want) ||
		     (job->any_sample && bytes_equal(got, other(job)->pub)));
}

static int derive(struct job *job)
{
	struct bytes want = sample(job)->z, got;
	int ret = call(job, ECC_NEON_OP_SHARED_SECRET, samples(job)->peer, &got);

	if (ret)
		return ret;
	if (kernel_made(job))
		want = oracle_agree(job->curve, samples(job)->peer_d, job->pub);
	return judge(job, "shared secret", bytes_equal(got, want) ||
		     (job->any_sample && bytes_equal(got, other(job)->z)));
}

static int mqv(struct job *job)
{
	struct bytes peer = bytes_join(samples(job)->peer, sample(job)->pub), got;
	int ret = job->spent ? set_key(job, true) : 0;

	ret = ret ?: call(job, ECC_NEON_OP_SHARED_SECRET, peer, &got);
	if (ret)
		return ret;
	job->spent = true;
	return judge(job, "MQV", bytes_equal(got, sample(job)->mqv));
}

static int sign(struct job *job)
{
	struct bytes digest = random_bytes(DIGEST_LEN), got;

	return call(job, ECC_NEON_OP_SIGN, digest, &got) ?:
	       judge(job, "signature", oracle_verify(job->curve, public_of(job), digest, got) ||
		     (job->any_sample && oracle_verify(job->curve, other(job)->pub, digest, got)));
}

static int verify_with(const struct job *job, struct bytes digest)
{
	struct bytes der = sample(job)->signature, none;
	uint16_t len = htons(der.len);

	return call(job, ECC_NEON_OP_VERIFY,
		    bytes_join(bytes_join(bytes_of(&len, sizeof(len)), der), digest), &none);
}

static int verify(struct job *job)
{
	return verify_with(job, samples(job)->digest);
}

static int verify_forgery(struct job *job)
{
	return judge_refusal(job, "a forgery was accepted",
			     verify_with(job, random_bytes(DIGEST_LEN)), -EKEYREJECTED);
}

static int encrypt(struct job *job)
{
	struct bytes message = random_bytes(MESSAGE_LEN), sealed, opened;

	return call(job, ECC_NEON_OP_ENCRYPT, message, &sealed) ?:
	       judge(job, "ciphertext", sealed.len == sample(job)->sealed.len &&
		     oracle_open(job->curve, &opened, sample(job)->d, sealed) &&
		     bytes_equal(opened, message));
}

static int decrypt(struct job *job)
{
	struct bytes message = samples(job)->message, sealed = sample(job)->sealed, got;

	if (kernel_made(job))
		sealed = oracle_seal(job->curve, job->pub, message);
	return call(job, ECC_NEON_OP_DECRYPT, sealed, &got) ?:
	       judge(job, "plaintext", bytes_equal(got, message));
}

static int decrypt_foreign(struct job *job)
{
	struct bytes got;

	return judge_refusal(job, "another key's ciphertext was opened",
			     call(job, ECC_NEON_OP_DECRYPT, other(job)->sealed, &got), -EBADMSG);
}

static bool holds(const struct job *job, int use)
{
	return job->handle.use == use && job->kind != ECC_NEON_KIND_PUBLIC;
}

static bool always(const struct job *job)
{
	return true;
}

static bool derives(const struct job *job)
{
	return holds(job, ECC_NEON_USE_DERIVE);
}

static bool does_mqv(const struct job *job)
{
	return holds(job, USE_MQV);
}

static bool shows_public(const struct job *job)
{
	return derives(job) || does_mqv(job) ||
	       (job->handle.way >= BY_KEYCTL && job->kind != ECC_NEON_KIND_PUBLIC);
}

static bool signs(const struct job *job)
{
	return holds(job, ECC_NEON_USE_SIGN);
}

static bool verifies(const struct job *job)
{
	return job->handle.use == ECC_NEON_USE_SIGN && !kernel_made(job) && !job->any_sample;
}

static bool encrypts(const struct job *job)
{
	return job->handle.use == ECC_NEON_USE_DECRYPT && !kernel_made(job);
}

static bool decrypts(const struct job *job)
{
	return holds(job, ECC_NEON_USE_DECRYPT);
}

const struct step job_steps[] = {
	{ "open", job_open, always },
	{ "public key", public_key, shows_public },
	{ "derive", derive, derives },
	{ "MQV", mqv, does_mqv },
	{ "sign", sign, signs },
	{ "verify", verify, verifies },
	{ "verify a forgery", verify_forgery, verifies },
	{ "encrypt", encrypt, encrypts },
	{ "decrypt", decrypt, decrypts },
	{ "decrypt for another key", decrypt_foreign, decrypts },
	{ }
};

int job_work(struct job *job)
{
	const struct step *step;
	int ret = 0;

	for (step = job_steps + 1; step->name && !ret; step++)
		if (step->applies(job))
			ret = step->run(job);
	return ret;
}
