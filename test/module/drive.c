// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/akcipher.h>
#include <crypto/internal/simd.h>
#include <crypto/kpp.h>
#include <asm/simd.h>
#include <linux/interrupt.h>
#include <linux/scatterlist.h>
#include <linux/slab.h>

#include "bench/markers.h"
#include "compat/crypto.h"
#include "test/module/drive.h"

#define NR_PIECES	(ECC_TEST_CUTS + 1)
#define GUARD_LEN	16
#define GUARD_BYTE	0xa5

/* A buffer in pieces, with guard bytes round each. */
struct pieces {
	struct scatterlist sg[NR_PIECES];
	unsigned int count;
	u8 *memory;
	size_t size;
};

struct job {
	struct drive *drive;
	struct ecc_test_call *call;
	struct pieces src, dst;
	struct pieces *out;
	struct kpp_request *kpp;
	struct akcipher_request *akcipher;
	struct crypto_wait wait;
	struct tasklet_struct tasklet;
	struct completion done;
	int result;
};

static int pieces_init(struct pieces *p, const struct ecc_test_layout *layout, size_t len)
{
	size_t at = 0, piece;

	len -= min_t(size_t, len, layout->missing);
	p->size = len + NR_PIECES * (2 * GUARD_LEN + layout->misalign) + GUARD_LEN;
	p->memory = kmalloc(p->size, GFP_KERNEL);
	if (!p->memory)
		return -ENOMEM;
	memset(p->memory, GUARD_BYTE, p->size);

	sg_init_table(p->sg, NR_PIECES);
	do {
		piece = p->count < ECC_TEST_CUTS ? layout->cuts[p->count] : 0;
		if (!piece || piece > len)
			piece = len;
		at = ALIGN(at, GUARD_LEN) + GUARD_LEN + layout->misalign;
		sg_set_buf(&p->sg[p->count++], p->memory + at, piece);
		at += piece;
		len -= piece;
	} while (len);
	sg_mark_end(&p->sg[p->count - 1]);
	return 0;
}

/* Returns whether the guards were intact. */
static bool pieces_free(struct pieces *p)
{
	bool intact = true;
	unsigned int i;

	for (i = 0; i < p->count; i++)
		memset(sg_virt(&p->sg[i]), GUARD_BYTE, p->sg[i].length);
	if (p->memory)
		intact = !memchr_inv(p->memory, GUARD_BYTE, p->size);
	kfree(p->memory);
	return intact;
}

#ifdef ECC_HAVE_SIG_ALG
static int open_signature(struct drive *drive, const char *name, bool der)
{
	char wrapped[CRYPTO_MAX_ALG_NAME];
	struct crypto_sig *tfm;

	scnprintf(wrapped, sizeof(wrapped), "x962(%s)", name);
	tfm = ECC_HAS_SIG ? crypto_alloc_sig(der ? wrapped : name, 0, 0) : ERR_PTR(-ENOENT);
	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	drive->sig = tfm;
	return 0;
}

static struct crypto_tfm *signature_tfm(struct drive *drive)
{
	return crypto_sig_tfm(drive->sig);
}

static int signature_control(struct drive *drive, u32 op, const u8 *in, unsigned int len)
{
	switch (op) {
	case ECC_TEST_MAX_SIZE:
		return crypto_sig_maxsize(drive->sig);
	case ECC_TEST_KEY_SIZE:
		return crypto_sig_keysize(drive->sig);
	case ECC_TEST_DIGEST_SIZE:
		return crypto_sig_digestsize(drive->sig);
	case ECC_TEST_SET_PUB_KEY:
		return crypto_sig_set_pubkey(drive->sig, in, len);
	case ECC_TEST_SET_PRIV_KEY:
		return crypto_sig_set_privkey(drive->sig, in, len);
	}
	return -ENOTTY;
}

static int signature_run(struct job *job)
{
	struct ecc_test_call *call = job->call;
	unsigned int sig_len = call->in_len - call->digest_len;
	struct crypto_sig *tfm = job->drive->sig;
	u8 *in = sg_virt(job->src.sg);
	int ret;

	if (!tfm)
		return -ENOTTY;
	if (call->op == ECC_TEST_VERIFY)
		return crypto_sig_verify(tfm, in, sig_len, in + sig_len, call->digest_len);
	ret = crypto_sig_sign(tfm, in, call->in_len, sg_virt(job->out->sg), call->out_len);
	if (ret > 0)
		call->out_len = ret;
	return min(ret, 0);
}
#else
static int open_akcipher(struct drive *drive, const char *name);

static int open_signature(struct drive *drive, const char *name, bool der)
{
	return open_akcipher(drive, name);
}

static struct crypto_tfm *signature_tfm(struct drive *drive)
{
	return NULL;
}

static int signature_control(struct drive *drive, u32 op, const u8 *in, unsigned int len)
{
	return -ENOTTY;
}

static int signature_run(struct job *job)
{
	if (!job->akcipher)
		return -ENOTTY;
	if (job->call->op == ECC_TEST_VERIFY)
		return crypto_akcipher_verify(job->akcipher);
	return crypto_akcipher_sign(job->akcipher);
}
#endif

static int open_kpp(struct drive *drive, const char *name)
{
	struct crypto_kpp *tfm = ECC_HAS_KPP ? crypto_alloc_kpp(name, 0, 0) : ERR_PTR(-ENOENT);

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	drive->kpp = tfm;
	return 0;
}

static int open_akcipher(struct drive *drive, const char *name)
{
	struct crypto_akcipher *tfm = ECC_HAS_AKCIPHER ? crypto_alloc_akcipher(name, 0, 0) :
							 ERR_PTR(-ENOENT);

	if (IS_ERR(tfm))
		return PTR_ERR(tfm);
	drive->akcipher = tfm;
	return 0;
}

static int drive_open(struct drive *drive, u32 op, const u8 *in, size_t len)
{
	char name[CRYPTO_MAX_ALG_NAME] = {};

	if (drive->kpp || drive->akcipher || drive->sig)
		return -EBUSY;
	if (len >= sizeof(name))
		return -ENAMETOOLONG;
	memcpy(name, in, len);

	if (op == ECC_TEST_OPEN_KPP)
		return open_kpp(drive, name);
	if (op == ECC_TEST_OPEN_AKCIPHER)
		return open_akcipher(drive, name);
	return open_signature(drive, name, op == ECC_TEST_OPEN_DER);
}

static struct crypto_tfm *drive_tfm(struct drive *drive)
{
	if (drive->kpp)
		return crypto_kpp_tfm(drive->kpp);
	if (drive->akcipher)
		return crypto_akcipher_tfm(drive->akcipher);
	return drive->sig ? signature_tfm(drive) : NULL;
}

void drive_close(struct drive *drive)
{
	void *tfm = (void *)drive->kpp ?: (void *)drive->akcipher ?: (void *)drive->sig;

	if (tfm)
		crypto_destroy_tfm(tfm, drive_tfm(drive));
	memset(drive, 0, sizeof(*drive));
}

/* The calls that take no request. */
static int control(struct drive *drive, struct ecc_test_call *call, const u8 *in, u8 *out)
{
	struct crypto_akcipher *akcipher = drive->akcipher;
	struct crypto_kpp *kpp = drive->kpp;
	u32 op = call->op;

	if (op == ECC_TEST_DRIVER_NAME)
		return min_t(int, 0, strscpy((char *)out,
					     crypto_tfm_alg_driver_name(drive_tfm(drive)),
					     call->out_len));
	if (drive->sig)
		return signature_control(drive, op, in, call->in_len);
	if (op == ECC_TEST_MAX_SIZE)
		return kpp ? crypto_kpp_maxsize(kpp) : crypto_akcipher_maxsize(akcipher);
	if (kpp && op == ECC_TEST_SET_SECRET)
		return crypto_kpp_set_secret(kpp, in, call->in_len);
	if (akcipher && op == ECC_TEST_SET_PUB_KEY)
		return crypto_akcipher_set_pub_key(akcipher, in, call->in_len);
	if (akcipher && op == ECC_TEST_SET_PRIV_KEY)
		return crypto_akcipher_set_priv_key(akcipher, in, call->in_len);
	return -ENOTTY;
}

/* The driver's own work, and nothing else. */
static int invoke(struct job *job)
{
	switch (job->call->op) {
	case ECC_TEST_PUBLIC_KEY:
		return job->kpp ? crypto_kpp_generate_public_key(job->kpp) : -ENOTTY;
	case ECC_TEST_SHARED_SECRET:
		return job->kpp ? crypto_kpp_compute_shared_secret(job->kpp) : -ENOTTY;
	case ECC_TEST_ENCRYPT:
		return job->akcipher ? crypto_akcipher_encrypt(job->akcipher) : -ENOTTY;
	case ECC_TEST_DECRYPT:
		return job->akcipher ? crypto_akcipher_decrypt(job->akcipher) : -ENOTTY;
	default:
		return signature_run(job);
	}
}

static void run_here(struct job *job)
{
	job->call->simd_usable = crypto_simd_usable();
	BENCH_BEGIN();
	job->result = invoke(job);
	BENCH_END();
}

static void run_tasklet(struct tasklet_struct *tasklet)
{
	struct job *job = container_of(tasklet, struct job, tasklet);

	run_here(job);
	complete(&job->done);
}

static int run_in_context(struct job *job)
{
	switch (job->call->context) {
	case ECC_TEST_TASK:
		run_here(job);
		break;
	case ECC_TEST_SOFTIRQ:
		init_completion(&job->done);
		tasklet_setup(&job->tasklet, run_tasklet);
		tasklet_schedule(&job->tasklet);
		wait_for_completion(&job->done);
		tasklet_kill(&job->tasklet);
		break;
	case ECC_TEST_IRQS_OFF:
		/* There, not even an atomic allocation is allowed. */
		if (IS_ENABLED(CONFIG_PREEMPT_RT))
			return -ENOTTY;
		local_irq_disable();
		run_here(job);
		local_irq_enable();
		break;
	default:
		return -ENOTTY;
	}
	return crypto_wait_req(job->result, &job->wait);
}

static int make_request(struct job *job)
{
	struct ecc_test_call *call = job->call;
	u32 flags = call->context == ECC_TEST_TASK ? CRYPTO_TFM_REQ_MAY_SLEEP : 0;

	crypto_init_wait(&job->wait);
	if (job->drive->kpp) {
		job->kpp = kpp_request_alloc(job->drive->kpp, GFP_KERNEL);
		if (!job->kpp)
			return -ENOMEM;
		kpp_request_set_callback(job->kpp, flags, crypto_req_done, &job->wait);
		kpp_request_set_input(job->kpp,
				      call->op == ECC_TEST_PUBLIC_KEY ? NULL : job->src.sg,
				      call->in_len);
		kpp_request_set_output(job->kpp, job->out->sg, call->out_len);
	} else if (job->drive->akcipher) {
		job->akcipher = akcipher_request_alloc(job->drive->akcipher, GFP_KERNEL);
		if (!job->akcipher)
			return -ENOMEM;
		akcipher_request_set_callback(job->akcipher, flags, crypto_req_done, &job->wait);
		if (call->op == ECC_TEST_VERIFY)
			akcipher_request_set_crypt(job->akcipher, job->src.sg, NULL,
						   call->in_len - call->digest_len,
						   call->digest_len);
		else
			akcipher_request_set_crypt(job->akcipher, job->src.sg, job->out->sg,
						   call->in_len, call->out_len);
	}
	return 0;
}

static int make_buffers(struct job *job, const u8 *in, const u8 *out)
{
	struct ecc_test_call *call = job->call;
	struct ecc_test_layout src = call->src, dst = call->dst;
	int err;

	/* The sig type takes flat buffers. */
	if (job->drive->sig) {
		src = (struct ecc_test_layout){ .misalign = src.misalign };
		dst = (struct ecc_test_layout){ .misalign = dst.misalign };
	}

	job->out = call->in_place ? &job->src : &job->dst;
	if (call->in_place)
		err = pieces_init(&job->src, &src, max(call->in_len, call->out_len));
	else
		err = pieces_init(&job->src, &src, call->in_len) ?:
		      pieces_init(&job->dst, &dst, call->out_len);
	if (err)
		return err;

	sg_copy_from_buffer(job->out->sg, job->out->count, out, call->out_len);
	sg_copy_from_buffer(job->src.sg, job->src.count, in, call->in_len);
	return 0;
}

static int operate(struct drive *drive, struct ecc_test_call *call, const u8 *in, u8 *out)
{
	struct job *job = kzalloc(sizeof(*job), GFP_KERNEL);
	unsigned int out_len = call->out_len;
	int ret;

	if (!job)
		return -ENOMEM;
	job->drive = drive;
	job->call = call;

	ret = make_buffers(job, in, out) ?: make_request(job);
	if (!ret) {
		ret = run_in_context(job);
		sg_copy_to_buffer(job->out->sg, job->out->count, out, out_len);
		if (job->kpp)
			call->out_len = job->kpp->dst_len;
		if (job->akcipher && call->op != ECC_TEST_VERIFY)
			call->out_len = job->akcipher->dst_len;
	}

	kpp_request_free(job->kpp);
	akcipher_request_free(job->akcipher);
	if (!pieces_free(&job->src))
		ret = -ECANCELED;
	if (!pieces_free(&job->dst))
		ret = -ECANCELED;
	kfree(job);
	return ret;
}

static int marked_control(struct drive *drive, struct ecc_test_call *call, const u8 *in, u8 *out)
{
	int ret;

	BENCH_BEGIN();
	ret = control(drive, call, in, out);
	BENCH_END();
	return ret;
}

int drive_call(struct drive *drive, struct ecc_test_call *call, const u8 *in, u8 *out)
{
	if (call->op <= ECC_TEST_OPEN_DER)
		call->result = drive_open(drive, call->op, in, call->in_len);
	else if (!drive_tfm(drive) || call->op >= ECC_TEST_NR_OPS ||
		 call->digest_len > call->in_len)
		call->result = -ENOTTY;
	else if (call->op < ECC_TEST_PUBLIC_KEY)
		call->result = marked_control(drive, call, in, out);
	else
		call->result = operate(drive, call, in, out);
	return call->result;
}
