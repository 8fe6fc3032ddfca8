#pragma once

#include "core/options/kiln-cli-arguments.h"
#include "workbench/projects/kiln-roster.h"

G_BEGIN_DECLS

/* A KilnInput is one program of a FILE or FOLDER of the command line, under one profile. */
typedef struct
{
  const char *name;     /* @name is as the user spelt it. */
  KilnProgram *program; /* This is the first program of the file. */
  KilnRoster *roster;
  const KilnRosterItem *item; /* This is the one of @roster that is meant. */
  gboolean is_standard_input;
  KilnCooker *cooker;   /* @cooker is borrowed, and sees the text of standard input. */
  KilnOptions *options; /* These are the options of @item. */

  /* These are borrowed from @program. All but the first are NULL without a project. */
  const char *entry;
  const char *project;
  const char *root;
  const char *profile;
} KilnInput;

/* Returns a KilnInput for each profile that is asked for, which means the first program of @file.
 * Standard input goes to @texts. */
GPtrArray *kiln_input_load (const char *file,
                            const KilnCliArguments *arguments,
                            KilnUnsavedTexts *texts,
                            GError **error);

/* Returns an input for another program of the same file. */
KilnInput *kiln_input_for_item (const KilnInput *self, const KilnRosterItem *item);

/* Returns an input for the one program that --program and -k point to. */
KilnInput *kiln_input_choose_by_flags (const KilnInput *self,
                                       const KilnCliArguments *arguments,
                                       GError **error);

/* Returns an input for each program that --program names, or else for all of the file's. */
GPtrArray *
kiln_input_list_programs (const KilnInput *self, const KilnCliArguments *arguments, GError **error);

void kiln_input_free (KilnInput *self);

/* Returns whether its file has other programs too, or is a folder. */
gboolean kiln_input_is_one_of_many (const KilnInput *self);

/* Returns its name, or for a folder the path of the program's entry file by way of that name. */
char *kiln_input_dup_file (const KilnInput *self);

/* Returns text such as "blur.kiln (Release)", "kernels · blur.cl" or "host.py:12". */
char *kiln_input_dup_title (const KilnInput *self);

KilnCooked *kiln_input_cook (const KilnInput *self, GError **error);

/* Returns the file of @diagnostic, spelt to open from the working folder, or NULL if it has
 * none. */
const char *kiln_input_spell_file (const KilnDiagnostic *diagnostic);
const char *kiln_input_spell_path (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnInput, kiln_input_free)

G_END_DECLS
