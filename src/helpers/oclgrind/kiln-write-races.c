#include "helpers/oclgrind/kiln-write-races.h"

#include "helpers/oclgrind/kiln-variable.h"

/* A block's history is kept in pages, so that it takes room only where the kernel writes. */
#define PAGE_LENGTH 256

typedef struct
{
  const KilnInstruction *instruction; /* @instruction is NULL if there is no such writer. */
  guint32 item;                       /* Work-items are numbered through the launch. */
} Writer;

/* A History tells who has written one byte. A phase is a group's time between two barriers. */
typedef struct
{
  Writer last;
  Writer rival; /* Nothing orders this write and the last one. */
  guint32 group;
  guint32 phase;
  guint8 value;
  guint8 spans_groups : 1;
  guint8 has_changed : 1;
  guint8 has_changed_in_phase : 1;
} History;

typedef enum
{
  RACE_NONE,
  RACE_OF_SAME_VALUES,
  RACE_OF_DIFFERENT_VALUES,
  N_RACES,
} Race;

struct _KilnWriteRaces
{
  KilnGroupFacts launch;
  KilnReportFunc report;
  gconstpointer user_data;

  GMutex mutex;       /* @mutex guards the fields below. */
  GHashTable *global; /* @global maps the address of each page to its Histories. */
  guint32 n_groups;
};

struct _KilnGroupWrites
{
  KilnWriteRaces *races;
  GHashTable *local;
  guint32 number;
  guint32 phases[KILN_N_SPACES];
  GHashTable *reported[N_RACES]; /* These hold KilnInstructions. */
};

KilnWriteRaces *
kiln_write_races_new (const KilnGroupFacts *launch, KilnReportFunc report, gconstpointer user_data)
{
  KilnWriteRaces *self = g_new (KilnWriteRaces, 1);

  *self = (KilnWriteRaces){ *launch, report, user_data,
                            .global = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  g_mutex_init (&self->mutex);
  return self;
}

void
kiln_write_races_free (KilnWriteRaces *self)
{
  g_mutex_clear (&self->mutex);
  g_hash_table_unref (self->global);
  g_free (self);
}

KilnGroupWrites *
kiln_group_writes_new (KilnWriteRaces *races)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&races->mutex);
  KilnGroupWrites *self = g_new (KilnGroupWrites, 1);

  *self = (KilnGroupWrites){ races, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                             races->n_groups++ };
  for (Race race = RACE_OF_SAME_VALUES; race < N_RACES; race++)
    self->reported[race] = g_hash_table_new (NULL, NULL);
  return self;
}

void
kiln_group_writes_free (KilnGroupWrites *self)
{
  for (Race race = RACE_OF_SAME_VALUES; race < N_RACES; race++)
    g_hash_table_unref (self->reported[race]);
  g_hash_table_unref (self->local);
  g_free (self);
}

static History *
get_history (GHashTable *pages, gsize address)
{
  /* GLib hashes only the low half of a pointer, where the block's number is not. */
  gsize page = address / PAGE_LENGTH;
  gpointer key = GSIZE_TO_POINTER (page ^ (guint32) ((guint64) page >> 32) * 2654435761u);
  History *histories = g_hash_table_lookup (pages, key);

  if (histories == NULL)
    g_hash_table_insert (pages, key, histories = g_new0 (History, PAGE_LENGTH));
  return &histories[address % PAGE_LENGTH];
}

static Race
add_byte (History *self, Writer writer, guint32 group, guint32 phase, guint8 value)
{
  gboolean changes = value != self->value;

  if (self->last.instruction == NULL)
    changes = FALSE;
  else if (self->group != group)
    {
      self->spans_groups = TRUE;
      self->rival = self->last;
    }
  else if (!self->spans_groups && self->phase != phase)
    self->rival.instruction = NULL;
  else if (!self->spans_groups && self->last.item != writer.item)
    self->rival = self->last;

  self->has_changed |= changes;
  self->has_changed_in_phase = self->phase == phase && (self->has_changed_in_phase || changes);
  self->last = writer;
  self->group = group;
  self->phase = phase;
  self->value = value;

  if (self->rival.instruction == NULL)
    return RACE_NONE;
  return (self->spans_groups ? self->has_changed : self->has_changed_in_phase)
             ? RACE_OF_DIFFERENT_VALUES
             : RACE_OF_SAME_VALUES;
}

static guint32
number_item (const KilnGroupFacts *launch, const gsize id[3])
{
  guint64 number = 0;

  for (guint i = 3; i-- > 0;)
    number = number * launch->global[i] + id[i] - launch->offset[i];
  return (guint32) number;
}

static void
add_writer (GString *text, const KilnGroupFacts *launch, Writer writer, gsize size)
{
  gsize item[3], group[3], rest = writer.item;

  for (guint i = 0; i < 3; rest /= launch->global[i++])
    {
      item[i] = rest % launch->global[i] + launch->offset[i];
      group[i] = rest % launch->global[i] / launch->local[i];
    }
  g_string_append_printf (text, "\t  store, align %zu\n", size);
  kiln_report_text_add_access (text, item, group, writer.instruction);
}

static void
report (KilnWriteRaces *self, Race race, const KilnWrite *write, const History *history, gsize byte)
{
  gboolean is_rival_first = history->rival.item < history->last.item;
  g_autoptr (GString) text = kiln_report_text_new (
      "%s at %s memory address 0x%zx",
      race == RACE_OF_SAME_VALUES ? KILN_SAME_RACE_HEADLINE : KILN_LATER_RACE_HEADLINE,
      write->range.space == KILN_SPACE_LOCAL ? "local" : "global", write->address + byte);

  if (write->variable != NULL)
    {
      g_autofree char *name =
          kiln_variable_name_part (write->variable, write->range.offset, write->range.size);

      g_string_append_printf (text, "\t" KILN_SUBJECT_LABEL "%s\n", name);
    }
  add_writer (text, &self->launch, is_rival_first ? history->rival : history->last,
              write->range.size);
  add_writer (text, &self->launch, is_rival_first ? history->last : history->rival,
              write->range.size);
  self->report (text->str, self->user_data);
}

void
kiln_group_writes_add (KilnGroupWrites *self, const KilnWrite *write)
{
  KilnWriteRaces *races = self->races;
  gboolean is_global = write->range.space == KILN_SPACE_GLOBAL;
  g_autoptr (GMutexLocker) locker = is_global ? g_mutex_locker_new (&races->mutex) : NULL;
  const Writer writer = { write->instruction, number_item (&races->launch, write->item.id) };
  History *history = NULL, *worst_history = NULL;
  Race worst = RACE_NONE;
  gsize worst_byte = 0;

  for (gsize i = 0; i < write->range.size; i++, history++)
    {
      Race race;

      if (i == 0 || (write->address + i) % PAGE_LENGTH == 0)
        history = get_history (is_global ? races->global : self->local, write->address + i);
      race = add_byte (history, writer, self->number, self->phases[write->range.space],
                       write->bytes[i]);
      if (race > worst)
        {
          worst = race;
          worst_history = history;
          worst_byte = i;
        }
    }

  if (worst != RACE_NONE && g_hash_table_add (self->reported[worst], (gpointer) write->instruction))
    report (races, worst, write, worst_history, worst_byte);
}

void
kiln_group_writes_fence (KilnGroupWrites *self, KilnSpace space)
{
  self->phases[space]++;
}
