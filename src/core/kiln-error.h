#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_ERROR (kiln_error_quark ())

typedef enum
{
  KILN_ERROR_NOT_TEXT,
  KILN_ERROR_ENCODING,
  KILN_ERROR_LIMIT,
  KILN_ERROR_OPTION,
  KILN_ERROR_PROJECT,
  KILN_ERROR_NEWER_VERSION,
  KILN_ERROR_NO_DEVICE,
} KilnError;

GQuark kiln_error_quark (void);

G_END_DECLS
