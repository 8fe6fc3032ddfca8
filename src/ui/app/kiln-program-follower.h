#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/editor/kiln-front-editor.h"

G_BEGIN_DECLS

/* Makes the active program follow the user within a project: to the program whose file is in
 * front, and in a host file to the literal that holds the cursor. It lasts as long as @front. */
void kiln_program_follower_install (KilnFrontEditor *front,
                                    KilnProgramList *programs,
                                    KilnScheduler *scheduler);

G_END_DECLS
