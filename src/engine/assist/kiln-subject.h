#pragma once

#include "core/options/kiln-options.h"
#include "engine/assist/kiln-answer.h"
#include "engine/devices/kiln-device.h"
#include "engine/processes/kiln-worker.h"

G_BEGIN_DECLS

/* A question may take this many seconds, unless the asker allows another time. */
#define KILN_QUESTION_TIMEOUT 30

/* A KilnSubject describes the program that a question is about. */
typedef struct
{
  const char *entry;
  const KilnOptions *options;
  KilnDevice *device;  /* @device may be NULL. */
  GHashTable *unsaved; /* @unsaved maps paths to GBytes, and may be NULL. */

  /* A program that is joined from several files lists them all here, in order.
   * Otherwise @sources may be NULL. */
  const char *const *sources;
} KilnSubject;

/* Returns a KILN_WIRE_QUESTION that is not floating. */
GVariant *kiln_request_new (KilnQuestion question, const KilnSubject *subject, KilnPlace location);

/* Puts @request to the process in *@worker, and blocks. It starts the program at @helper if there
 * is no process, and leaves NULL in *@worker if the process is lost. */
KilnAnswer *kiln_request_send (GVariant *request,
                               const char *helper,
                               KilnWorker **worker,
                               double timeout,
                               GCancellable *cancellable,
                               GError **error);

G_END_DECLS
