#include "helpers/worker/kiln-report-counter.h"

#include <string.h>

#include "protocol/kiln-message.h"

#define MAX_SORTS 1000
#define MAX_PENDING_SIZE (1 << 20)

typedef struct
{
  char *text;
  guint64 rank;
  guint64 count;
} Sort;

struct _KilnReportCounter
{
  GString *pending;
  GHashTable *sorts; /* @sorts maps each key to its Sort. */
};

static void
free_sort (gpointer data)
{
  g_free (((Sort *) data)->text);
  g_free (data);
}

KilnReportCounter *
kiln_report_counter_new (void)
{
  KilnReportCounter *self = g_new (KilnReportCounter, 1);

  self->pending = g_string_new (NULL);
  self->sorts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_sort);
  return self;
}

void
kiln_report_counter_free (KilnReportCounter *self)
{
  g_string_free (self->pending, TRUE);
  g_hash_table_unref (self->sorts);
  g_free (self);
}

/* Returns a key made of the headline up to its first number, and the places. */
static char *
make_key (const char *report)
{
  GString *key = g_string_new_len (report, strcspn (report, "0123456789\n"));

  for (const char *p = report; (p = strstr (p, "\tAt line ")) != NULL; p++)
    g_string_append_len (key, p, strcspn (p, "\n"));
  return g_string_free (key, FALSE);
}

/* Work-groups run on several threads, so the order of the reports varies. */
static guint64
rank_report (const char *report)
{
  const char *entity = strstr (report, "Global(");
  const char *p = entity != NULL ? entity : strchr (report + strcspn (report, "\n"), '(');
  guint64 rank = 0;

  for (guint i = 0; p != NULL && i < 3; i++)
    {
      char *end;

      p += strcspn (p, "0123456789");
      rank += g_ascii_strtoull (p, &end, 10) << (24 * i);
      p = end;
    }
  return rank;
}

static void
count_report (KilnReportCounter *self, const char *text)
{
  const char *report = text + strspn (text, "\n");
  g_autofree char *key = make_key (report);
  Sort *sort = g_hash_table_lookup (self->sorts, key);
  guint64 rank = rank_report (report);

  if (*report == '\0' || (sort == NULL && g_hash_table_size (self->sorts) == MAX_SORTS))
    return;
  if (sort == NULL)
    g_hash_table_insert (self->sorts, g_steal_pointer (&key), sort = g_new0 (Sort, 1));

  if (sort->count++ == 0 || rank < sort->rank)
    {
      g_free (sort->text);
      sort->text = g_strdup (report);
      sort->rank = rank;
    }
}

void
kiln_report_counter_feed (KilnReportCounter *self, const char *bytes, gsize length)
{
  char *start = g_string_append_len (self->pending, bytes, length)->str;

  for (char *end; (end = strstr (start, "\n\n")) != NULL; start = end + 2)
    {
      *end = '\0';
      count_report (self, start);
    }
  g_string_erase (self->pending, 0, start - self->pending->str);
  if (self->pending->len > MAX_PENDING_SIZE)
    kiln_report_counter_end (self);
}

void
kiln_report_counter_end (KilnReportCounter *self)
{
  count_report (self, self->pending->str);
  g_string_truncate (self->pending, 0);
}

GVariant *
kiln_report_counter_to_variant (KilnReportCounter *self)
{
  GVariantBuilder list;
  GHashTableIter iter;
  const Sort *sort;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(tay)"));
  g_hash_table_iter_init (&iter, self->sorts);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &sort))
    g_variant_builder_add (&list, "(t@ay)", sort->count,
                           kiln_variant_new_bytes (sort->text, strlen (sort->text)));
  return g_variant_builder_end (&list);
}
