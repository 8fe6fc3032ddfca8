#pragma once

#include "helpers/assist/kiln-reply.h"
#include "helpers/assist/kiln-unit.h"

G_BEGIN_DECLS

/* There is one handler for each KilnQuestion. */
void kiln_complete (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
void kiln_find_callee (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
void kiln_describe (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
void kiln_diagnose (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
void kiln_survey (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
void kiln_find_uses (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);

/* These add the parts of completion that clang lacks. The first returns FALSE if @spot is not in an
 * #include. */
gboolean kiln_complete_header_names (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
void kiln_complete_components (KilnUnit *unit, const KilnClangSpot *dot, KilnReply *reply);

G_END_DECLS
