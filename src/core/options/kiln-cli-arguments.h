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
  KILN_FLAGS_MARK = 1 << 6,
  KILN_FLAGS_CLEAR = 1 << 7,
  KILN_FLAGS_VERSION = 1 << 8,
  KILN_FLAGS_SOURCE = 1 << 9,
  KILN_FLAGS_OUTPUT = 1 << 10,
  KILN_FLAGS_HOST = 1 << 11,
  KILN_FLAGS_BUILD_ONLY = 1 << 12,
  KILN_FLAGS_SARIF = 1 << 13, /* This takes the place of KILN_FLAGS_FORMAT. */
  KILN_FLAGS_REDUCE = 1 << 14,
  KILN_FLAGS_REPORT = 1 << 15,
  KILN_FLAGS_SETUP = 1 << 16, /* With KILN_FLAGS_LAUNCH, these choose or spell out a set-up. */
  KILN_FLAGS_ALL_PROFILES = 1 << 17, /* This allows --profile all. */
  KILN_FLAGS_DEVICE = 1 << 18,       /* This is -d alone, which KILN_FLAGS_BUILD includes. */
  KILN_FLAGS_SEARCH = 1 << 19,
  KILN_FLAGS_RENAME = 1 << 20,
  KILN_FLAGS_LAUNCH = 1 << 21, /* These flags belong to the --step before them, if there is one. */
  KILN_FLAGS_JUNIT = 1 << 22,  /* This takes the place of KILN_FLAGS_FORMAT. */
  KILN_FLAGS_PROGRAM_NAMES = 1 << 23,
  KILN_FLAGS_KERNEL = 1 << 24,
  KILN_FLAGS_JOBS = 1 << 25,
  KILN_FLAGS_TRACE = 1 << 26,
  KILN_FLAGS_CAPTURE = 1 << 27,
  KILN_FLAGS_LESSON = 1 << 28,
  KILN_FLAGS_TESTING = 1 << 29,
  KILN_FLAGS_LANGUAGE = 1 << 30,
  KILN_FLAGS_GROUP = G_MININT, /* These flags of a trace choose only its work-group. */

  KILN_FLAGS_RUN = KILN_FLAGS_SETUP | KILN_FLAGS_TESTING,
  KILN_FLAGS_WINDOW = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_HOST |
                      KILN_FLAGS_PROGRAM_NAMES,
} KilnFlagSet;

typedef enum
{
  KILN_FORMAT_TEXT,
  KILN_FORMAT_JSON,
  KILN_FORMAT_SARIF,
  KILN_FORMAT_JUNIT,
  KILN_FORMAT_CSV,
} KilnFormat;

/* A KilnCliLaunch holds the flags of a whole run, or of one of its steps. */
typedef struct
{
  const char *kernel; /* @kernel is the value of --step. */
  const char *program;
  const char *global;
  const char *local;
  const char *offset;
  GPtrArray *args;
} KilnCliLaunch;

/* A KilnCliTrace holds the flags of "trace". */
typedef struct
{
  const char *item;
  guint step;
  const char *round;
  const char *writer;
  guint finding;
  GPtrArray *breakpoints;
  GPtrArray *expressions;
  GPtrArray *across;
  gboolean barriers;
  gboolean earlier_groups;
  guint limit;
  guint max_steps;
} KilnCliTrace;

/* A KilnCliArguments is a parsed command line. GOption cannot read a compiler's spelling, such as
 * -DX or -cl-std=CL1.2. The strings are borrowed from @words, and each array ends in NULL. */
typedef struct
{
  KilnFlagSet allowed;
  char **words;
  GPtrArray *operands;
  GHashTable *values; /* @values maps each field that holds one value to its text. */

  KilnOptions *options;
  GPtrArray *profiles;
  GPtrArray *programs;
  const char *kernel;
  GPtrArray *devices;
  GPtrArray *hosts;
  double timeout; /* @timeout is 0 if none is given, like the other numbers. */
  guint repeat;
  guint jobs;
  KilnFormat format;
  const char *output;
  const char *language;
  const char *binary;
  const char *source;
  const char *in;

  const char *match;
  const char *witness;
  const char *rival;
  double max_time;

  GPtrArray *also;

  const char *launches;
  const char *budget;

  gboolean has_launch; /* A flag speaks of a set-up, and does more than name a program. */
  GPtrArray *kernels;
  GPtrArray *setups;
  KilnCliLaunch launch;
  GPtrArray *steps; /* @steps holds KilnCliLaunches. */
  GPtrArray *buffers;
  const char *rounds;
  const char *loop;
  const char *swap;
  const char *reference;
  const char *time_limit;
  GPtrArray *tolerances;
  GPtrArray *saves;
  GPtrArray *expectations;
  KilnCliTrace trace;

  gboolean allow_outside;
  gboolean check;
  gboolean clear;
  gboolean dry_run;
  gboolean help;
  gboolean ignore_case;
  gboolean in_sandbox;
  gboolean no_cache;
  gboolean no_check;
  gboolean no_data;
  gboolean no_line;
  gboolean rates;
  gboolean refuse_binaries;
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
