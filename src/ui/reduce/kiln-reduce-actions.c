#include "kiln-reduce-actions.h"

void
kiln_reduce_actions_install (KilnWindow *window)
{
}
