#include "cli/commands/kiln-run-report.h"

#include "cli/output/kiln-run-json.h"
#include "cli/output/kiln-run-junit.h"
#include "cli/output/kiln-run-text.h"

gboolean
kiln_run_report_is_text (const KilnRunReport *self)
{
  return self->json == NULL && self->junit == NULL;
}

void
kiln_run_report_add (KilnRunReport *self, const KilnRunCase *ran)
{
  if (self->json != NULL)
    kiln_run_json_add (self->json, ran);
  else if (self->junit != NULL)
    kiln_run_junit_add (self->junit, ran);
  else
    kiln_run_text_print (stdout, ran);
}
