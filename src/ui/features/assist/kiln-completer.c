#include "config.h"

#include "ui/features/assist/kiln-completer.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-shorten.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/assist/kiln-completion-anchor.h"
#include "ui/features/assist/kiln-proposal-list.h"
#include "ui/features/assist/kiln-symbol-card.h"
#include "ui/features/assist/kiln-syntax.h"

#define MAX_NAME_LENGTH 40
#define MAX_PARAMETERS_LENGTH 36
#define MAX_TYPE_LENGTH 18
#define MAX_COMMENT_LENGTH 80
#define PAGE_SIZE 6

struct _KilnCompleter
{
  GObject parent_instance;

  KilnCodeModel *model; /* weak */
};

static void provider_init (GtkSourceCompletionProviderInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnCompleter,
                               kiln_completer,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                      provider_init))

/* The context's own bounds stop at the dots and dashes of a file's name. */
static gboolean
get_bounds (GtkSourceCompletionContext *context, GtkTextIter *start, GtkTextIter *end)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context));

  if (buffer == NULL)
    return FALSE;
  gtk_text_buffer_get_iter_at_mark (buffer, end, gtk_text_buffer_get_insert (buffer));
  return kiln_syntax_find_completion_start (end, start);
}

static gboolean
is_trigger (GtkSourceCompletionProvider *provider, const GtkTextIter *iter, gunichar typed)
{
  GtkTextIter before = *iter;

  if (typed == '>')
    return gtk_text_iter_backward_chars (&before, 2) && gtk_text_iter_get_char (&before) == '-';
  return typed == '.' ||
         ((typed == '"' || typed == '<' || typed == '/') && kiln_syntax_is_in_header_name (iter));
}

static void
refilter (GtkSourceCompletionProvider *provider,
          GtkSourceCompletionContext *context,
          GListModel *list)
{
  g_autofree char *word = NULL;
  GtkTextIter start, end;

  if (!KILN_IS_PROPOSAL_LIST (list) || !get_bounds (context, &start, &end))
    return;
  word = gtk_text_iter_get_slice (&start, &end);
  kiln_proposal_list_set_word (KILN_PROPOSAL_LIST (list), word);
}

static gboolean
was_asked_for (GtkSourceCompletionContext *context)
{
  return gtk_source_completion_context_get_activation (context) ==
         GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
}

static void
return_list (GTask *task, KilnAnswer *answer)
{
  GtkSourceCompletionContext *context = g_task_get_task_data (task);
  KilnProposalList *list = kiln_proposal_list_new (answer, was_asked_for (context));

  if (answer != NULL)
    refilter (g_task_get_source_object (task), context, G_LIST_MODEL (list));
  g_task_return_pointer (task, list, g_object_unref);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (KilnAnswer) answer = kiln_assistant_ask_finish (result, NULL);
  GtkSourceCompletionContext *context = g_task_get_task_data (task);
  GtkSourceView *view = gtk_source_completion_context_get_view (context);

  /* While the view still scrolls to the cursor, a list that opens by itself would be off screen. */
  if (!was_asked_for (context) && (view == NULL || !kiln_cursor_is_in_view (GTK_TEXT_VIEW (view))))
    g_clear_pointer (&answer, kiln_answer_unref);
  return_list (task, answer);
}

static void
populate_async (GtkSourceCompletionProvider *provider,
                GtkSourceCompletionContext *context,
                GCancellable *cancellable,
                GAsyncReadyCallback callback,
                gpointer user_data)
{
  KilnCodeModel *model = KILN_COMPLETER (provider)->model;
  KilnDocument *document = KILN_DOCUMENT (gtk_source_completion_context_get_buffer (context));
  g_autoptr (GTask) task = g_task_new (provider, cancellable, callback, user_data);
  GtkTextIter start, end;

  /* A context deletes its marks when it goes, which may be after its tab has closed. */
  g_object_set_data_full (G_OBJECT (context), "kiln-document", g_object_ref (document),
                          g_object_unref);
  g_task_set_task_data (task, g_object_ref (context), g_object_unref);
  if (model != NULL && kiln_code_model_knows (model, document) &&
      get_bounds (context, &start, &end))
    kiln_code_model_ask_async (model, KILN_QUESTION_COMPLETE, document,
                               kiln_position_from_iter (&end), cancellable, on_answered,
                               g_steal_pointer (&task));
  else
    return_list (task, NULL);
}

static GListModel *
populate_finish (GtkSourceCompletionProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* A signature is a type, the name, and perhaps parameters. */
static char *
dup_column (const KilnSymbol *symbol, GtkSourceCompletionColumn column)
{
  const char *signature = symbol->signatures[0] != NULL ? symbol->signatures[0] : "";
  const char *parameters = signature + strcspn (signature, "(");
  const char *name = g_strrstr_len (signature, parameters - signature, symbol->name);
  guint n_forms = g_strv_length ((char **) symbol->signatures);
  g_autofree char *text = NULL;

  switch (column)
    {
    case GTK_SOURCE_COMPLETION_COLUMN_BEFORE:
      if (name == NULL || name == signature)
        return g_strdup (kiln_symbol_get_kind_name (symbol));
      return g_strchomp (kiln_dup_shortened (signature, name - signature, MAX_TYPE_LENGTH));

    case GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT:
      return kiln_dup_shortened (symbol->name, strlen (symbol->name), MAX_NAME_LENGTH);

    case GTK_SOURCE_COMPLETION_COLUMN_AFTER:
      text = kiln_dup_shortened (parameters, strlen (parameters), MAX_PARAMETERS_LENGTH);
      return n_forms > 1 ? g_strdup_printf ("%s +%u", text, n_forms - 1) : g_steal_pointer (&text);

    case GTK_SOURCE_COMPLETION_COLUMN_COMMENT:
      if (*symbol->documentation == '\0')
        return NULL;
      return kiln_dup_shortened (symbol->documentation, strcspn (symbol->documentation, "\n"),
                                 MAX_COMMENT_LENGTH);

    case GTK_SOURCE_COMPLETION_COLUMN_ICON:
    case GTK_SOURCE_COMPLETION_COLUMN_DETAILS:
    default:
      return NULL;
    }
}

static void
display (GtkSourceCompletionProvider *provider,
         GtkSourceCompletionContext *context,
         GtkSourceCompletionProposal *proposal,
         GtkSourceCompletionCell *cell)
{
  GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column (cell);
  const KilnSymbol *symbol = kiln_symbol_item_get_symbol (KILN_SYMBOL_ITEM (proposal));
  g_autofree char *text = dup_column (symbol, column);

  if (column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT)
    {
      g_autofree char *word = gtk_source_completion_context_get_word (context);
      g_autofree char *folded = g_utf8_casefold (word, -1);
      g_autoptr (PangoAttrList) matched = gtk_source_completion_fuzzy_highlight (text, folded);

      gtk_source_completion_cell_set_text_with_attributes (cell, text, matched);
    }
  else if (column == GTK_SOURCE_COMPLETION_COLUMN_DETAILS)
    {
      KilnSymbolCard *card = g_object_new (KILN_TYPE_SYMBOL_CARD, NULL);

      kiln_symbol_card_describe (card, symbol, NULL);
      gtk_source_completion_cell_set_widget (cell, GTK_WIDGET (card));
    }
  else
    gtk_source_completion_cell_set_text (cell, text);
}

/* What ends a header's name, unless it is there already. */
static const char *
find_ending (const KilnSymbol *symbol, const GtkTextIter *iter)
{
  GtkTextIter opening = *iter;
  gunichar next = gtk_text_iter_get_char (iter);

  if (symbol->kind == KILN_SYMBOL_FOLDER)
    return next != '/' ? "/" : "";
  if (symbol->kind != KILN_SYMBOL_FILE || next == '"' || next == '>')
    return "";

  while (gtk_text_iter_backward_char (&opening) && gtk_text_iter_get_char (&opening) != '"')
    if (gtk_text_iter_get_char (&opening) == '<')
      return ">";
  return "\"";
}

static void
activate (GtkSourceCompletionProvider *provider,
          GtkSourceCompletionContext *context,
          GtkSourceCompletionProposal *proposal)
{
  const KilnSymbol *symbol = kiln_symbol_item_get_symbol (KILN_SYMBOL_ITEM (proposal));
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context));
  g_autofree char *text = NULL;
  GtkTextIter start, end;

  if (!get_bounds (context, &start, &end))
    return;

  text = g_strconcat (symbol->name, find_ending (symbol, &end), NULL);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static char *
get_title (GtkSourceCompletionProvider *provider)
{
  return g_strdup (_ ("Names"));
}

static void
provider_init (GtkSourceCompletionProviderInterface *iface)
{
  iface->get_title = get_title;
  iface->is_trigger = is_trigger;
  iface->populate_async = populate_async;
  iface->populate_finish = populate_finish;
  iface->refilter = refilter;
  iface->display = display;
  iface->activate = activate;
}

static void
kiln_completer_finalize (GObject *object)
{
  g_clear_weak_pointer (&KILN_COMPLETER (object)->model);

  G_OBJECT_CLASS (kiln_completer_parent_class)->finalize (object);
}

static void
kiln_completer_class_init (KilnCompleterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_completer_finalize;
}

static void
kiln_completer_init (KilnCompleter *self)
{
}

void
kiln_completer_attach (GtkSourceView *view, KilnCodeModel *model)
{
  g_autoptr (KilnCompleter) self = g_object_new (KILN_TYPE_COMPLETER, NULL);
  GtkSourceCompletion *completion = gtk_source_view_get_completion (view);

  g_set_weak_pointer (&self->model, model);
  kiln_completion_anchor_install (GTK_TEXT_VIEW (view));
  g_object_set (completion, "select-on-show", TRUE, "show-icons", FALSE, "page-size", PAGE_SIZE,
                NULL);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (self));
}
