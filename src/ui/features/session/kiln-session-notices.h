#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A KilnSessionNotices says what could not be restored, and that drafts cannot be written.
 *
 * :failure (char *) is the reason for the latter, or NULL. It can only be set. */
#define KILN_TYPE_SESSION_NOTICES (kiln_session_notices_get_type ())
G_DECLARE_FINAL_TYPE (KilnSessionNotices, kiln_session_notices, KILN, SESSION_NOTICES, AdwBin)

void kiln_session_notices_show_complaints (KilnSessionNotices *self, const char *complaints);

G_END_DECLS
