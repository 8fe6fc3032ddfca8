#pragma once

#include <stdio.h>

#include "core/cook/kiln-cooked.h"
#include "core/options/kiln-cli-arguments.h"

G_BEGIN_DECLS

/* Returns the form of @cooked that may be handed to other people, which @cooked owns. */
KilnCooked *kiln_outside_files_choose (KilnCooked *cooked, const KilnCliArguments *arguments);

/* Names the files from outside the project that a result holds, and those that it leaves out. */
void kiln_outside_files_print (FILE *stream, KilnCooked *cooked);
void
kiln_outside_paths_print (FILE *stream, const char *const *outside, const char *const *withheld);

G_END_DECLS
