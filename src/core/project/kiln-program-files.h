#pragma once

#include "core/cook/kiln-cooker.h"
#include "core/project/kiln-project.h"

G_BEGIN_DECLS

/* A KilnFileRole says what a file is to a program. The later a role, the harder the file is to make
 * again. */
typedef enum
{
  KILN_FILE_ROLE_NONE,
  KILN_FILE_ROLE_DATA, /* A set-up reads or expects the file. */
  KILN_FILE_ROLE_PROJECT,
  KILN_FILE_ROLE_SOURCE,
} KilnFileRole;

/* A KilnProgramFiles lists the files that a program is made of, which no output may replace by
 * accident. Filling it copies what it needs and touches no source, so a thread can then do the
 * search. */
typedef struct _KilnProgramFiles KilnProgramFiles;

/* @entry is a normalized path, and the rest is as for kiln_cooker_cook_sources(). */
KilnProgramFiles *kiln_program_files_new (KilnCooker *cooker,
                                          const char *entry,
                                          const char *root,
                                          const KilnOptions *options);
void kiln_program_files_free (KilnProgramFiles *self);

/* Adds the sources of all of @project's programs and references, with their headers under each
 * profile, and the data files of each set-up and step. */
void kiln_program_files_add_project (KilnProgramFiles *self, KilnProject *project);
void kiln_program_files_add (KilnProgramFiles *self, const char *path, KilnFileRole role);

/* Returns the role of the existing file at @path, by whichever name or link the program reaches
 * it. It blocks. */
KilnFileRole kiln_program_files_find_role (KilnProgramFiles *self, const char *path);

/* Fails with G_IO_ERROR_EXISTS if @role, which is that of @path, comes after @replaceable. */
gboolean kiln_file_role_check (KilnFileRole role,
                               KilnFileRole replaceable,
                               const char *path,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnProgramFiles, kiln_program_files_free)

G_END_DECLS
