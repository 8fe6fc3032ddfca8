#pragma once

#include "core/cook/kiln-macros.h"

G_BEGIN_DECLS

typedef enum
{
  /* This mode is for #if. A name that the options or the device may define stays, marked as
   * unknown. */
  KILN_EXPAND_CONDITION,
  /* This mode is for #include and #line. A name that the source does not define is taken to be as
   * the options leave it. */
  KILN_EXPAND_VALUE,
} KilnExpandMode;

/* A KilnChoice is the meaning that one expansion gave to a name. */
typedef struct
{
  const char *name;
  KilnMeaning meaning;
  gboolean certain;         /* kiln_macros_look_up() says what @certain means. */
  gboolean assumed;         /* The meaning comes from the options, and other options may differ. */
  gboolean from_option;     /* The name itself came out of a -D value. */
  const char *device_value; /* @device_value is the value that a device gives the name, or NULL. */
} KilnChoice;

/* A KilnExpansion is what some tokens become under one condition. */
typedef struct
{
  KilnCondition when;
  const KilnToken *tokens; /* @tokens is NULL if they cannot be worked out. */
  GArray *choices;

  gboolean uses_line;
  gboolean asked_for_header; /* A __has_include was replaced by its answer. */

  GPtrArray *memory;
} KilnExpansion;

/* A KilnSite is the place at which tokens are expanded. */
typedef struct
{
  KilnMacros *macros;
  const char *file; /* @file is the value of __FILE__. */
  guint line;       /* @line is the value of __LINE__, or 0 if that is not certain. */
  guint64 *work;

  /* @header is spelt with its quotes or angle brackets. */
  gboolean (*has_header) (gpointer data, const char *header, gboolean next);
  gpointer data;
} KilnSite;

/* Returns every KilnExpansion that @tokens can have at @site. If there are too many, the last one
 * has no tokens and stands for all the rest. */
GPtrArray *kiln_expand (const KilnSite *site, const KilnToken *tokens, KilnExpandMode mode);

G_END_DECLS
