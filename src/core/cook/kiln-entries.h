#pragma once

#include "core/cook/kiln-finder.h"
#include "core/cook/kiln-sources.h"

G_BEGIN_DECLS

/* KilnEntries hold the texts that a driver would be given for a program. */
typedef struct
{
  GPtrArray *files; /* These are the finder's KilnFiles for the program's sources. */

  /* These KilnFiles are inlined one after another. A part has the code of one file, or that of
   * several if a line, a comment or a conditional runs on from one into the next. */
  GArray *parts;

  GPtrArray *literals;    /* These are the KilnLiterals of the last host file, if there is one. */
  GPtrArray *own_sources; /* These were made for the parts. */
} KilnEntries;

/* Fails if a file cannot be read, or is a host program without kernels. */
KilnEntries *kiln_entries_new (KilnFinder *finder, const KilnSources *sources, GError **error);
void kiln_entries_free (KilnEntries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnEntries, kiln_entries_free)

G_END_DECLS
