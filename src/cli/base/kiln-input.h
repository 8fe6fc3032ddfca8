#pragma once

#include "core/options/kiln-cli-arguments.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* A program to cook: a FILE of the command line, under one profile. */
typedef struct
{
  const char *name; /* as the user spelt it */
  KilnProgram *program;
  gboolean is_standard_input;
  KilnCooker *cooker;   /* borrowed; it sees the text of standard input */
  KilnOptions *options; /* those of @program, which does not change */

  /* These are borrowed from @program. All but the first are NULL without a project. */
  const char *entry;
  const char *project;
  const char *root;
  const char *profile;
} KilnInput;

/* The KilnInputs of @file, one for each profile that is asked for. Standard input goes to @texts.
 */
GPtrArray *kiln_input_load (const char *file,
                            const KilnCliArguments *arguments,
                            KilnUnsavedTexts *texts,
                            GError **error);

void kiln_input_free (KilnInput *self);

/* "blur.kiln (Release)". */
char *kiln_input_dup_title (const KilnInput *self);

KilnCooked *kiln_input_cook (const KilnInput *self, GError **error);

/* The file of @diagnostic, spelt to open from the working folder; NULL if it has none. */
const char *kiln_input_spell_file (const KilnDiagnostic *diagnostic);
const char *kiln_input_spell_path (const char *path);

G_END_DECLS
