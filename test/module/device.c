// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* A device for tests only, through which root can call public-key drivers: see protocol.h. */
#include <crypto/internal/kpp.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/rwsem.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "compat/crypto.h"
#include "test/module/drive.h"

struct session {
	struct rw_semaphore lock;	/* opening the transform excludes all other calls */
	struct drive drive;
};

static int device_open(struct inode *inode, struct file *file)
{
	struct session *session;

	if (!capable(CAP_SYS_ADMIN))
		return -EPERM;
	session = kzalloc(sizeof(*session), GFP_KERNEL);
	if (!session)
		return -ENOMEM;
	init_rwsem(&session->lock);
	file->private_data = session;
	return 0;
}

static int device_release(struct inode *inode, struct file *file)
{
	struct session *session = file->private_data;

	drive_close(&session->drive);
	kfree(session);
	return 0;
}

static void session_call(struct session *session, struct ecc_test_call *call, const u8 *in,
			 u8 *out)
{
	if (call->op <= ECC_TEST_OPEN_DER) {
		down_write(&session->lock);
		drive_call(&session->drive, call, in, out);
		up_write(&session->lock);
	} else {
		down_read(&session->lock);
		drive_call(&session->drive, call, in, out);
		up_read(&session->lock);
	}
}

static long device_ioctl(struct file *file, unsigned int command, unsigned long arg)
{
	struct ecc_test_call __user *user_call = (void __user *)arg;
	struct ecc_test_call call;
	unsigned int out_len;
	u8 *in, *out;
	long err;

	if (command != ECC_TEST_CALL)
		return -ENOTTY;
	if (copy_from_user(&call, user_call, sizeof(call)))
		return -EFAULT;
	if (call.in_len > ECC_TEST_MAX_LEN || call.out_len > ECC_TEST_MAX_LEN)
		return -EMSGSIZE;

	out_len = call.out_len;
	in = memdup_user(u64_to_user_ptr(call.in), call.in_len);
	if (IS_ERR(in))
		return PTR_ERR(in);
	out = memdup_user(u64_to_user_ptr(call.out), out_len);
	err = PTR_ERR_OR_ZERO(out);
	if (!err) {
		session_call(file->private_data, &call, in, out);
		if (copy_to_user(u64_to_user_ptr(call.out), out, out_len) ||
		    copy_to_user(user_call, &call, sizeof(call)))
			err = -EFAULT;
		kfree_sensitive(out);
	}
	kfree_sensitive(in);
	return err;
}

static const struct file_operations device_fops = {
	.owner		= THIS_MODULE,
	.open		= device_open,
	.release	= device_release,
	.unlocked_ioctl	= device_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};

static struct miscdevice device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "ecc_neon_test",
	.fops	= &device_fops,
	.mode	= 0600,
};

static char *occupy;
module_param(occupy, charp, 0444);
MODULE_PARM_DESC(occupy, "Take this name, so that the driver of that name fails to register");

/* Only the name matters, and an internal algorithm is never chosen. */
static struct kpp_alg occupant = {
	.base.cra_driver_name	= "ecc-neon-test-occupant",
	.base.cra_flags		= CRYPTO_ALG_INTERNAL,
	.base.cra_module	= THIS_MODULE,
};

static int __init device_init(void)
{
	int err = misc_register(&device);

	if (err || !ECC_HAS_KPP || !occupy)
		return err;
	strscpy(occupant.base.cra_name, occupy, CRYPTO_MAX_ALG_NAME);
	err = crypto_register_kpp(&occupant);
	if (err)
		misc_deregister(&device);
	return err;
}

static void __exit device_exit(void)
{
	if (ECC_HAS_KPP && occupy)
		crypto_unregister_kpp(&occupant);
	misc_deregister(&device);
}

module_init(device_init);
module_exit(device_exit);

MODULE_DESCRIPTION("Calls public-key drivers for ecc_neon's tests");
MODULE_LICENSE("Dual BSD/GPL");
