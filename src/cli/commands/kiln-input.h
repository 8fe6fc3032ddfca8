#pragma once

#include "core/cook/kiln-cooker.h"
#include "core/options/kiln-cli-arguments.h"

G_BEGIN_DECLS

/* A program to cook: a FILE of the command line, under one profile. */
typedef struct
{
  const char *name; /* as the user spelt it */
  char *entry;
  gboolean is_standard_input;
  KilnOptions *options; /* the project's, then the command line's */
  KilnCooker *cooker;   /* borrowed; it holds the text of standard input */

  /* NULL without a project. */
  char *project;
  char *root;
  char *profile;
  GStrv preferred_devices;
  char *untrusted; /* also NULL if Kiln knows all the project's options */
} KilnInput;

/* The KilnInputs of @file, one for each profile that is asked for. Standard input goes to @cooker.
 */
GPtrArray *kiln_input_load (const char *file,
                            const KilnCliArguments *arguments,
                            KilnCooker *cooker,
                            GError **error);

/* The bytes of @file, which may be a /dev/fd/N, or of standard input for "-". */
GBytes *kiln_input_read (const char *file, GError **error);

void kiln_input_free (KilnInput *self);

/* "blur.kiln (Release)". */
char *kiln_input_dup_title (const KilnInput *self);

KilnCooked *kiln_input_cook (const KilnInput *self, KilnCooker *cooker, GError **error);

/* The file of @diagnostic, spelt to open from the working folder; NULL if it has none. */
const char *kiln_input_spell_file (const KilnDiagnostic *diagnostic);
const char *kiln_input_spell_path (const char *path);

G_END_DECLS
