#pragma once

#include <stdio.h>

#include "cli/base/kiln-input.h"
#include "cli/output/kiln-json.h"

G_BEGIN_DECLS

/* These tell how a captured program's build went in the application, which may well differ from how
 * it goes here. Both do nothing for a program that was not captured. */

/* Prints only for a build that failed or never ended. */
void kiln_recorded_build_print (FILE *stream, const KilnInput *input);

/* Adds the member "recorded" to the open object. */
void kiln_recorded_build_add_to_json (const KilnInput *input, JsonBuilder *json);

G_END_DECLS
