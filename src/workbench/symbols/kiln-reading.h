#pragma once

#include "engine/assist/kiln-clang-pool.h"
#include "workbench/symbols/kiln-scope.h"

G_BEGIN_DECLS

/* A KilnReading holds what clang says of one name in some of a scope's programs. */
typedef struct
{
  KilnScope *scope;
  char *name;
  char *old_name;     /* @old_name is NULL unless the reading is of the result of a rename. */
  GPtrArray *texts;   /* For each file of the scope, this has another text for it, or NULL. */
  GPtrArray *words;   /* For each file, this has the KilnWords of a source, or NULL. */
  GPtrArray *answers; /* For each program, this has a KilnAnswer, or NULL if it was not asked. */
} KilnReading;

/* Reads a loaded @scope as it is. */
KilnReading *kiln_reading_new (KilnScope *scope, const char *name);

/* Reads @scope as it would be after a rename, which has respelt the -D options too if @old_name is
 * not NULL. It takes @texts. */
KilnReading *kiln_reading_new_renamed (KilnScope *scope,
                                       const char *name,
                                       const char *old_name,
                                       GPtrArray *texts);
void kiln_reading_free (KilnReading *self);

const char *kiln_reading_get_text (const KilnReading *self, const KilnScopeFile *file);

/* Asks about each program that reads one of @files and has the name, unless it has been asked
 * about. NULL stands for all files. It blocks, and sets @n_asked to their number. */
gboolean kiln_reading_ask (KilnReading *self,
                           KilnClangPool *pool,
                           GHashTable *files,
                           guint *n_asked,
                           GCancellable *cancellable,
                           GError **error);

/* Says whether the options of @program define the macro @name. */
gboolean kiln_scope_program_defines (const KilnScopeProgram *program, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReading, kiln_reading_free)

G_END_DECLS
