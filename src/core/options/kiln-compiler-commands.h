#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An offline compiler is run by *commands*, which are an "aas" with the words of each program to
 * start. They read the source from this file in their working folder. */
#define KILN_COMMANDS_INPUT "input.cl"

/* These words stand for a build's options, as many words or as one. */
#define KILN_COMMANDS_OPTIONS "@options@"
#define KILN_COMMANDS_OPTION_STRING "@option-string@"

/* This word stands for the level of optimization that the options ask for. */
#define KILN_COMMANDS_LEVEL "@level@"

/* Returns the GStrv of each of the @commands for a build with the spelt @options. It fails with
 * G_IO_ERROR_NOT_SUPPORTED for a program of several objects, and otherwise for an open quote. */
GPtrArray *kiln_compiler_commands_fill (GVariant *commands, const char *options, GError **error);

G_END_DECLS
