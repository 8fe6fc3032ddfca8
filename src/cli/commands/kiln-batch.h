#pragma once

#include "cli/base/kiln-input.h"
#include "cli/commands/kiln-command.h"
#include "engine/kiln-engine.h"
#include "workbench/devices/kiln-device-choice.h"

G_BEGIN_DECLS

/* A KilnBatch holds what the commands that build have in common: from their FILEs to the devices
 * for each. */
typedef struct
{
  const KilnCliArguments *arguments;
  KilnEngine *engine;
  KilnUnsavedTexts *texts;
  double timeout;
  KilnBuildFlags flags;

  gboolean is_discovering;
  GAsyncResult *discovery; /* @discovery is NULL until it has ended. */
  GPtrArray *early_devices;

  /* These fields are for the progress line. */
  guint n_inputs;
  guint input_number; /* This is the number of the input at hand, from 1. */
  gint64 start;       /* @start is in monotonic time. */

  GHashTable *complaints;
  KilnExit status; /* @status is the worst so far. */
} KilnBatch;

KilnBatch *kiln_batch_new (const KilnCliArguments *arguments);

/* Waits for the workers to end. */
void kiln_batch_free (KilnBatch *self);

void kiln_batch_worsen (KilnBatch *self, KilnExit status);

/* Each @message is printed once, however many programs there are. */
void kiln_batch_complain (KilnBatch *self, KilnExit status, const char *message);

/* Complains of @error, with the status for it. */
void kiln_batch_fail (KilnBatch *self, const GError *error);

/* This KilnLingerFunc prints the hint, with what the user can do. */
void kiln_batch_tell_lingering (const char *hint, gpointer unused);

/* Returns the KilnInputs of one @file, and prints nothing. It fails unless all are trusted. */
GPtrArray *kiln_batch_load_file (KilnBatch *self, const char *file, GError **error);

/* Returns the KilnInputs that can be read and trusted, and complains of the others. A command that
 * takes -k gets one program of each file, and one that takes only --program gets all that it names.
 */
GPtrArray *kiln_batch_load_inputs (KilnBatch *self);

/* Starts the drivers that it takes to choose devices for @inputs. */
void kiln_batch_discover (KilnBatch *self, GPtrArray *inputs);
KilnDeviceChoice *kiln_batch_choose_devices (KilnBatch *self, const KilnInput *input);

/* Chooses the same, but only the devices that run kernels, and tells of the others. */
KilnDeviceChoice *kiln_batch_choose_runners (KilnBatch *self, const KilnInput *input);

/* These are for a command that a slow host must not hold up. It starts the discovery without
 * waiting for it, and takes the devices that are ready until there is no more choice.
 * kiln_batch_choose_devices() then waits, and gives the rest. */
void kiln_batch_start_discovery (KilnBatch *self, GPtrArray *inputs);
KilnDeviceChoice *kiln_batch_choose_early_devices (KilnBatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnBatch, kiln_batch_free)

G_END_DECLS
