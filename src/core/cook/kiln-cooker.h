#pragma once

#include <gio/gio.h>

#include "core/cook/kiln-cooked.h"
#include "core/cook/kiln-gate.h"
#include "core/cook/kiln-sources.h"
#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnCooker inlines includes. It remembers the files that it has scanned, so keep one for
 * cooking again. */
#define KILN_TYPE_COOKER (kiln_cooker_get_type ())
G_DECLARE_FINAL_TYPE (KilnCooker, kiln_cooker, KILN, COOKER, GObject)

KilnCooker *kiln_cooker_new (void);

/* Returns a cooker whose cooks read only what @gate lets pass. The gate's data must outlive it. */
KilnCooker *kiln_cooker_new_gated (KilnGate gate);

/* Makes @contents stand for the file at the normalized @path, which need not exist: that serves
 * untitled tabs and standard input. NULL goes back to the disk. Never waits for a cook. */
void kiln_cooker_set_unsaved (KilnCooker *self, const char *path, GBytes *contents);

/* Cooks the program that is made of @sources. #line names are relative to @root; NULL is the folder
 * of the first file. It fails only if it is cancelled, cannot read one of @sources, or finds no
 * kernel in a host file. Faults of the source, such as a missing header, are in the result. */
KilnCooked *kiln_cooker_cook_sources (KilnCooker *self,
                                      const KilnSources *sources,
                                      const char *root,
                                      const KilnOptions *options,
                                      GCancellable *cancellable,
                                      GError **error);

/* Does the same in a thread, with a copy of @options. */
void kiln_cooker_cook_sources_async (KilnCooker *self,
                                     const KilnSources *sources,
                                     const char *root,
                                     const KilnOptions *options,
                                     GCancellable *cancellable,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);
KilnCooked *kiln_cooker_cook_finish (KilnCooker *self, GAsyncResult *result, GError **error);

/* Returns the KilnLiterals of the file at @path. There are none unless it is a host file that can
 * be read. It blocks. */
GPtrArray *kiln_cooker_list_literals (KilnCooker *self, const char *path);

/* Returns the paths of the files that a cook reads, and of the headers that it leaves out as
 * unreachable. It blocks. */
GStrv kiln_cooker_list_files (KilnCooker *self,
                              const KilnSources *sources,
                              const char *root,
                              const KilnOptions *options);

G_END_DECLS
