#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnFlagSet names the flags that a command takes. */
typedef enum
{
  KILN_FLAGS_PROGRAM = 1 << 0, /* These are the flags for build options and profiles. */
  KILN_FLAGS_BUILD = 1 << 1,
  KILN_FLAGS_TIMEOUT = 1 << 2,
  KILN_FLAGS_FORMAT = 1 << 3,
  KILN_FLAGS_VERBOSE = 1 << 4,
  KILN_FLAGS_EXPORT = 1 << 5,
  KILN_FLAGS_BINARY = 1 << 6,
  KILN_FLAGS_CLEAR = 1 << 7,
  KILN_FLAGS_VERSION = 1 << 8,
  KILN_FLAGS_SOURCE = 1 << 9,
  KILN_FLAGS_OUTPUT = 1 << 10,
  KILN_FLAGS_HOST = 1 << 11,
  KILN_FLAGS_REPEAT = 1 << 12,
  KILN_FLAGS_SARIF = 1 << 13, /* This takes the place of KILN_FLAGS_FORMAT. */
  KILN_FLAGS_REDUCE = 1 << 14,
  KILN_FLAGS_REPORT = 1 << 15,
  KILN_FLAGS_RUN = 1 << 16,
  KILN_FLAGS_ALL_PROFILES = 1 << 17, /* This allows --profile all. */
  KILN_FLAGS_DEVICE = 1 << 18,       /* This is -d alone, which KILN_FLAGS_BUILD includes. */
  KILN_FLAGS_SEARCH = 1 << 19,
  KILN_FLAGS_RENAME = 1 << 20,

  KILN_FLAGS_WINDOW = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_HOST,
} KilnFlagSet;

typedef enum
{
  KILN_FORMAT_TEXT,
  KILN_FORMAT_JSON,
  KILN_FORMAT_SARIF,
} KilnFormat;

/* A KilnCliArguments is a parsed command line. GOption cannot read a compiler's spelling, such as
 * -DX or -cl-std=CL1.2. The strings are borrowed from @words, and each array ends in NULL. */
typedef struct
{
  KilnFlagSet allowed;
  char **words;
  GPtrArray *operands;
  GHashTable *values; /* @values has what each flag that takes one value was given. */

  KilnOptions *options;
  GPtrArray *profiles;
  GPtrArray *devices;
  GPtrArray *hosts;
  double timeout; /* @timeout is 0 if none is given, like the other numbers. */
  guint repeat;
  KilnFormat format;
  const char *output;
  const char *binary;
  const char *source;

  const char *match;
  const char *witness;
  double max_time;

  GPtrArray *also;

  GPtrArray *kernels;
  GPtrArray *setups;
  const char *global;
  const char *local;
  const char *tolerance;
  GPtrArray *args;
  GPtrArray *saves;
  GPtrArray *expectations;

  gboolean allow_outside;
  gboolean check;
  gboolean clear;
  gboolean dry_run;
  gboolean help;
  gboolean ignore_case;
  gboolean no_cache;
  gboolean no_line;
  gboolean regex;
  gboolean trust;
  gboolean undo;
  gboolean verbose;
  gboolean version;
  gboolean word;
} KilnCliArguments;

KilnCliArguments *kiln_cli_arguments_parse (char **words, KilnFlagSet allowed, GError **error);
void kiln_cli_arguments_free (KilnCliArguments *self);

/* Returns a line of help for each of the @allowed flags. */
char *kiln_cli_arguments_describe (KilnFlagSet allowed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCliArguments, kiln_cli_arguments_free)

G_END_DECLS
