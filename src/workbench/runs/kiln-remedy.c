#include "config.h"

#include "workbench/runs/kiln-remedy.h"

#include <glib/gi18n.h>

static KilnRemedy *
remedy_new (char *label, KilnSetup *mended)
{
  KilnRemedy *self = g_new (KilnRemedy, 1);

  *self = (KilnRemedy){ label, mended };
  return self;
}

void
kiln_remedy_free (KilnRemedy *self)
{
  g_free (self->label);
  kiln_setup_free (self->mended);
  g_free (self);
}

KilnRemedy *
kiln_remedy_new_for_arguments (const KilnSetup *setup,
                               const KilnSignature *signature,
                               GError **error)
{
  g_autoptr (KilnSetup) mended = kiln_setup_copy (setup);
  g_autoptr (GString) stale = g_string_new (NULL);
  guint n_stale = 0;

  for (guint i = 0; i < setup->arguments->len; i++)
    {
      const KilnBinding *argument = g_ptr_array_index (setup->arguments, i);

      if (kiln_signature_find (signature, argument->name, &(guint){ 0 },
                               n_stale == 0 ? error : NULL))
        continue;
      g_string_append_printf (stale, "%s%s=%s", n_stale++ > 0 ? ", " : "", argument->name,
                              argument->value);
      kiln_bindings_set (mended->arguments, argument->name, NULL, NULL);
    }
  if (n_stale == 0)
    return NULL;

  return remedy_new (
      /* Translators: a button; %s is one or more arguments, such as “n=4” */
      g_strdup_printf (ngettext ("Remove Argument %s", "Remove Arguments %s", n_stale), stale->str),
      g_steal_pointer (&mended));
}

static gboolean
takes_all (const KilnSignature *signature, GPtrArray *bindings)
{
  for (guint i = 0; i < bindings->len; i++)
    if (!kiln_signature_find (signature, ((const KilnBinding *) bindings->pdata[i])->name,
                              &(guint){ 0 }, NULL))
      return FALSE;
  return TRUE;
}

/* A renamed kernel is new to the text. But a set-up that names no kernel was for the only one that
 * there was, and so means an old one. A rating of 0 rules the candidate out. */
static guint
rate (const KilnSignature *candidate, const KilnSetup *setup, GPtrArray *earlier)
{
  gboolean fits =
      takes_all (candidate, setup->arguments) && takes_all (candidate, setup->expectations);
  gboolean is_new;

  if (earlier == NULL)
    return fits;

  is_new = kiln_signature_choose (earlier, candidate->name, NULL) == NULL;
  return is_new == (setup->kernel != NULL) ? 1 + fits : 0;
}

KilnRemedy *
kiln_remedy_new_for_kernel (const KilnSetup *setup, GPtrArray *candidates, GPtrArray *earlier)
{
  const KilnSignature *best = NULL;
  guint best_rating = 0;
  KilnSetup *mended;

  for (guint i = 0; i < candidates->len; i++)
    {
      guint rating = rate (candidates->pdata[i], setup, earlier);

      if (rating >= best_rating)
        best = rating > best_rating ? candidates->pdata[i] : NULL;
      best_rating = MAX (best_rating, rating);
    }
  if (best == NULL)
    return NULL;

  mended = kiln_setup_copy (setup);
  kiln_setup_set_text (&mended->kernel, best->name);
  /* Translators: a button; %s is the new name of a kernel */
  return remedy_new (g_strdup_printf (_ ("Keep Set-up for “%s”"), best->name), mended);
}
