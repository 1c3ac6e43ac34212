# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The assembly generator.  Instruction names belong in arch/, not here."""
