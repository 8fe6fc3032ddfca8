#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/source/kiln-diagnostic.h"

G_BEGIN_DECLS

/* Lists the diagnostics of a build log, in its order, with places as the log spells them. */
GPtrArray *kiln_log_parse (const char *log);

/* Lists the diagnostics of the log of @cooked, placed in the user's files. A place inside the
 * driver's own headers or options becomes unknown, and is told in the message. */
GPtrArray *kiln_log_map (const char *log, KilnCooked *cooked);

/* Linkers give no line, so their errors go to where @cooked uses the symbol. kiln_log_map() does
 * this by itself. */
void kiln_log_place_link_errors (GPtrArray *diagnostics, KilnCooked *cooked);

G_END_DECLS
