#pragma once

#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* A KilnSighting is where a check has found something. */
typedef struct
{
  KilnMoment launch; /* The launch is that of this step, when so many rounds have ended. */
  guint64 item[3];
  guint cooked_line;
  gboolean has_address;
  guint64 address;
} KilnSighting;

G_END_DECLS
