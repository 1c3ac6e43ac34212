# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Builds the module for many kernels and tests it under QEMU.

docs/testing.md is the manual.
"""
