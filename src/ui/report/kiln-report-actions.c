#include "kiln-report-actions.h"

void
kiln_report_actions_install (KilnWindow *window)
{
}
