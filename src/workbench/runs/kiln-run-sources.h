#pragma once

#include "engine/run/kiln-runner.h"
#include "workbench/projects/kiln-roster.h"

G_BEGIN_DECLS

/* A KilnRunSources holds all that a set-up has to build, cooked. It serves any set-up that names
 * the same programs and the same reference. It is reference counted and read-only. */
typedef struct
{
  /* This is the program of each step that names none of the @others. */
  KilnCooked *cooked;
  KilnOptions *options;

  GArray *others;        /* @others holds a KilnRunSource for each program that a step names. */
  KilnCooked *reference; /* @reference is NULL if the set-up has none. */

  /* @homes maps a kernel to one of the @others, for a step that leaves Kiln to find its program. */
  GHashTable *homes;
} KilnRunSources;

/* Holds a single program that is cooked already. */
KilnRunSources *kiln_run_sources_new (KilnCooked *cooked, const KilnOptions *options);

KilnRunSources *kiln_run_sources_ref (KilnRunSources *self);
void kiln_run_sources_unref (KilnRunSources *self);

/* Finds the programs of @setup in the project of @program, and cooks them and the reference in a
 * thread. It fails with a sentence for the user if a program is unknown or a file cannot be read. A
 * fault such as a missing header is in the result. */
void kiln_run_sources_cook_async (KilnProgram *program,
                                  KilnUnsavedTexts *texts,
                                  const KilnSetup *setup,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data);
KilnRunSources *kiln_run_sources_cook_finish (GAsyncResult *result, GError **error);

/* Does the same with the programs of @roster, whose cooked sources it shares. It blocks. */
KilnRunSources *kiln_run_sources_cook (KilnRoster *roster,
                                       KilnCooker *cooker,
                                       const char *root,
                                       const KilnSetup *setup,
                                       GCancellable *cancellable,
                                       GError **error);

/* Names the program in each step of @setup whose kernel was found outside the run's own. */
void kiln_run_sources_place_steps (const KilnRunSources *self, KilnSetup *setup);

/* Returns whether both would give a driver the same texts and options. */
gboolean kiln_run_sources_equal (const KilnRunSources *self, const KilnRunSources *other);

/* Returns the paths of the files that were read, and of the headers that were looked for in vain.
 */
GStrv kiln_run_sources_dup_files (const KilnRunSources *self);

/* Returns a target that borrows from @self. With a NULL @program it serves a whole run. With the
 * name that a step gives, its own program is that one, which serves for fetching signatures. */
KilnRunTarget kiln_run_sources_get_target (const KilnRunSources *self,
                                           const char *program,
                                           KilnDevice *device,
                                           double timeout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRunSources, kiln_run_sources_unref)

G_END_DECLS
