#pragma once

#include "core/cook/kiln-macros.h"
#include "core/data/kiln-record.h"
#include "core/run/kiln-declarations.h"
#include "core/run/kiln-questions.h"

G_BEGIN_DECLS

/* Asks for the type, place and sizes of each field of @aggregate, which the program calls @type and
 * which has @size bytes. Returns the layout, or NULL if the answers so far make none. @macros are
 * those at the program's end, and may be NULL once the questions are answered. */
KilnRecord *kiln_layout_probe_ask (KilnQuestions *questions,
                                   KilnMacros *macros,
                                   const char *type,
                                   const KilnAggregate *aggregate,
                                   gsize size);

G_END_DECLS
