#include "helpers/oclgrind/kiln-recorder.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "helpers/oclgrind/kiln-flops.h"
#include "helpers/oclgrind/kiln-tables.h"

/* Oclgrind runs each work-item up to its next barrier, so the first ones could fill a record before
 * the chosen one starts. The limit is therefore shared out in eighths. */
#define EIGHTHS_FOR_ALL 3     /* Whoever comes first gets these. */
#define EIGHTHS_FOR_EACH 1    /* These are split evenly. */
#define EIGHTHS_FOR_CHOSEN 2  /* The chosen work-item has these besides. */
#define EIGHTHS_FOR_THE_CUT 2 /* These are for the shared stores of those who have been cut. */

/* A work-item that has been cut runs on, so that the chosen one can pass its barriers. The group
 * may spend an instruction on that for so many bytes of the limit, and one work-item this part of
 * them between two barriers. */
#define BYTES_FOR_INSTRUCTION 2
#define PARTS_OF_PATIENCE 16

#define NO_EVENT G_MAXUINT

typedef struct
{
  gint64 share; /* So many bytes are left of the work-item's own share. */
  gboolean is_cut;
  guint64 n_unrecorded; /* It has run so many instructions since it was cut, or last waited. */

  const KilnInstruction *line; /* This instruction is on the line that the work-item is at. */
  guint line_event;
  guint branch_event;
  gboolean has_returned;
  gboolean is_iterating; /* An iteration has started, but none of the user's code in it. */
  gboolean has_iterated; /* The line has started an iteration, so the next one is a new step. */
  GPtrArray *callers;
} Item;

typedef struct
{
  guint site; /* This is the site's index plus 1, or 0 if the instruction has none yet. */
  guint flops;
  gboolean is_counted;
} Notes;

struct _KilnRecorder
{
  KilnTaskOrder order;
  KilnGroupFacts facts;
  guint64 target[3];
  guint64 group[3];
  gboolean has_chosen;

  KilnTables *tables;
  GArray *notes; /* This has the Notes on each instruction. */
  GArray *events;
  GByteArray *stored;

  Item *items;
  guint n_items;
  Item *chosen;
  gint64 room_for_all;
  gint64 room_for_the_cut;
  gint64 patience;
  gboolean has_stopped;
  gboolean has_chosen_ended;

  /* These tell of the instruction that is under way. */
  GArray *touches;
  gsize n_page_bytes;
  gboolean has_report;
};

KilnRecorder *
kiln_recorder_new (const KilnTaskOrder *order, const KilnGroupFacts *facts)
{
  KilnRecorder *self = g_new (KilnRecorder, 1);

  *self = (KilnRecorder){
    *order,
    *facts,
    .tables = kiln_tables_new (),
    .notes = g_array_new (FALSE, TRUE, sizeof (Notes)),
    .events =
        g_array_sized_new (FALSE, FALSE, sizeof (KilnEvent), order->limit / 2 / sizeof (KilnEvent)),
    .stored = g_byte_array_new (),
    .room_for_all = (gint64) order->limit / 8 * EIGHTHS_FOR_ALL,
    .room_for_the_cut = (gint64) order->limit / 8 * EIGHTHS_FOR_THE_CUT,
    .patience = (gint64) order->limit / BYTES_FOR_INSTRUCTION,
    .touches = g_array_new (FALSE, FALSE, sizeof (KilnTouch)),
  };
  kiln_prepare_to_fill (self->events->data, order->limit / 2);
  for (guint i = 0; i < 3; i++)
    self->target[i] =
        MIN ((order->item[i] - facts->offset[i]) / facts->local[i], facts->n_groups[i] - 1);
  return self;
}

void
kiln_recorder_finish (KilnRecorder *self, GBytes **parts)
{
  gsize size = self->events->len * sizeof (KilnEvent);

  kiln_tables_finish (self->tables, &self->facts, parts);
  parts[KILN_PART_EVENTS] = g_bytes_new_take (g_array_free (self->events, FALSE), size);
  parts[KILN_PART_STORED] = g_byte_array_free_to_bytes (self->stored);
  for (guint i = 0; i < self->n_items; i++)
    g_ptr_array_unref (self->items[i].callers);
  g_free (self->items);
  g_array_unref (self->notes);
  g_array_unref (self->touches);
  g_free (self);
}

const guint64 *
kiln_recorder_choose_group (KilnRecorder *self)
{
  if (!self->has_chosen)
    {
      if (!self->order.runs_earlier_groups)
        memcpy (self->group, self->target, sizeof self->group);
      self->has_chosen = TRUE;
      return self->group;
    }
  if (memcmp (self->group, self->target, sizeof self->group) == 0)
    return NULL;

  for (guint i = 0; i < 3 && ++self->group[i] == self->facts.n_groups[i]; i++)
    self->group[i] = 0;
  return self->group;
}

void
kiln_recorder_begin (KilnRecorder *self, const KilnGroupFacts *facts)
{
  gint64 eighth = (gint64) self->order.limit / 8;
  guint64 chosen = 0;

  self->facts = *facts;
  self->n_items = facts->size[0] * facts->size[1] * facts->size[2];
  self->items = g_new (Item, self->n_items);
  for (guint i = 0; i < self->n_items; i++)
    self->items[i] = (Item){ eighth * EIGHTHS_FOR_EACH / self->n_items, .line_event = NO_EVENT,
                             .branch_event = NO_EVENT, .callers = g_ptr_array_new () };

  for (guint i = 3; i-- > 0;)
    chosen = chosen * facts->size[i] + (self->order.item[i] - facts->offset[i]) % facts->local[i];
  self->chosen = &self->items[MIN (chosen, self->n_items - 1)];
  self->chosen->share += eighth * EIGHTHS_FOR_CHOSEN;
}

void
kiln_recorder_add_region (KilnRecorder *self,
                          const KilnVariable *variable,
                          guint argument,
                          const KilnTouch *start)
{
  if (variable != NULL && start->block != NULL)
    kiln_tables_add_region (self->tables, variable, argument, start);
}

void
kiln_recorder_touch (KilnRecorder *self, const KilnTouch *touch)
{
  if (touch->block != NULL && touch->range.space == KILN_SPACE_GLOBAL)
    self->n_page_bytes += kiln_tables_keep_pages (self->tables, touch);
  g_array_append_val (self->touches, *touch);
}

void
kiln_recorder_report (KilnRecorder *self)
{
  self->has_report = TRUE;
}

static inline Notes *
get_notes (KilnRecorder *self, const KilnInstruction *instruction)
{
  if (instruction->index >= self->notes->len)
    g_array_set_size (self->notes, instruction->index + 1);
  return &g_array_index (self->notes, Notes, instruction->index);
}

static inline void
charge (KilnRecorder *self, Item *item, gsize size)
{
  *(item->is_cut             ? &self->room_for_the_cut
    : self->room_for_all > 0 ? &self->room_for_all
                             : &item->share) -= (gint64) size;
}

static guint
find_site (KilnRecorder *self, const KilnInstruction *instruction)
{
  Notes *notes = get_notes (self, instruction);

  if (notes->site == 0)
    notes->site = kiln_tables_add_site (self->tables, instruction) + 1;
  return notes->site - 1;
}

static inline KilnEvent *
get_event (const KilnRecorder *self, guint index)
{
  return &g_array_index (self->events, KilnEvent, index);
}

/* The result lasts until the next event is added. */
static KilnEvent *
add_event (KilnRecorder *self, Item *item, KilnEventKind kind, const KilnInstruction *instruction)
{
  const KilnEvent event = { kind, 0, item - self->items, find_site (self, instruction) };

  charge (self, item, sizeof event);
  g_array_append_val (self->events, event);
  return get_event (self, self->events->len - 1);
}

/* It must be called once the access is done, since it reads what a store has left. */
static void
add_touch (KilnRecorder *self,
           Item *item,
           const KilnInstruction *instruction,
           const KilnTouch *touch)
{
  const KilnMemoryRange *range = &touch->range;
  KilnEvent *event;

  if (item->is_cut && (touch->kind == KILN_EVENT_LOAD || range->space == KILN_SPACE_PRIVATE))
    return;

  event = add_event (self, item, touch->kind, instruction);
  event->flags = range->space | touch->flags | (touch->block == NULL ? KILN_EVENT_IS_STRAY : 0);
  event->block = range->block;
  event->offset = range->offset;
  event->size = range->size;
  if (touch->kind == KILN_EVENT_STORE && touch->block != NULL)
    {
      g_byte_array_append (self->stored, touch->block + range->offset, range->size);
      charge (self, item, range->size);
    }
}

static void
add_touches (KilnRecorder *self, Item *item, const KilnInstruction *instruction)
{
  for (guint i = 0; i < self->touches->len; i++)
    add_touch (self, item, instruction, &g_array_index (self->touches, KilnTouch, i));
  g_array_set_size (self->touches, 0);
  charge (self, item, self->n_page_bytes);
  self->n_page_bytes = 0;
}

void
kiln_recorder_declare (KilnRecorder *self,
                       guint index,
                       const KilnInstruction *instruction,
                       const KilnVariable *variable,
                       const KilnTouch *place,
                       gboolean is_filled)
{
  Item *item = &self->items[index];
  KilnEvent *event;

  if (item->is_cut || place->block == NULL)
    return;

  event = add_event (self, item, KILN_EVENT_DECLARATION, instruction);
  event->block = place->range.block;
  event->offset = place->range.offset;
  event->size = kiln_tables_find_variable (self->tables, variable);
  if (is_filled)
    add_touch (self, item, instruction, place);
}

static inline gboolean
share_a_line (const KilnInstruction *a, const KilnInstruction *b)
{
  return a != NULL && a->line == b->line && (a->file == b->file || g_str_equal (a->file, b->file));
}

/* A step starts on each new line, after a call, and for each iteration of a loop on one line. */
static void
follow_line (KilnRecorder *self, Item *item, const KilnInstruction *instruction)
{
  gboolean is_same = share_a_line (item->line, instruction);
  gboolean only_jumps = instruction->onward == KILN_ONWARD_JUMP;
  KilnEvent *event;

  if (!is_same || item->has_returned || (item->is_iterating && item->has_iterated))
    {
      event = add_event (self, item, KILN_EVENT_LINE, instruction);
      event->flags = only_jumps ? KILN_EVENT_ONLY_JUMPS : 0;
      item->line_event = self->events->len - 1;
      item->has_iterated = is_same && item->has_returned;
    }
  else if (!only_jumps)
    get_event (self, item->line_event)->flags = 0;

  item->line = instruction;
  item->has_iterated |= item->is_iterating;
  item->has_returned = item->is_iterating = FALSE;
}

static void
count_flops (KilnRecorder *self, const Item *item, const KilnInstruction *instruction)
{
  Notes *notes = get_notes (self, instruction);

  if (!notes->is_counted)
    notes->flops = kiln_instruction_count_flops (instruction);
  notes->is_counted = TRUE;
  get_event (self, item->line_event)->size += notes->flops;
}

static void
follow_arrival (KilnRecorder *self, Item *item, const KilnInstruction *instruction)
{
  if (item->branch_event != NO_EVENT)
    get_event (self, item->branch_event)->offset = instruction->index;
  item->branch_event = NO_EVENT;

  if (instruction->starts_iteration)
    {
      add_event (self, item, KILN_EVENT_ITERATION, instruction);
      item->is_iterating = TRUE;
    }
  if (instruction->scope != NULL)
    follow_line (self, item, instruction);
  if (instruction->takes_floats && item->line_event != NO_EVENT)
    count_flops (self, item, instruction);
}

static void
follow_onward (KilnRecorder *self, Item *item, const KilnInstruction *instruction)
{
  if (instruction->onward == KILN_ONWARD_FORK)
    {
      add_event (self, item, KILN_EVENT_BRANCH, instruction);
      item->branch_event = self->events->len - 1;
    }
  else if (instruction->onward == KILN_ONWARD_CALL && item->line != NULL)
    {
      add_event (self, item, KILN_EVENT_CALL, instruction);
      g_ptr_array_add (item->callers, (gpointer) g_steal_pointer (&item->line));
    }
  else if (instruction->onward == KILN_ONWARD_RETURN && item->callers->len > 0)
    {
      add_event (self, item, KILN_EVENT_RETURN, instruction);
      item->line = g_ptr_array_steal_index (item->callers, item->callers->len - 1);
      item->has_returned = TRUE;
    }
}

/* To stop a work-item is a schedule like any other, as long as nobody passes a barrier without it.
 */
static gboolean
may_run_unrecorded (KilnRecorder *self, Item *item)
{
  return item != self->chosen && !self->has_chosen_ended && !self->has_stopped &&
         self->room_for_the_cut > 0 && self->patience-- > 0 &&
         item->n_unrecorded++ < self->order.limit / BYTES_FOR_INSTRUCTION / PARTS_OF_PATIENCE;
}

gboolean
kiln_recorder_step (KilnRecorder *self,
                    guint index,
                    const KilnInstruction *instruction,
                    KilnItemState state)
{
  Item *item = &self->items[index];

  if (!item->is_cut)
    follow_arrival (self, item, instruction);
  if (self->touches->len > 0)
    add_touches (self, item, instruction);
  if (self->has_report && !item->is_cut)
    add_event (self, item, KILN_EVENT_REPORT, instruction);
  self->has_report = FALSE;

  if (state != KILN_ITEM_GOES_ON)
    {
      add_event (self, item, state == KILN_ITEM_WAITS ? KILN_EVENT_BARRIER : KILN_EVENT_END,
                 instruction);
      item->n_unrecorded = 0;
      self->has_chosen_ended |= item == self->chosen && state == KILN_ITEM_HAS_ENDED;
      return !self->has_stopped;
    }

  /* A cut never leaves a branch undecided, since that is recorded only below. */
  if (!item->is_cut && item->share <= 0)
    {
      add_event (self, item, KILN_EVENT_CUT, instruction);
      item->is_cut = TRUE;
    }
  if (!item->is_cut)
    follow_onward (self, item, instruction);
  if (!item->is_cut || may_run_unrecorded (self, item))
    return TRUE;

  add_event (self, item, KILN_EVENT_STOP, instruction);
  self->has_stopped = TRUE;
  return FALSE;
}

void
kiln_recorder_release (KilnRecorder *self, const KilnInstruction *barrier)
{
  add_touches (self, self->items, barrier);
  if (self->has_report)
    add_event (self, self->items, KILN_EVENT_REPORT, barrier)->flags = KILN_EVENT_IS_BY_GROUP;
  self->has_report = FALSE;
  add_event (self, self->items, KILN_EVENT_RELEASE, barrier);
}
