#pragma once

#include "kiln-test-drivers.h"
#include "kiln-test-rig.h"
#include "ui/app/kiln-workspace.h"
#include "ui/documents/kiln-opener.h"

G_BEGIN_DECLS

/* The models of a window on the machine's real drivers, and a folder with a small program:
 * main.cl includes lib/outer.h, which includes lib/inner.h. */
typedef struct
{
  KilnTestFolder *folder;
  KilnWorkspace *workspace;
  KilnOpener *opener;
  KilnScheduler *scheduler;
  KilnProblemList *problems;
  KilnDeviceSelection *devices;

  /* GTK 4.8 can keep a widget for good that is hidden with the focus in it, and so its models. */
  gboolean may_outlive;
} KilnTestBench;

/* Runs the main loop until @condition holds. Its time limit only names a wait that is in vain. */
#define kiln_wait_until(condition)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gint64 start_ = g_get_monotonic_time ();                                                       \
    while (!(condition))                                                                           \
      kiln_test_turn_loop (start_, G_STRLOC ": " #condition);                                      \
  }                                                                                                \
  G_STMT_END

void kiln_test_turn_loop (gint64 start, const char *awaited);

/* A swapped signal handler that adds one to @counter. */
void kiln_test_count (guint *counter);

/* Gives this program only the drivers in @names, and builds on the first. That saves loading the
 * others. A test that registers drivers has those instead, and builds on PoCL. If @names has
 * Oclgrind and that is not installed, this does nothing. */
void kiln_test_set_drivers (const char *names);

/* Returns the driver that a new bench builds on, which is PoCL unless the program has set one. */
const char *kiln_test_get_default_driver (void);

/* Until the test ends, the benches that are made have PoCL and the fake driver, and no other. */
KilnTestFolder *kiln_test_use_fake_driver (void);

/* Makes a workspace that looks for its devices, or that has them already: the engine of a bench
 * that has been freed serves the next, with its warm workers, unless the environment has changed.
 */
KilnWorkspace *kiln_test_make_workspace (void);

/* Freeing a bench checks that its models go. */
KilnTestBench *kiln_test_bench_new (void);
KilnTestBench *kiln_test_bench_new_for (KilnWorkspace *workspace, KilnOpener *opener);
void kiln_test_bench_free (KilnTestBench *self);

const char *kiln_test_bench_path (KilnTestBench *self, const char *name);

/* Waits until nothing is being opened, searched for or built. */
void kiln_test_bench_settle (KilnTestBench *self);

/* These settle. The document is NULL for a project, or a file that could not be opened. */
KilnDocument *kiln_test_bench_open (KilnTestBench *self, const char *name);
void kiln_test_bench_use_devices (KilnTestBench *self, const char *patterns);

/* What these return is borrowed. The program is the active one, or NULL. */
KilnProgram *kiln_test_bench_get_program (KilnTestBench *self);
KilnResult *kiln_test_bench_get_result (KilnTestBench *self, guint index);
KilnBuild *kiln_test_bench_get_build (KilnTestBench *self);
KilnProblem *kiln_test_bench_get_problem (KilnTestBench *self, guint index);
guint kiln_test_bench_count_problems (KilnTestBench *self);

/* Edits as the user would. */
void kiln_test_replace (KilnDocument *document, const char *old, const char *new);

char *kiln_test_dup_text (gpointer buffer);
gboolean kiln_test_text_contains (gpointer buffer, const char *part);
void kiln_test_assert_text (gpointer buffer, const char *expected);
char *kiln_test_dup_file (const char *path);
void kiln_test_assert_file (const char *path, const char *expected);
void kiln_test_assert_options (KilnProgram *program, const char *expected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestBench, kiln_test_bench_free)

G_END_DECLS
