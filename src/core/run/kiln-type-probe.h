#pragma once

#include "core/run/kiln-directive-walk.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* Drivers name a typedef or a struct, but do not tell what it stands for. A KilnTypeProbe puts
 * questions about such types to the compiler; see kiln-questions.h. */
typedef struct _KilnTypeProbe KilnTypeProbe;

/* Returns NULL if none of the KilnSignatures has a raw type to ask about. */
KilnTypeProbe *kiln_type_probe_new (GPtrArray *signatures);
void kiln_type_probe_free (KilnTypeProbe *self);

/* Returns @program, followed by new questions. They ask for the fields of structs too, if there is
 * a @walk over the program, which they use up. */
GBytes *kiln_type_probe_write (KilnTypeProbe *self, GBytes *program, KilnDirectiveWalk *walk);

/* Takes note of one kernel of the text that was written last. */
void kiln_type_probe_hear (KilnTypeProbe *self, const char *kernel, const guint64 required_size[3]);

/* Gives the signatures' parameters their types and layouts, if all questions were answered. */
void kiln_type_probe_settle (KilnTypeProbe *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTypeProbe, kiln_type_probe_free)

G_END_DECLS
