#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnFlagSet names the flags that a command takes. */
typedef guint64 KilnFlagSet;

#define KILN_FLAG_SET(bit) ((KilnFlagSet) 1 << (bit))

/* These are the flags for build options and profiles. */
#define KILN_FLAGS_PROGRAM KILN_FLAG_SET (0)

#define KILN_FLAGS_BUILD KILN_FLAG_SET (1)
#define KILN_FLAGS_TIMEOUT KILN_FLAG_SET (2)
#define KILN_FLAGS_FORMAT KILN_FLAG_SET (3)
#define KILN_FLAGS_VERBOSE KILN_FLAG_SET (4)
#define KILN_FLAGS_COOK KILN_FLAG_SET (5)
#define KILN_FLAGS_MARK KILN_FLAG_SET (6)
#define KILN_FLAGS_CLEAR KILN_FLAG_SET (7)
#define KILN_FLAGS_VERSION KILN_FLAG_SET (8)
#define KILN_FLAGS_SOURCE KILN_FLAG_SET (9)
#define KILN_FLAGS_OUTPUT KILN_FLAG_SET (10)
#define KILN_FLAGS_HOST KILN_FLAG_SET (11)
#define KILN_FLAGS_BUILD_ONLY KILN_FLAG_SET (12)
#define KILN_FLAGS_SARIF KILN_FLAG_SET (13) /* This takes the place of KILN_FLAGS_FORMAT. */
#define KILN_FLAGS_REDUCE KILN_FLAG_SET (14)
#define KILN_FLAGS_REPORT KILN_FLAG_SET (15)

/* With KILN_FLAGS_LAUNCH, these choose or spell out a set-up. */
#define KILN_FLAGS_SETUP KILN_FLAG_SET (16)

#define KILN_FLAGS_ALL_PROFILES KILN_FLAG_SET (17) /* This allows --profile all. */

/* This is -d alone, which KILN_FLAGS_BUILD includes. */
#define KILN_FLAGS_DEVICE KILN_FLAG_SET (18)

#define KILN_FLAGS_SEARCH KILN_FLAG_SET (19)
#define KILN_FLAGS_RENAME KILN_FLAG_SET (20)

/* These flags belong to the --step before them, if there is one. */
#define KILN_FLAGS_LAUNCH KILN_FLAG_SET (21)

#define KILN_FLAGS_JUNIT KILN_FLAG_SET (22) /* This takes the place of KILN_FLAGS_FORMAT. */
#define KILN_FLAGS_PROGRAM_NAMES KILN_FLAG_SET (23)
#define KILN_FLAGS_KERNEL KILN_FLAG_SET (24)
#define KILN_FLAGS_JOBS KILN_FLAG_SET (25)
#define KILN_FLAGS_TRACE KILN_FLAG_SET (26)
#define KILN_FLAGS_CAPTURE KILN_FLAG_SET (27)
#define KILN_FLAGS_LESSON KILN_FLAG_SET (28)
#define KILN_FLAGS_TESTING KILN_FLAG_SET (29)
#define KILN_FLAGS_LANGUAGE KILN_FLAG_SET (30)

/* These flags of a trace choose only its work-group. */
#define KILN_FLAGS_GROUP KILN_FLAG_SET (31)

#define KILN_FLAGS_TUNE KILN_FLAG_SET (32)
#define KILN_FLAGS_OFFLINE KILN_FLAG_SET (33)
#define KILN_FLAGS_ASSEMBLY KILN_FLAG_SET (34)

#define KILN_FLAGS_WINDOW                                                                          \
  (KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_HOST |                  \
   KILN_FLAGS_PROGRAM_NAMES)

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

/* A KilnCliTune holds the flags of "tune". */
typedef struct
{
  GPtrArray *tries;
  GPtrArray *conditions;
  guint seed;
  gboolean afresh;
  const char *csv;
  const char *t4;
  const char *profile;
  const char *setup;
} KilnCliTune;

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
  KilnCliTune tune;

  gboolean allow_outside;
  gboolean check;
  gboolean clear;
  gboolean dry_run;
  gboolean help;
  gboolean history;
  gboolean ignore_case;
  gboolean in_sandbox;
  gboolean no_cache;
  gboolean no_check;
  gboolean no_data;
  gboolean no_line;
  gboolean offline;
  gboolean rates;
  gboolean refuse_binaries;
  gboolean regex;
  gboolean sass;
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
