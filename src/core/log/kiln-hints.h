#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* A KilnHint is a sentence on the cause or on what to try. */
typedef struct
{
  const char *id;
  char *text;

  /* @feature is NULL unless the cause may be something that the device lacks. With the two
   * sentences, a caller that knows the device can word @text anew. */
  char *feature; /* @feature is a name such as "cl_khr_fp64", "__opencl_c_pipes" or "CL3.0". */
  char *need;
  const char *fallback;
} KilnHint;

/* Returns an empty array that owns its KilnHints. */
GPtrArray *kiln_hint_array_new (void);

/* These do nothing if the same hint is there already. */
void kiln_hint_array_add (GPtrArray *hints, const char *id, const char *text);
void kiln_hint_array_add_need (GPtrArray *hints,
                               const char *id,
                               const char *feature,
                               const char *need,
                               const char *fallback);

gboolean kiln_hint_array_has (GPtrArray *hints, const char *id);

/* Adds a hint for each known kind of failure that shows in the errors among @diagnostics, in @rest,
 * which is what else the driver said, or in the @options. The last two may be NULL. */
void
kiln_hints_find (GPtrArray *hints, GPtrArray *diagnostics, const char *rest, const char *options);

/* Adds the hints that only the whole source can show. Call it first, because it says some things
 * better. */
void kiln_hints_find_in_source (GPtrArray *hints, GPtrArray *diagnostics, KilnCooked *cooked);

/* Adds a hint on who is at fault if @log has errors of an assembler, which has no lines of the
 * source to give. @cooked is NULL if the source is unknown. Call it last: it adds nothing to a
 * known cause. */
void kiln_hints_find_in_assembly (GPtrArray *hints, const char *log, KilnCooked *cooked);

/* Adds a hint if a -D option seems to break the driver's own header. kiln_hints_find() does this by
 * itself. */
void kiln_hints_find_define_clash (GPtrArray *hints, GPtrArray *diagnostics, const char *options);

/* Returns the first error among @diagnostics if it lies in a header of the driver's own, or
 * NULL. */
const KilnDiagnostic *kiln_hints_find_header_error (GPtrArray *diagnostics);

/* Returns the source's name for the symbol that a link error misses, or NULL if @message is no such
 * error. */
char *kiln_hints_dup_missing_symbol (const char *message);

G_END_DECLS
