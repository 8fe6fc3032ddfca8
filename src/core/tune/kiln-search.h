#pragma once

#include "core/tune/kiln-macro-space.h"

G_BEGIN_DECLS

/* A KilnSearch hands out each wanted point of a space once. It starts with points all over the
 * space, in an order that its seed decides. Once it has heard of some times, it mostly takes the
 * neighbours of the fastest, which differ from those in one value. */
typedef struct _KilnSearch KilnSearch;

typedef enum
{
  KILN_SEARCH_FOUND,
  KILN_SEARCH_GOES_ON, /* The condition has turned down many points in a row, so ask again. */
  KILN_SEARCH_ENDED,   /* There are no more points, or there is an error. */
} KilnSearchStep;

KilnSearch *kiln_search_new (KilnMacroSpace *space, guint32 seed);
void kiln_search_free (KilnSearch *self);

KilnSearchStep kiln_search_next (KilnSearch *self, guint64 *point, GError **error);

/* Says that @point has been tried, and took so many @seconds, which are 0 if it has failed. */
void kiln_search_hear (KilnSearch *self, guint64 point, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSearch, kiln_search_free)

G_END_DECLS
