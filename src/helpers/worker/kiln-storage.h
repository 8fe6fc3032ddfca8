#pragma once

#include "helpers/worker/kiln-refusal.h"
#include "protocol/kiln-launch-wire.h"

G_BEGIN_DECLS

/* A KilnStorage is a buffer, shared virtual memory or an image, behind one way to read and write
 * its bytes. */
typedef struct
{
  KilnWireMemory kind;
  cl_context context;
  cl_command_queue queue;
  size_t size;
  size_t margin; /* So many bytes before and after the content can be read and written too. */
  gboolean can_fill;

  cl_mem memory;     /* A kernel gets @memory. */
  cl_mem whole;      /* @whole is a buffer with its margins, or the buffer under an image. */
  GHashTable *parts; /* @parts holds the sub-buffers, by their cl_buffer_region. */
  char *shared;      /* @shared is shared virtual memory with its margins. */

  size_t region[3];
  guint8 *pixels; /* An image moves as a whole, by way of @pixels. */
} KilnStorage;

/* Makes what @wire, a memory of a KILN_WIRE_PLAN, describes. @self has its context and its queue,
 * and is otherwise zeros. It must be cleared even if this fails. */
gboolean kiln_storage_create (KilnStorage *self, GVariant *wire, KilnRefusal *failure);
void kiln_storage_clear (KilnStorage *self);

/* These wait for the device. An image must be gone through from its start, and written to its end.
 */
gboolean kiln_storage_write (KilnStorage *self,
                             gint64 offset,
                             size_t size,
                             const void *bytes,
                             KilnRefusal *failure);
gboolean kiln_storage_read (KilnStorage *self,
                            gint64 offset,
                            size_t size,
                            void *bytes,
                            KilnRefusal *failure);

/* Has the device itself fill the content with zeros. Returns FALSE if it cannot. */
gboolean kiln_storage_try_zeroing (KilnStorage *self);

/* Sets the storage, or its @part unless that is NULL, as an argument of @kernel. */
gboolean kiln_storage_bind (KilnStorage *self,
                            const cl_buffer_region *part,
                            cl_kernel kernel,
                            cl_uint index,
                            KilnRefusal *failure);

/* Sets a new buffer with the bytes of @part as an argument of @kernel, and stores it in @copy. */
gboolean kiln_storage_lend (KilnStorage *self,
                            const cl_buffer_region *part,
                            cl_kernel kernel,
                            cl_uint index,
                            cl_mem *copy,
                            KilnRefusal *failure);

/* Queues the copying back of what kiln_storage_lend() has made, and releases that. */
void kiln_storage_take_back (KilnStorage *self,
                             const cl_buffer_region *part,
                             cl_mem copy,
                             KilnRefusal *failure);

G_END_DECLS
