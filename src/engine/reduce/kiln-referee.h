#pragma once

#include "engine/reduce/kiln-criterion.h"

G_BEGIN_DECLS

/* A KilnReferee is a second compiler that keeps a program valid while it shrinks. Its calls block,
 * and are for one thread. */
typedef struct _KilnReferee KilnReferee;

/* Creates a referee of Kiln's own clang, with the extensions and version of a device unless @like
 * is NULL. Returns NULL if Kiln has no clang. */
KilnReferee *kiln_referee_new_clang (KilnTrials *trials, KilnDevice *like);
KilnReferee *kiln_referee_new_for_device (KilnTrials *trials, KilnDevice *device);
void kiln_referee_free (KilnReferee *self);

/* Returns "clang", or the device's label. */
const char *kiln_referee_get_name (const KilnReferee *self);

/* Returns whether the original is accepted, whatever its warnings are. An error in the code is
 * KILN_REDUCER_ERROR_WITNESS, with the compiler's message. */
gboolean kiln_referee_admit (KilnReferee *self,
                             const char *text,
                             const KilnOptions *options,
                             GError **error);

/* Returns whether a candidate is accepted, with no warning that matters and that the best program
 * lacks. */
gboolean kiln_referee_passes (KilnReferee *self, const char *text, const KilnOptions *options);

/* Makes the candidate that passed last the best program. */
void kiln_referee_keep (KilnReferee *self);

/* Returns a warning of the best program that proves undefined behaviour, or NULL. */
const char *kiln_referee_find_proof (const KilnReferee *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReferee, kiln_referee_free)

G_END_DECLS
