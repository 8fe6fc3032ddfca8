#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnJunit gathers test cases, and prints them as JUnit XML. Any text may hold any bytes. */
typedef struct _KilnJunit KilnJunit;

typedef enum
{
  KILN_JUNIT_PASSED,
  KILN_JUNIT_FAILURE, /* The test was carried out, and found a fault. */
  KILN_JUNIT_ERROR,   /* The test could not be carried out. */
} KilnJunitResult;

typedef struct
{
  const char *suite; /* Cases of one @suite must follow each other. */
  const char *name;
  double seconds;
  KilnJunitResult result;

  /* These fields count unless the case has passed. */
  const char *type;
  const char *message;

  const char *text; /* @text is all that there is to tell of the case. */
} KilnJunitCase;

KilnJunit *kiln_junit_new (void);
void kiln_junit_free (KilnJunit *self);

void kiln_junit_add (KilnJunit *self, const KilnJunitCase *test);
void kiln_junit_print (KilnJunit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnJunit, kiln_junit_free)

G_END_DECLS
