#include <string.h>

#include "core/trace/kiln-trace-private.h"

/* Stores are indexed by *granules* of so many bytes, one for each bit of a mask. */
#define GRANULE 32

/* These take the place of a granule's number in the histories of declarations. */
#define BY_VARIABLE (-1)
#define BY_BLOCK (-2)

/* A History has the times at which something changes. */
typedef struct
{
  guint owner; /* This is a KilnSpace, or more than any for a work-item's private memory. */
  guint block;
  gint64 granule;
  GArray *times;
} History;

static guint
hash_history (gconstpointer data)
{
  const History *history = data;

  return (history->owner * 2654435761U + history->block) * 40503U + (guint) history->granule;
}

static gboolean
histories_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, G_STRUCT_OFFSET (History, times)) == 0;
}

static void
free_history (gpointer data)
{
  g_array_unref (((History *) data)->times);
  g_free (data);
}

GHashTable *
kiln_histories_new (void)
{
  return g_hash_table_new_full (hash_history, histories_equal, free_history, NULL);
}

static guint
get_owner (KilnSpace space, guint item)
{
  return space == KILN_SPACE_PRIVATE ? KILN_N_SPACES + item : space;
}

static void
add_time (GHashTable *histories, History key, guint time)
{
  History *history = g_hash_table_lookup (histories, &key);

  if (history == NULL)
    {
      key.times = g_array_new (FALSE, FALSE, sizeof (guint));
      g_hash_table_add (histories, history = g_memdup2 (&key, sizeof key));
    }
  g_array_append_val (history->times, time);
}

void
kiln_histories_add (GHashTable *self, const KilnEvent *event, guint time)
{
  guint owner = get_owner (kiln_event_get_space (event), event->item);

  if (event->kind == KILN_EVENT_DECLARATION)
    {
      add_time (self, (History){ owner, event->size, BY_VARIABLE }, time);
      add_time (self, (History){ owner, event->block, BY_BLOCK }, time);
      return;
    }

  for (guint64 i = event->offset / GRANULE; i * GRANULE < event->offset + event->size; i++)
    add_time (self, (History){ owner, event->block, (gint64) i }, time);
}

guint
kiln_times_count_before (const GArray *times, guint time)
{
  guint low = 0, high = times->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (times, guint, middle) < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Returns the times of a history, and in @count how many of them lie before @time. */
static const guint *
look_up (const KilnTrace *self, History key, guint time, guint *count)
{
  const History *history = g_hash_table_lookup (kiln_trace_get_whole (self)->histories, &key);

  *count = history != NULL ? kiln_times_count_before (history->times, time) : 0;
  return *count > 0 ? &g_array_index (history->times, guint, 0) : NULL;
}

static gboolean
is_alive (const KilnTrace *self, guint declaration, guint time)
{
  return kiln_trace_get_whole (self)->event_details[declaration] >= time;
}

guint
kiln_trace_find_declaration (const KilnTrace *self, guint item, guint variable, guint time)
{
  guint count;
  const guint *times = look_up (
      self, (History){ get_owner (KILN_SPACE_PRIVATE, item), variable, BY_VARIABLE }, time, &count);

  return count > 0 && is_alive (self, times[count - 1], time) ? times[count - 1] : KILN_TRACE_NONE;
}

/* A function may build its result in its caller's variable, which outlives the function's own. */
guint
kiln_trace_find_tenant (const KilnTrace *self, const KilnTraceAddress *address, guint time)
{
  const History key = { get_owner (KILN_SPACE_PRIVATE, address->item), address->block, BY_BLOCK };
  guint count;
  const guint *times = look_up (self, key, time, &count);

  for (guint i = count; i-- > 0 && count - i < G_MAXUINT8;)
    if (is_alive (self, times[i], time))
      return times[i];
  return count > 0 && is_alive (self, times[0], time) ? times[0] : KILN_TRACE_NONE;
}

/* Returns the mask of those bytes of a @granule that lie from @start to before @end. */
static guint32
make_mask (gint64 granule, guint64 start, guint64 end)
{
  guint64 base = (guint64) granule * GRANULE;
  guint low = CLAMP (start, base, base + GRANULE) - base;
  guint high = CLAMP (end, base, base + GRANULE) - base;

  return (guint32) ((G_GUINT64_CONSTANT (1) << high) - (G_GUINT64_CONSTANT (1) << low));
}

static void
read_pieces (const KilnTrace *self,
             const KilnTraceAddress *address,
             gsize size,
             guint8 *bytes,
             guint8 *contents)
{
  const GArray *pieces = kiln_trace_get_whole (self)->pieces;
  guint64 start = address->offset;
  guint low = 0, high = pieces->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const KilnTracePiece *piece = &g_array_index (pieces, KilnTracePiece, middle);

      if (piece->block < address->block ||
          (piece->block == address->block && piece->offset + piece->size <= start))
        low = middle + 1;
      else
        high = middle;
    }

  for (; low < pieces->len; low++)
    {
      const KilnTracePiece *piece = &g_array_index (pieces, KilnTracePiece, low);
      guint64 from = MAX (start, piece->offset);
      guint64 to = MIN (start + size, piece->offset + piece->size);

      if (piece->block != address->block || from >= to)
        return;
      memcpy (bytes + (from - start), piece->bytes + (from - piece->offset), to - from);
      memset (contents + (from - start), KILN_CONTENT_KNOWN, to - from);
    }
}

static void
read_stores (const KilnTrace *self,
             const KilnTraceAddress *address,
             gsize size,
             guint time,
             guint8 *bytes,
             guint8 *contents)
{
  const KilnWholeTrace *whole = kiln_trace_get_whole (self);
  const guint8 *stored = g_bytes_get_data (whole->parts[KILN_PART_STORED], NULL);
  History key = { get_owner (address->space, address->item), address->block };
  guint64 start = address->offset;

  for (key.granule = address->offset / GRANULE; (guint64) key.granule * GRANULE < start + size;
       key.granule++)
    {
      guint32 missing = make_mask (key.granule, start, start + size);
      guint count;
      const guint *times = look_up (self, key, time, &count);

      while (missing != 0 && count-- > 0 && times[count] >= address->since)
        {
          const KilnEvent *store = &self->events[times[count]];
          guint32 found =
              missing & make_mask (key.granule, store->offset, store->offset + store->size);

          missing &= ~found;
          for (guint64 at = key.granule * GRANULE; found != 0; at++, found >>= 1)
            if ((found & 1) != 0)
              {
                bytes[at - start] = stored[whole->event_details[times[count]] + at - store->offset];
                contents[at - start] = KILN_CONTENT_KNOWN;
              }
        }
    }
}

KilnContent
kiln_trace_read (const KilnTrace *self,
                 const KilnTraceAddress *address,
                 gsize size,
                 guint time,
                 guint8 *bytes,
                 guint8 *contents)
{
  guint8 few[16];
  g_autofree guint8 *many = contents == NULL && size > sizeof few ? g_malloc (size) : NULL;
  gboolean is_global = address->space == KILN_SPACE_GLOBAL;
  KilnContent worst = KILN_CONTENT_KNOWN;

  if (contents == NULL)
    contents = many != NULL ? many : few;
  memset (bytes, 0, size);
  memset (contents, is_global || address->offset < 0 ? KILN_CONTENT_UNKNOWN : KILN_CONTENT_UNSET,
          size);
  if (address->offset >= 0 && is_global)
    read_pieces (self, address, size, bytes, contents);
  if (address->offset >= 0)
    read_stores (self, address, size, time, bytes, contents);

  for (gsize i = 0; i < size; i++)
    worst = MAX (worst, contents[i]);
  return worst;
}

guint
kiln_trace_find_store (const KilnTrace *self,
                       const KilnTraceAddress *address,
                       gsize size,
                       guint time)
{
  History key = { get_owner (address->space, address->item), address->block };
  guint64 start = address->offset;
  guint last = KILN_TRACE_NONE;

  for (key.granule = address->offset / GRANULE;
       address->offset >= 0 && (guint64) key.granule * GRANULE < start + size; key.granule++)
    {
      guint count;
      const guint *times = look_up (self, key, time, &count);

      /* None plus 1 is 0. */
      while (count-- > 0 && times[count] >= MAX (address->since, last + 1))
        {
          const KilnEvent *store = &self->events[times[count]];

          if (store->offset < start + size && start < store->offset + store->size)
            last = times[count];
        }
    }
  return last;
}

/* A pointer that has been moved before the start of its block borrows from the block's number. */
static KilnTraceAddress
locate (const KilnTrace *self, KilnSpace space, guint item, guint block, guint64 offset)
{
  guint64 range = G_GUINT64_CONSTANT (1) << self->facts.offset_bits[space];

  if (offset >= range / 2)
    return (KilnTraceAddress){ space, item, block + 1, (gint64) (offset - range) };
  return (KilnTraceAddress){ space, item, block, (gint64) offset };
}

KilnTraceAddress
kiln_trace_locate_event (const KilnTrace *self, guint time)
{
  const KilnEvent *event = &self->events[time];

  return locate (self, kiln_event_get_space (event), event->item, event->block, event->offset);
}

KilnTraceAddress
kiln_trace_locate_pointer (const KilnTrace *self, KilnSpace space, guint item, guint64 pointer)
{
  const guint64 one = 1, bits = self->facts.offset_bits[space];

  return locate (self, space, item,
                 (pointer >> bits) & ((one << self->facts.block_bits[space]) - 1),
                 pointer & ((one << bits) - 1));
}
