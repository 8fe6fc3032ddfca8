#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Where a project file keeps the options of one profile. */
typedef struct
{
  GKeyFile *keys;
  const char *shared_group; /* which has the include paths of all profiles */
  const char *group;
  const char *folder; /* where its paths start */
} KilnOptionKeys;

KilnOptions *kiln_option_keys_read (const KilnOptionKeys *self, GError **error);

/* Leaves the user's own spelling alone while it means the same. */
void kiln_option_keys_write (const KilnOptionKeys *self, const KilnOptions *options);

G_END_DECLS
