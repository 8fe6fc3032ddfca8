#pragma once

#include "engine/assist/kiln-subject.h"

G_BEGIN_DECLS

/* A KilnClangPool puts questions about many programs to several clkiln-assist processes at once.
 * Its calls block, and any thread may make them. */
typedef struct _KilnClangPool KilnClangPool;

/* A KilnAskingProgress counts the requests at hand. Any thread may read it atomically. */
typedef struct
{
  int n_answered;
  int n_asked;
} KilnAskingProgress;

/* The pool keeps @progress up to date. It fails with G_IO_ERROR_NOT_SUPPORTED if Kiln was built or
 * installed without the helper. */
KilnClangPool *kiln_clang_pool_new (KilnAskingProgress *progress, GError **error);

/* Ends the processes, and waits for them. */
void kiln_clang_pool_free (KilnClangPool *self);

/* Returns a KilnAnswer for each of @requests, which come from kiln_request_new(). If one gets no
 * answer, it fails and sets @failed to that one's index. */
GPtrArray *kiln_clang_pool_ask (KilnClangPool *self,
                                GPtrArray *requests,
                                guint *failed,
                                GCancellable *cancellable,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnClangPool, kiln_clang_pool_free)

G_END_DECLS
