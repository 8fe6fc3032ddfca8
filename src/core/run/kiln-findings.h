#pragma once

#include "core/run/kiln-kernel-text.h"
#include "core/run/kiln-oclgrind-report.h"
#include "core/run/kiln-plan.h"

G_BEGIN_DECLS

/* What it takes to put Oclgrind's reports in the user's terms. */
typedef struct
{
  KilnCooked *cooked;
  const KilnPlan *plan;
  const guint64 *addresses; /* of each parameter that is a buffer; NULL if they are not known */

  /* Text that was put into the kernel's line, and shifts its columns. */
  KilnBodyStart insertion;
  guint inserted_length;
} KilnScene;

/* KilnDiagnostics for the KilnOclgrindReports, in the source's order: for each bug an error, and
 * then its notes. It sorts @reports and settles their places. */
GPtrArray *kiln_findings_explain (GPtrArray *reports, const KilnScene *scene);

G_END_DECLS
