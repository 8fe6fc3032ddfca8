#pragma once

#include "core/cook/kiln-macros.h"

G_BEGIN_DECLS

typedef enum
{
  /* For #if. A name from outside stays, marked as unknown. */
  KILN_EXPAND_CONDITION,
  /* For #include and #line. A name from outside is taken to be as the options leave it. */
  KILN_EXPAND_VALUE,
} KilnExpandMode;

/* The meaning that one expansion gave to a name. */
typedef struct
{
  const char *name;
  KilnMeaning meaning;
  gboolean certain;         /* see kiln_macros_look_up() */
  gboolean assumed;         /* it is taken from the options, and other options may differ */
  gboolean from_option;     /* the name itself came out of a -D value */
  const char *device_value; /* which of the values that devices give it, or NULL */
} KilnChoice;

/* What some tokens become under one condition. */
typedef struct
{
  KilnCondition when;
  const KilnToken *tokens; /* NULL if they cannot be worked out */
  GArray *choices;

  gboolean uses_line;
  gboolean asked_for_header; /* a __has_include was replaced by its answer */

  GPtrArray *memory;
} KilnExpansion;

/* The place at which tokens are expanded. */
typedef struct
{
  KilnMacros *macros;
  const char *file; /* for __FILE__ */
  guint line;       /* for __LINE__; 0 if it is not certain */
  guint64 *work;

  /* @header is spelt with its quotes or angle brackets. */
  gboolean (*has_header) (gpointer data, const char *header, gboolean next);
  gpointer data;
} KilnSite;

/* Every KilnExpansion that @tokens can have at @site. Past a limit, the last has no tokens and
 * stands for all the rest. */
GPtrArray *kiln_expand (const KilnSite *site, const KilnToken *tokens, KilnExpandMode mode);

G_END_DECLS
