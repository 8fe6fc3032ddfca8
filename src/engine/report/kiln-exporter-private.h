#pragma once

#include "engine/report/kiln-exporter.h"

G_BEGIN_DECLS

/* A KilnExport makes a host program, by itself or as a part of a report. */
typedef struct
{
  KilnEngine *engine;
  KilnSharedRun *run;
  KilnSharedRun *redacted; /* The files hold the sources and options of this form of @run. */
  KilnDevice *device;
  const KilnScriptLanguage *language;

  /* These may be NULL. The results of the @opponent are expected where nothing else is. */
  const KilnRun *opponent;
  const char *const *environment;
  const char *library;

  /* kiln_export_make() fills in the rest. */
  KilnBundle *bundle;
  GArray *sources; /* There is a KilnHostSource for each source, and then one for the reference. */
  GPtrArray *borrowed; /* These KilnRunBuffers of the @opponent have become expectations. */
} KilnExport;

/* It blocks. */
gboolean kiln_export_make (KilnExport *self, GCancellable *cancellable, GError **error);
void kiln_export_clear (KilnExport *self);

/* Sets the error that kiln_export_prepare_async() has for a @run which did not start. Returns
 * FALSE. */
gboolean kiln_export_refuse (const KilnRun *run, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnExport, kiln_export_clear)

G_END_DECLS
