#pragma once

#include "core/export/kiln-host-program.h"

G_BEGIN_DECLS

/* This variable counts the rounds of a loop. */
#define KILN_SCRIPT_ROUND "round_index"

/* The main function has these parts. A line can be added to any of them at any time, so whatever a
 * launch needs is declared when it is first needed. */
typedef enum
{
  KILN_SECTION_TYPES,
  KILN_SECTION_PROGRAMS,
  KILN_SECTION_INPUTS,
  KILN_SECTION_MEMORIES,
  KILN_SECTION_REFERENCE,
  KILN_SECTION_LAUNCHES,
  KILN_SECTION_RESULTS,
  KILN_SECTION_CHECKS,
  KILN_SECTION_RELEASES,
  KILN_N_SECTIONS,
} KilnScriptSection;

/* A KilnScript is the text of a host program while it is being written. */
typedef struct
{
  const KilnScriptWriter *writer;
  KilnBundle *bundle;

  GString *sections[KILN_N_SECTIONS];
  guint depths[KILN_N_SECTIONS];
  KilnScriptSection section; /* New lines go here. */

  GHashTable *names;
  GHashTable *parts;  /* These parts of the template are in use. */
  GHashTable *fields; /* This maps each @FIELD@ of the template to its text. */
  GPtrArray *structs;
  GPtrArray *blocks; /* This memory is freed with the script. */
} KilnScript;

KilnScript *kiln_script_new (const KilnScriptWriter *writer, KilnBundle *bundle);
void kiln_script_free (KilnScript *self);

/* Frees @block with the script, and returns it. Every string that a function of a script or of its
 * arrays returns is kept in this way. */
gpointer kiln_script_keep (KilnScript *self, gpointer block);
const char *kiln_script_format (KilnScript *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Returns the letters and digits of a user's @name, which can do no harm in a comment. */
const char *kiln_script_plain (KilnScript *self, const char *name);

/* Returns an identifier that is as near to @wish as the language allows, and is not yet @taken. If
 * @taken is NULL, the identifier is for a variable. */
const char *kiln_script_name (KilnScript *self, GHashTable *taken, const char *wish);

/* Returns @text in double quotes, as plain ASCII, with the escapes that C and Python share. */
const char *kiln_script_quote (KilnScript *self, const char *text);

/* Returns text such as "n * 4", or "(n + 1) * 4". */
const char *kiln_script_multiply (KilnScript *self, const char *count, const char *factor);

/* Chooses the section for new lines, and returns @self. */
KilnScript *kiln_script_in (KilnScript *self, KilnScriptSection section);

/* Adds a line, which the language may wrap. */
void kiln_script_add (KilnScript *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds a comment, with an empty line before it unless it opens a section or a block. */
void kiln_script_comment (KilnScript *self, const char *text);
void kiln_script_indent (KilnScript *self, int levels);

/* Puts a part of the template into the program. Returns FALSE if it was there already. */
gboolean kiln_script_use (KilnScript *self, const char *part);
gboolean kiln_script_uses (const KilnScript *self, const char *part);
void kiln_script_set_field (KilnScript *self, const char *field, const char *text);

/* Returns the whole program. */
GBytes *kiln_script_finish (KilnScript *self);

/* Returns how far the string, the brackets or the single character at the start of @code reach. */
gsize kiln_script_measure_token (const char *code);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnScript, kiln_script_free)

G_END_DECLS
