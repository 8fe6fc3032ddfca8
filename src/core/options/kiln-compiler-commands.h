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

/* A command that starts with the first of these words runs for each object of a linked program,
 * with that object's options. One that starts with the second runs only for a linked program. All
 * but the first kind get the options of the last object and of the link. */
#define KILN_COMMANDS_PER_OBJECT "@per-object@"
#define KILN_COMMANDS_IF_LINKED "@if-linked@"

/* This stands for the name of the object at hand. */
#define KILN_COMMANDS_OBJECT "@object@"

/* These start a word, whose rest is several words with spaces between them. After the first, they
 * are repeated for each object. After the second, they are what a linked program has in place of
 * KILN_COMMANDS_INPUT. */
#define KILN_COMMANDS_OBJECTS "@objects@"
#define KILN_COMMANDS_SOURCE "@source@"

/* Returns the GStrv of each program to start for a build with the spelt @options. It fails if those
 * have an open quote. */
GPtrArray *kiln_compiler_commands_fill (GVariant *commands, const char *options, GError **error);

G_END_DECLS
