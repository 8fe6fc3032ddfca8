#pragma once

#include "workbench/builds/kiln-fingerprint.h"
#include "workbench/builds/kiln-program-standing.h"
#include "workbench/projects/kiln-roster.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_STAGE_DONE,
  KILN_STAGE_CLANG,
  KILN_STAGE_DEVICES,
} KilnStage;

struct _KilnProgramStanding
{
  GObject parent_instance;

  KilnUnsavedTexts *texts;
  char *name;
  char *program;
  GStrv sources;
  guint literal;
  guint line;

  /* These fields tell which text is judged. */
  KilnFingerprint *text;
  KilnOptions *options;
  gboolean is_stale; /* The program may no longer cook to that text. */

  KilnStage stage;       /* This is the next check that the text needs. */
  GCancellable *working; /* This is not NULL while that check is under way. */

  KilnProgramVerdict verdict;
  KilnProgramVerdict clang_verdict; /* This is pending unless clang has judged the text. */
  KilnProgramVerdict overruled;     /* The devices last contradicted this verdict of clang's. */
  GPtrArray *errors;
  guint64 revision;
};

KilnProgramStanding *kiln_program_standing_new (KilnUnsavedTexts *texts);

/* Takes over the names and the place of @item. */
void kiln_program_standing_describe (KilnProgramStanding *self, const KilnRosterItem *item);

/* Returns whether a change to the file at @path may change the program. */
gboolean kiln_program_standing_is_reached (KilnProgramStanding *self, const char *path);
void kiln_program_standing_set_stale (KilnProgramStanding *self, gboolean is_stale);

/* Takes the @text that the program now cooks to. A text that is new needs its checks again, unless
 * its faults break the program. */
void kiln_program_standing_take_text (KilnProgramStanding *self,
                                      KilnFingerprint *text,
                                      const KilnOptions *options);
void kiln_program_standing_check_again (KilnProgramStanding *self);

/* Keeps the errors among @diagnostics, which are about the files as they are now and may be NULL. A
 * program with any is broken, and one without has the state @otherwise. */
void kiln_program_standing_judge (KilnProgramStanding *self,
                                  GPtrArray *diagnostics,
                                  KilnProgramVerdict otherwise);

G_END_DECLS
