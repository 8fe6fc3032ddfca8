#include "core/kiln-error.h"

G_DEFINE_QUARK (KilnError, kiln_error)
