#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* Creates a run that is fine so far, to be filled in before it is handed out. */
KilnRun *kiln_run_new (KilnDevice *device);

/* Returns the buffer of the parameter at @index, or NULL. */
const KilnRunBuffer *kiln_run_get_buffer_at (const KilnRun *self, guint index);

/* Adds an error, placed at the kernel's name if there is one yet. */
void kiln_run_add_error (KilnRun *self, const char *message);

/* Sets the status that @error stands for, and adds its message. */
void kiln_run_fail (KilnRun *self, const GError *error);

G_END_DECLS
