#pragma once

#include "cli/output/kiln-json.h"

G_BEGIN_DECLS

/* A KilnSetupSummary says how the set-ups of one command have fared. It starts as zeros. */
typedef struct
{
  guint n_passed;
  guint n_left_out;
  GPtrArray *failed;     /* @failed has their titles, and is NULL while there are none. */
  GPtrArray *unreadable; /* These files gave no set-ups. It is NULL likewise. */
} KilnSetupSummary;

void kiln_setup_summary_add (KilnSetupSummary *self, const char *title, gboolean has_passed);
void kiln_setup_summary_add_unreadable (KilnSetupSummary *self, const char *file);
void kiln_setup_summary_print (const KilnSetupSummary *self);
void kiln_setup_summary_add_to_json (const KilnSetupSummary *self, JsonBuilder *json);
void kiln_setup_summary_clear (KilnSetupSummary *self);

G_END_DECLS
