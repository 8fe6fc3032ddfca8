#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnOptionKeys says where a project file keeps the options of one profile. */
typedef struct
{
  GKeyFile *keys;
  const char *shared_group; /* This group has the include paths of all profiles. */
  const char *group;
  const char *folder; /* The project's paths start from @folder. */
} KilnOptionKeys;

KilnOptions *kiln_option_keys_read (const KilnOptionKeys *self, GError **error);

/* Stores @options, but leaves the user's own spelling alone while it means the same. */
void kiln_option_keys_write (const KilnOptionKeys *self, const KilnOptions *options);

G_END_DECLS
