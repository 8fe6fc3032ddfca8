#pragma once

#include "kiln-edit-log.h"
#include "kiln-project.h"
#include "kiln-text.h"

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
  char *path; /* of the project, or of a lone source file */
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

typedef struct
{
  GPtrArray *tabs;
  GPtrArray *programs;
  GStrv devices;
} KilnSessionState;

KilnSessionState *kiln_session_state_new (void);
void kiln_session_state_free (KilnSessionState *self);

/* These add a blank one. */
KilnTabState *kiln_session_state_add_tab (KilnSessionState *self);
KilnProgramState *kiln_session_state_add_program (KilnSessionState *self);

gboolean kiln_session_state_has_drafts (const KilnSessionState *self);

char *kiln_session_state_to_data (const KilnSessionState *self);
KilnSessionState *kiln_session_state_parse (GBytes *data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSessionState, kiln_session_state_free)

G_END_DECLS
