#include "kiln-explain-actions.h"

void
kiln_explain_actions_install (KilnWindow *window)
{
}
