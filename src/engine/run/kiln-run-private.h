#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* Creates a run that is fine so far, to be filled in before it is handed out. */
KilnRun *kiln_run_new (KilnDevice *device);

/* Returns the buffer at @index, or NULL. */
const KilnRunBuffer *kiln_run_get_buffer_at (const KilnRun *self, guint index);

/* Adds an error, placed at the kernel's name if there is one yet. */
void kiln_run_add_error (KilnRun *self, const char *message);

/* Adds an error at the name of @kernel, which may be NULL. */
void kiln_run_add_error_at (KilnRun *self,
                            KilnCooked *cooked,
                            const KilnSignature *kernel,
                            const char *message);

void kiln_run_ignore_progress (double fraction, gpointer user_data);

KilnRunStatus kiln_run_status_for_error (const GError *error);

/* Sets the status that @error stands for, and adds its message. */
void kiln_run_fail (KilnRun *self, const GError *error);

G_END_DECLS
