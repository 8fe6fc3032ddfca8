#include "config.h"

#include "workbench/lessons/kiln-lesson-text.h"

#include <cmark.h>
#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-error.h"

#define MAX_KIB 64
#define MAX_PASSAGES 64
#define MAX_INDENT 6
#define BLOCK_GAP "\n<span size='40%'>\n</span>"
#define CODE_FONT "face='monospace' size='92%' insert_hyphens='false'"
#define CODE_SPAN "<span " CODE_FONT " background='#a0a0a0' bgalpha='26%'>"
#define MAX_UNBROKEN 20

/* A Writer spells blocks in both forms at once. */
typedef struct
{
  GString *markup;
  GString *plain;
  guint depth;        /* So many lists are open. */
  gboolean is_in_gap; /* No text has come since the last gap or bullet. */
} Writer;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cmark_node, cmark_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cmark_iter, cmark_iter_free)

static Writer
writer_new (void)
{
  return (Writer){ g_string_new (NULL), g_string_new (NULL), .is_in_gap = TRUE };
}

static void
write_forms (Writer *self, const char *markup, const char *plain)
{
  g_string_append (self->markup, markup);
  g_string_append (self->plain, plain);
}

static void
write_text (Writer *self, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  write_forms (self, escaped, text);
  self->is_in_gap = FALSE;
}

static void
write_unbroken (Writer *self, const char *text)
{
  write_forms (self, strlen (text) <= MAX_UNBROKEN ? "<span allow_breaks='false'>" : "<span>", "");
  write_text (self, text);
  write_forms (self, "</span>", "");
}

/* Long code wraps at its spaces, since a break after the hyphen of a flag would be copied. */
static void
write_code (Writer *self, const char *code)
{
  g_auto (GStrv) pieces = g_strsplit (code, " ", strlen (code) <= MAX_UNBROKEN ? 1 : -1);

  write_forms (self, CODE_SPAN, "`");
  for (char **piece = pieces; *piece != NULL; piece++)
    {
      if (piece != pieces)
        write_text (self, " ");
      write_unbroken (self, *piece);
    }
  write_forms (self, "</span>", "`");
}

static void
write_gap (Writer *self)
{
  if (!self->is_in_gap)
    write_forms (self, BLOCK_GAP, "\n\n");
  self->is_in_gap = TRUE;
}

/* A list counts its items in its user data. */
static void
write_bullet (Writer *self, cmark_node *item)
{
  cmark_node *list = cmark_node_parent (item);
  int index = GPOINTER_TO_INT (cmark_node_get_user_data (list));
  int indent = 2 * (int) MIN (self->depth - 1, MAX_INDENT);
  g_autofree char *bullet =
      cmark_node_get_list_type (list) == CMARK_ORDERED_LIST
          ? g_strdup_printf ("%*s%d. ", indent, "", cmark_node_get_list_start (list) + index)
          : g_strdup_printf ("%*s• ", indent, "");

  cmark_node_set_user_data (list, GINT_TO_POINTER (index + 1));
  write_gap (self);
  write_forms (self, bullet, bullet);
}

static void
write_code_block (Writer *self, cmark_node *node)
{
  g_autofree char *code = g_strchomp (g_strdup (cmark_node_get_literal (node)));

  write_gap (self);
  write_forms (self, "<span " CODE_FONT ">", "");
  write_text (self, code);
  write_forms (self, "</span>", "");
}

static void
write_address (Writer *self, cmark_node *link)
{
  cmark_node *label = cmark_node_first_child (link);
  const char *address = cmark_node_get_url (link);
  g_autofree char *text = g_strdup_printf (" (%s)", address);

  if (*address != '\0' &&
      (label == NULL || g_strcmp0 (cmark_node_get_literal (label), address) != 0))
    write_text (self, text);
}

static void
enter (Writer *self, cmark_node *node)
{
  switch (cmark_node_get_type (node))
    {
    case CMARK_NODE_TEXT:
    case CMARK_NODE_HTML_INLINE:
      write_text (self, cmark_node_get_literal (node));
      break;
    case CMARK_NODE_CODE:
      write_code (self, cmark_node_get_literal (node));
      break;
    case CMARK_NODE_CODE_BLOCK:
    case CMARK_NODE_HTML_BLOCK:
      write_code_block (self, node);
      break;
    case CMARK_NODE_SOFTBREAK:
      write_forms (self, " ", "\n");
      break;
    case CMARK_NODE_LINEBREAK:
      write_forms (self, "\n", "\n");
      break;
    case CMARK_NODE_EMPH:
      write_forms (self, "<i>", "");
      break;
    case CMARK_NODE_HEADING:
      write_gap (self);
      G_GNUC_FALLTHROUGH;
    case CMARK_NODE_STRONG:
      write_forms (self, "<b>", "");
      break;
    case CMARK_NODE_PARAGRAPH:
      write_gap (self);
      break;
    case CMARK_NODE_LIST:
      self->depth++;
      break;
    case CMARK_NODE_ITEM:
      write_bullet (self, node);
      break;
    default:
      break;
    }
}

static void
leave (Writer *self, cmark_node *node)
{
  switch (cmark_node_get_type (node))
    {
    case CMARK_NODE_EMPH:
      write_forms (self, "</i>", "");
      break;
    case CMARK_NODE_HEADING:
    case CMARK_NODE_STRONG:
      write_forms (self, "</b>", "");
      break;
    case CMARK_NODE_LINK:
    case CMARK_NODE_IMAGE:
      write_address (self, node);
      break;
    case CMARK_NODE_LIST:
      self->depth--;
      break;
    default:
      break;
    }
}

static void
write_block (Writer *self, cmark_node *block)
{
  g_autoptr (cmark_iter) iter = cmark_iter_new (block);
  cmark_event_type event;

  while ((event = cmark_iter_next (iter)) != CMARK_EVENT_DONE)
    (event == CMARK_EVENT_ENTER ? enter : leave) (self, cmark_iter_get_node (iter));
}

static char *
dup_line (cmark_node *block)
{
  Writer writer = writer_new ();

  write_block (&writer, block);
  g_string_free (writer.markup, TRUE);
  g_string_replace (writer.plain, "`", "", 0);
  return g_strdelimit (g_string_free (writer.plain, FALSE), "\n", ' ');
}

static gboolean
is_heading (cmark_node *block, int level)
{
  return cmark_node_get_heading_level (block) == level;
}

static gboolean
is_summary (cmark_node *block)
{
  cmark_node *first = cmark_node_first_child (block);

  return cmark_node_get_type (first) == CMARK_NODE_EMPH && cmark_node_next (first) == NULL;
}

/* Returns the heading that follows the last rule which stands before a heading, or NULL. */
static cmark_node *
find_fold (cmark_node *document)
{
  cmark_node *block = cmark_node_last_child (document);

  while (block != NULL && !(is_heading (block, 2) && cmark_node_get_type (cmark_node_previous (
                                                         block)) == CMARK_NODE_THEMATIC_BREAK))
    block = cmark_node_previous (block);
  return block;
}

static void
passage_free (gpointer data)
{
  KilnPassage *self = data;

  g_free (self->heading);
  g_free (self->markup);
  g_free (self->plain);
  g_free (self);
}

/* Moves @block on to the next heading. */
static KilnPassage *
read_passage (cmark_node **block)
{
  KilnPassage *self = g_new0 (KilnPassage, 1);
  Writer writer = writer_new ();

  if (is_heading (*block, 2))
    {
      self->heading = dup_line (*block);
      *block = cmark_node_next (*block);
    }
  for (; *block != NULL && !is_heading (*block, 2); *block = cmark_node_next (*block))
    write_block (&writer, *block);

  self->markup = g_string_free (writer.markup, FALSE);
  self->plain = g_string_free (writer.plain, FALSE);
  return self;
}

static void
read_passages (KilnLessonText *self, cmark_node *block, cmark_node *fold)
{
  KilnPassage *task = NULL;
  gboolean is_folded = FALSE;

  while (block != NULL)
    {
      KilnPassage *passage;

      is_folded |= block == fold;
      g_ptr_array_add (self->passages, passage = read_passage (&block));
      if (is_folded)
        passage->role = KILN_PASSAGE_FOLDED;
      else if (passage->heading != NULL)
        task = passage;
    }
  if (task != NULL)
    task->role = KILN_PASSAGE_TASK;
}

static KilnLessonText *
refuse (GError **error)
{
  g_set_error (error, KILN_ERROR, KILN_ERROR_LIMIT,
               _ ("A lesson’s text may have at most %d KiB and %d sections."), MAX_KIB,
               MAX_PASSAGES);
  return NULL;
}

KilnLessonText *
kiln_lesson_text_parse (const char *markdown, GError **error)
{
  g_autoptr (KilnLessonText) self = g_new0 (KilnLessonText, 1);
  g_autoptr (cmark_node) document = NULL;
  gsize length = strlen (markdown);
  cmark_node *block;

  self->passages = g_ptr_array_new_with_free_func (passage_free);
  if (length > (gsize) MAX_KIB * 1024)
    return refuse (error);

  document = cmark_parse_document (markdown, length, CMARK_OPT_VALIDATE_UTF8);
  block = cmark_node_first_child (document);
  if (is_heading (block, 1))
    {
      self->title = dup_line (block);
      block = cmark_node_next (block);
    }
  if (is_summary (block))
    {
      self->summary = dup_line (block);
      block = cmark_node_next (block);
    }

  read_passages (self, block, find_fold (document));
  return self->passages->len <= MAX_PASSAGES ? g_steal_pointer (&self) : refuse (error);
}

gboolean
kiln_path_is_lesson_text (const char *path)
{
  return g_str_has_suffix (path, ".md") &&
         g_regex_match_simple ("/lesson(\\.[a-z]{2,3}(_[A-Z]{2})?)?\\.md$", path, G_REGEX_RAW, 0);
}

char *
kiln_lesson_text_dup_outline (void)
{
  return g_strdup_printf (
      "# %s\n\n*%s*\n\n%s\n\n## %s\n\n%s\n\n---\n\n## %s\n\n%s\n", _ ("A New Lesson"),
      _ ("The idea in a few words"),
      _ ("Explain the idea here. Save this file to see it as the students will."), _ ("Your Task"),
      _ ("Say what the student is to write or to mend."), _ ("Show a Hint"),
      _ ("The sections after the rule stay folded until the student opens them."));
}

void
kiln_lesson_text_free (KilnLessonText *self)
{
  g_free (self->title);
  g_free (self->summary);
  g_ptr_array_unref (self->passages);
  g_free (self);
}
