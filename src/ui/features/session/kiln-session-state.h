#pragma once

#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"
#include "workbench/texts/kiln-edit-log.h"

G_BEGIN_DECLS

/* What it takes to bring a window back, as plain data that a thread may hold. */

typedef struct
{
  char *path;
  gboolean untitled;
  gboolean in_front;
  KilnPosition cursor;

  char *draft; /* the name of the file with its unsaved text, or NULL */
  KilnTextFormat format;
  char *checksum;

  char *text; /* not in the state file: the text that was read, or is to be drafted */
} KilnTabState;

typedef struct
{
  char *path; /* of the project or its folder, or of a lone source file */
  char *name; /* This names the program of a project that was active last, and may be NULL. */
  gboolean is_project;
  gboolean active;
  char *profile;
  KilnOptions *options; /* for a project, only those that the command line added */
  char *setups;         /* a lone source file's, as the text of a project; or NULL */
  char *chosen_setup;

  char *draft; /* the text of a project with unsaved changes, or NULL */
  char *checksum;

  KilnProject *project; /* not in the state file: the project that was read */
} KilnProgramState;

/* The log of the Explain page. */
typedef struct
{
  char *draft;   /* the name of the file with its text, or NULL if there is no log */
  char *source;  /* the path of the source that the driver got, or NULL */
  char *options; /* those of an Intercept Layer dump, or NULL */

  char *text; /* as for a tab */
} KilnLogState;

typedef struct
{
  GPtrArray *tabs;
  GPtrArray *programs;
  GStrv devices;
  KilnLogState log;
  gboolean dismissed; /* the user closed this one window, rather than quit */

  gboolean incomplete; /* not in the state file: a damaged part of that was left out */
} KilnSessionState;

void kiln_log_state_clear (KilnLogState *log);

KilnSessionState *kiln_session_state_new (void);
void kiln_session_state_free (KilnSessionState *self);

/* These add a blank one. */
KilnTabState *kiln_session_state_add_tab (KilnSessionState *self);
KilnProgramState *kiln_session_state_add_program (KilnSessionState *self);

gboolean kiln_session_state_is_empty (const KilnSessionState *self);
gboolean kiln_session_state_has_drafts (const KilnSessionState *self);

/* Removes the tab at @index, and the lone program of its file. */
void kiln_session_state_remove_tab (KilnSessionState *self, guint index);

/* Gives up all unsaved changes, and so the untitled tabs. */
void kiln_session_state_discard_drafts (KilnSessionState *self);

char *kiln_session_state_to_data (const KilnSessionState *self);
KilnSessionState *kiln_session_state_parse (GBytes *data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSessionState, kiln_session_state_free)

G_END_DECLS
