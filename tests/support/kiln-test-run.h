#pragma once

#include <json-glib/json-glib.h>

#include "kiln-test-drivers.h"

G_BEGIN_DECLS

/* What a command line did. */
typedef struct
{
  char *out;
  char *err;
  JsonNode *json;
} KilnTestRun;

/* Has the shell run @script in @folder, which also gets the cache and the temporary files. The
 * built clkiln is on its PATH. */
GSubprocess *kiln_test_spawn (KilnTestFolder *folder, const char *script);

/* The same to its end, asserting the exit status. */
KilnTestRun *kiln_test_run (KilnTestFolder *folder, int expected_status, const char *script);
void kiln_test_run_free (KilnTestRun *self);

/* Asserts the exit status, and that @text is on standard output or standard error. */
void kiln_test_expect (KilnTestFolder *folder, int status, const char *script, const char *text);

/* Asserts what the JSONPath @path finds in standard output, given as compact JSON. */
void kiln_test_expect_json (KilnTestRun *self, const char *path, const char *expected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestRun, kiln_test_run_free)

G_END_DECLS
