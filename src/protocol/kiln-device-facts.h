#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_FACT_TEXT,
  KILN_FACT_WORDS, /* The value is a list, written as text. */
  KILN_FACT_NAMES, /* The value is an array of cl_name_version. */
  KILN_FACT_SIZES, /* The value is an array of size_t. */

  /* The rest are numbers. */
  KILN_FACT_COUNT,
  KILN_FACT_BOOLEAN,
  KILN_FACT_BYTES,
  KILN_FACT_BITS,
  KILN_FACT_MEGAHERTZ,
  KILN_FACT_NANOSECONDS,
  KILN_FACT_ID,
  KILN_FACT_DEVICE_TYPE,
  KILN_FACT_FLOAT_FLAGS,
  KILN_FACT_CACHE_TYPE,
  KILN_FACT_LOCAL_TYPE,
  KILN_FACT_QUEUE_FLAGS,
  KILN_FACT_SVM_FLAGS,
  KILN_FACT_ATOMIC_FLAGS,
} KilnFactKind;

/* A KilnFact is something that clGetDeviceInfo() can tell. The worker asks for each fact, and sends
 * the answers under their keys. Pass @section and @title through gettext(). */
typedef struct
{
  const char *key; /* @key is a name such as "CL_DEVICE_NAME". */
  guint query;
  KilnFactKind kind;
  const char *section;
  const char *title;

  /* Some drivers abort on a query that they do not know, so a query is made only if the device has
   * these. */
  const char *since; /* @since is an OpenCL version. */
  const char *extension;
} KilnFact;

const KilnFact *kiln_fact_list (gsize *n_facts);

G_END_DECLS
