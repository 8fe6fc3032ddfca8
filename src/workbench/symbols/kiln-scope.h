#pragma once

#include "engine/assist/kiln-clang-pool.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_SCOPE_SOURCE,    /* A program reads the file. */
  KILN_SCOPE_PROJECT,   /* This is the project file, or a lone file's set-ups. */
  KILN_SCOPE_NEIGHBOUR, /* This is a source in the project's folder that no program reads. */
} KilnScopeRole;

typedef struct
{
  char *path;
  char *name; /* @name is the path from the project's folder, for display. */
  char *text; /* @text is UTF-8 with LF line ends. */
  KilnScopeRole role;
  guint index;         /* @index is the file's position in the scope. */
  gboolean is_unsaved; /* The text is not that of the disk. */
  gboolean is_outside; /* The file lies outside the project's folder. */
} KilnScopeFile;

/* A KilnScopeProgram is a program under one profile. */
typedef struct
{
  char *name;
  GStrv sources;
  KilnOptions *options;
  char *reference_of; /* This names the set-up whose reference it is, or is NULL. */
  GStrv paths;        /* These are all the files that it may read, as it spells them. */
  GPtrArray *files;   /* These are the KilnScopeFiles of those that can be read. */
} KilnScopeProgram;

/* A KilnScope is all that a search or a rename looks at: every program of a project under every
 * profile, as the texts were at one moment. It is reference counted. The main thread makes it, one
 * thread loads it, and it is read-only from then on. */
typedef struct
{
  char *root;
  KilnDevice *device;  /* @device may be NULL. */
  GPtrArray *programs; /* @programs holds KilnScopeProgram items. */
  GHashTable *unsaved; /* @unsaved maps paths to GBytes, or to NULL if the disk has the same. */
  char *project_path;  /* @project_path is NULL if there are no set-ups or stored options. */
  gboolean is_lone;    /* The set-ups are those of a lone file, and @project_path is made up. */
  gboolean has_default_program; /* A set-up that names no program means the first. */

  GPtrArray *files; /* @files holds KilnScopeFile items, once the scope is loaded. */
  GHashTable *files_by_path;

  KilnAskingProgress progress; /* Only this changes later, while clang reads the programs. */
} KilnScope;

/* Makes the scope of the project that @program belongs to. It does not touch the disk. */
KilnScope *kiln_scope_new (KilnProgram *program, KilnUnsavedTexts *texts, KilnDevice *device);
KilnScope *kiln_scope_ref (KilnScope *self);
void kiln_scope_unref (KilnScope *self);

/* Reads the files, and blocks. It fails if a program's own source cannot be read. */
gboolean kiln_scope_load (KilnScope *self, GCancellable *cancellable, GError **error);

/* Adds the neighbours to a loaded scope, and blocks. */
void kiln_scope_load_neighbours (KilnScope *self, GCancellable *cancellable);

/* Returns a translated phrase on how far clang has come, or NULL if it has little to read. */
char *kiln_scope_describe_progress (KilnScope *self);

/* Returns NULL if the file is no part of the scope. */
const KilnScopeFile *kiln_scope_find_file (const KilnScope *self, const char *path);

gboolean kiln_scope_program_has_file (const KilnScopeProgram *self, const KilnScopeFile *file);
void kiln_scope_file_free (KilnScopeFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnScope, kiln_scope_unref)

G_END_DECLS
