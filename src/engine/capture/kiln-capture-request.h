#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_DEFAULT_CAPTURE_BUDGET ((guint64) 1000 * 1000 * 1000)

/* A KilnCaptureRequest says what to start, and what to keep of it. */
typedef struct
{
  char *folder;         /* The project goes into this folder, which must be new or empty. */
  GStrv command;        /* Without a command, the record that lies in @folder is converted. */
  char *working_folder; /* NULL is Kiln's own. */
  GStrv variables;      /* Each "NAME=VALUE" is added to the environment. It may be NULL. */

  GStrv kernels;        /* Only these kernels' launches are kept, unless this is NULL. */
  guint64 first_launch; /* Launches count from 1, and 0 is no limit. */
  guint64 last_launch;
  gboolean no_data;
  gboolean refuses_binaries; /* The application's cached binaries fail to load. */
  guint64 budget;            /* Buffers and images may fill this many bytes. */

  /* The application gets no input, no terminal and a process group of its own, and what it prints
   * goes to the capturer's signal. Otherwise it shares Kiln's streams and terminal. */
  gboolean is_detached;

  gboolean spares_output; /* Its standard output goes to standard error, as Kiln needs its own. */
  gboolean is_outside;    /* The application runs outside the Flatpak's sandbox. */
} KilnCaptureRequest;

/* Creates a request with the default budget. */
KilnCaptureRequest *kiln_capture_request_new (void);
KilnCaptureRequest *kiln_capture_request_copy (const KilnCaptureRequest *self);
void kiln_capture_request_free (KilnCaptureRequest *self);

/* Takes the words of a command. Leading words such as "NAME=VALUE" become variables. */
gboolean kiln_capture_request_set_command (KilnCaptureRequest *self,
                                           const char *const *words,
                                           GError **error);

/* Does the same with a command line as a shell spells it. One that has pipes, variables or patterns
 * is given to sh. */
gboolean
kiln_capture_request_parse_command (KilnCaptureRequest *self, const char *text, GError **error);

/* Takes "A-B", "A-", "-B" or "A". */
gboolean
kiln_capture_request_parse_launches (KilnCaptureRequest *self, const char *text, GError **error);

/* Takes a size such as "500M" or "2 GB". A plain number counts megabytes. */
gboolean
kiln_capture_request_parse_budget (KilnCaptureRequest *self, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCaptureRequest, kiln_capture_request_free)

G_END_DECLS
