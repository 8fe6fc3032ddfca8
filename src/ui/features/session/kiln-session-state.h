#pragma once

#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"
#include "workbench/texts/kiln-edit-log.h"

G_BEGIN_DECLS

/* These types hold what it takes to bring a window back, as plain data that a thread may hold. */

typedef struct
{
  char *path;
  gboolean untitled;
  gboolean in_front;
  KilnPosition cursor;

  char *draft; /* @draft names the file with the unsaved text, or is NULL. */
  KilnTextFormat format;
  char *checksum;

  char *text; /* @text was read, or is to be drafted. It is not in the state file. */
} KilnTabState;

typedef struct
{
  char *path; /* This is the path of the project or its folder, or of a lone source file. */
  char *name; /* This names the program of a project that was active last, and may be NULL. */
  gboolean is_project;
  gboolean active;
  char *profile;
  KilnOptions *options; /* A project has only those that the command line added. */
  char *setups;         /* These are a lone source file's, as the text of a project, or NULL. */
  char *chosen_setup;

  char *draft; /* This is the text of a project with unsaved changes, or NULL. */
  char *checksum;

  KilnProject *project; /* @project is the one that was read. It is not in the state file. */
} KilnProgramState;

/* A KilnLogState is the log of the Explain page. */
typedef struct
{
  char *draft;   /* @draft names the file with the text, or is NULL if there is no log. */
  char *source;  /* This is the path of the source that the driver got, or NULL. */
  char *options; /* These are the options of an Intercept Layer dump, or NULL. */

  char *text; /* @text is as in a KilnTabState. */
} KilnLogState;

typedef struct
{
  GPtrArray *tabs;
  GPtrArray *programs;
  GStrv devices;
  KilnLogState log;
  gboolean dismissed; /* The user closed this one window, rather than quit. */

  gboolean incomplete; /* Reading has left out a damaged part of the state file. */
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
