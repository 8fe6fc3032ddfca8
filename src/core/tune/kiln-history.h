#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_TREND_NONE, /* There is no earlier stage. */
  KILN_TREND_NOISE,
  KILN_TREND_FASTER,
  KILN_TREND_SLOWER,
} KilnTrend;

/* A KilnHistoryRun is the time of one run, in seconds. */
typedef struct
{
  const char *source; /* This is a digest of what an edit changes. */
  guint n_launches;
  double median;
  double least;
} KilnHistoryRun;

/* A KilnHistoryStage stands for the runs between two edits. */
typedef struct
{
  gint64 date; /* This is that of the last run, in seconds since 1970. */
  guint n_runs;
  double seconds;

  /* These hold the stage against the one before it. */
  KilnTrend trend;
  double earlier_seconds;
} KilnHistoryStage;

/* Adds @run to the history in the ledger at @path, which keeps the newest runs. It blocks. Returns
 * the KilnHistoryStages, the newest first, or NULL if the ledger cannot be used. Times that differ
 * by less than the share @least_noise are never told apart. */
GArray *kiln_history_add (const char *path, const KilnHistoryRun *run, double least_noise);

/* Returns "faster", "slower" or "noise", untranslated, or NULL. */
const char *kiln_trend_to_string (KilnTrend trend);

G_END_DECLS
