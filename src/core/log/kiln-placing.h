#pragma once

#include "core/log/kiln-log-entry.h"

G_BEGIN_DECLS

/* Looks in a program, which is the KilnCodeTexts @texts, for the line of each KilnLogEntry among
 * @entries. The log's numbers may be those of any text that a host program made of the files.
 *
 * The diagnostic of the same index gets that line if there is proof, and else the candidates. One
 * that has a place in a dump gets the line as its original. Returns whether the log has an error or
 * a warning about a line that the program lacks.
 *
 * Unless @texts @is_whole, a file that is missing may have any line too. */
gboolean kiln_place_in_program (GArray *entries,
                                GPtrArray *diagnostics,
                                GPtrArray *texts,
                                gboolean is_whole);

G_END_DECLS
