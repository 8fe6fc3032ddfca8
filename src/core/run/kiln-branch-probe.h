#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A struct may depend on a test such as "#ifdef cl_khr_fp64", which only the driver can decide. A
 * branch probe is a program that has the source's directives, and an empty kernel in each such
 * branch, so the list of its kernels tells which were taken. */

/* Returns the probe for @cooked, or NULL if the options decide every branch. */
GBytes *kiln_branch_probe_write (KilnCooked *cooked, const KilnOptions *options);

/* Adds the branch that @kernel stands for to @taken, which is for kiln_directive_walk_new(). */
void kiln_branch_probe_read (const char *kernel, GHashTable *taken);

G_END_DECLS
