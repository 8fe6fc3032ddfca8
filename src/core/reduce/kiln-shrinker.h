#pragma once

#include <gio/gio.h>

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnShrinker makes a source and its options smaller for as long as an oracle says that they
 * still fail. It knows nothing of drivers. A trial is dear, so it asks as seldom as it can, and
 * never twice. */
typedef struct _KilnShrinker KilnShrinker;

/* An oracle says whether a candidate still fails. Whatever it agrees to becomes the best so far. */
typedef gboolean (*KilnOracle) (const char *text, const KilnOptions *options, gpointer user_data);

/* @text has LF line ends and no includes left, and is taken to fail with @options. */
KilnShrinker *kiln_shrinker_new (const char *text,
                                 const KilnOptions *options,
                                 KilnOracle oracle,
                                 gpointer user_data);
void kiln_shrinker_free (KilnShrinker *self);

/* For an oracle that wants valid code: a function that loses its last return gets another. */
void kiln_shrinker_keep_returns (KilnShrinker *self);

/* Blocks until nothing more can go, or until it is cancelled. */
void kiln_shrinker_run (KilnShrinker *self, GCancellable *cancellable);

/* These return the best result so far. */
const char *kiln_shrinker_get_text (const KilnShrinker *self);
const KilnOptions *kiln_shrinker_get_options (const KilnShrinker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnShrinker, kiln_shrinker_free)

G_END_DECLS
