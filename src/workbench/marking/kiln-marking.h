#pragma once

#include "workbench/marking/kiln-submission.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

typedef struct
{
  KilnProgram *program;      /* Submissions take the place of its entry file. */
  const char *const *places; /* These are files, and folders of them. */
  const char *base;          /* Submissions are named from this folder, unless it is NULL. */
  GPtrArray *devices;        /* Each set-up is run on each of these KilnDevices. */
  KilnDevice *checker;       /* @checker is NULL if there is no Oclgrind. */
  gboolean skips_check;

  /* For these, 0 asks for the default. */
  double timeout;
  guint jobs;
} KilnMarkingRequest;

/* A KilnMarking holds a class's submissions against a project, several at a time.
 *
 * :running (gboolean)
 * :fraction (double) is the share of the submissions that are marked
 * :description (char *) is that of kiln_marking_describe() */
#define KILN_TYPE_MARKING (kiln_marking_get_type ())
G_DECLARE_FINAL_TYPE (KilnMarking, kiln_marking, KILN, MARKING, GObject)

/* The request needs a device. The marking stays alive until it has ended. */
KilnMarking *kiln_marking_start (const KilnMarkingRequest *request, GError **error);

/* The submissions that are marked by now stay so. */
void kiln_marking_stop (KilnMarking *self);
gboolean kiln_marking_has_ended (KilnMarking *self);

/* Returns why nothing could be marked, or NULL. */
const GError *kiln_marking_get_error (KilnMarking *self);

/* These are empty until the submissions have been found. */
GListModel *kiln_marking_get_submissions (KilnMarking *self);
const char *const *kiln_marking_get_setups (KilnMarking *self);

/* Returns translated sentences on what was left out, and on what limits the trust in the marks. */
const char *const *kiln_marking_get_notices (KilnMarking *self);

guint kiln_marking_count_marked (KilnMarking *self);

/* Returns a translated sentence on how far it has got, or on how many have passed. */
char *kiln_marking_describe (KilnMarking *self);

/* Returns whether each submission has a verdict that does not wait for a missing device. */
gboolean kiln_marking_is_complete (KilnMarking *self);

G_END_DECLS
