#include "config.h"

#include "engine/report/kiln-shared-run.h"

#include <glib/gi18n.h>

#include "core/cook/kiln-dump.h"
#include "core/cook/kiln-sharing.h"
#include "core/export/kiln-bundle.h"
#include "core/kiln-error.h"
#include "core/kiln-paths.h"

static void
clear_source (gpointer data)
{
  KilnRunSource *source = data;

  g_free (source->name);
  g_object_unref (source->cooked);
  kiln_options_free (source->options);
}

static KilnSharedRun *
create (const KilnSetup *setup, const char *root, double timeout)
{
  KilnSharedRun *self = g_atomic_rc_box_new (KilnSharedRun);

  *self = (KilnSharedRun){
    g_array_new (FALSE, FALSE, sizeof (KilnRunSource)),
    NULL,
    kiln_setup_copy (setup),
    g_strdup (root),
    timeout,
    .outside = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .withheld = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .private_data = g_ptr_array_new_null_terminated (1, g_free, TRUE),
  };
  g_array_set_clear_func (self->sources, clear_source);
  return self;
}

/* Takes @cooked and @options. */
static void
add_source (KilnSharedRun *self, const char *name, KilnCooked *cooked, KilnOptions *options)
{
  g_array_append_vals (self->sources, &(KilnRunSource){ g_strdup (name), cooked, options }, 1);
}

static KilnCooked *
dup_shareable (KilnSharedRun *self, KilnCooked *cooked)
{
  KilnCooked *shareable = self->allows_private ? cooked : kiln_cooked_get_shareable (cooked);

  self->is_screened |= shareable != cooked;
  kiln_bundle_list_paths (self->outside, kiln_cooked_get_outside_paths (shareable));
  kiln_bundle_list_paths (self->withheld, kiln_cooked_get_withheld_paths (shareable));
  return g_object_ref (shareable);
}

KilnSharedRun *
kiln_shared_run_new (const KilnRunTarget *target,
                     const KilnSetup *setup,
                     const char *root,
                     gboolean allows_private)
{
  g_autofree char *beside = g_path_get_dirname (kiln_cooked_get_paths (target->cooked)[0]);
  KilnSharedRun *self = create (setup, root != NULL ? root : beside, target->timeout);

  self->allows_private = allows_private;
  add_source (self, NULL, dup_shareable (self, target->cooked),
              kiln_options_copy (target->options));
  for (const KilnRunSource *other = target->others; other < target->others + target->n_others;
       other++)
    add_source (self, other->name, dup_shareable (self, other->cooked),
                kiln_options_copy (other->options));
  if (target->reference != NULL)
    self->reference = dup_shareable (self, target->reference);
  return self;
}

KilnSharedRun *
kiln_shared_run_ref (KilnSharedRun *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnSharedRun *self = data;

  g_array_unref (self->sources);
  g_clear_object (&self->reference);
  kiln_setup_free (self->setup);
  g_free (self->root);
  g_ptr_array_unref (self->outside);
  g_ptr_array_unref (self->withheld);
  g_ptr_array_unref (self->private_data);
}

void
kiln_shared_run_unref (KilnSharedRun *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Whoever types a path as a flag knows of that file, but not of where a symlink leads. */
static void
screen_binding (KilnSharedRun *self, const KilnBinding *binding, const char *spelt)
{
  g_autofree char *path = kiln_path_resolve (spelt, self->setup->folder);
  g_autofree char *target = kiln_path_follow (path);
  g_autofree char *expanded = kiln_path_expand_home (spelt);
  g_autofree char *typed = g_canonicalize_filename (expanded, self->setup->folder);
  gboolean is_known = self->allows_private || (binding->is_flag && g_str_equal (typed, target));

  if (kiln_sharing_judge (target, KILN_SHARED_DATA, self->root, NULL) != KILN_SHARING_INSIDE)
    kiln_bundle_list_paths (is_known ? self->outside : self->private_data,
                            (const char *[]){ target, NULL });
}

gboolean
kiln_shared_run_screen_data (KilnSharedRun *self, GError **error)
{
  g_autoptr (GPtrArray) lists = kiln_setup_list_bindings (self->setup);

  for (guint i = 0; i < lists->len; i++)
    for (guint j = 0; j < ((GPtrArray *) lists->pdata[i])->len; j++)
      {
        const KilnBinding *binding = ((GPtrArray *) lists->pdata[i])->pdata[j];

        if (kiln_binding_get_path (binding) != NULL)
          screen_binding (self, binding, kiln_binding_get_path (binding));
      }

  if (self->private_data->len > 0)
    g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                         _ ("The run needs data from outside the project, which may be private."));
  return self->private_data->len == 0;
}

static KilnCooked *
redact_cooked (KilnCooked *cooked, const KilnRedactor *redactor, gboolean *has_changed)
{
  g_autoptr (GBytes) text = kiln_redact_bytes (redactor, kiln_cooked_get_text (cooked));

  if (g_bytes_equal (text, kiln_cooked_get_text (cooked)))
    return g_object_ref (cooked);
  *has_changed = TRUE;
  return kiln_dump_read (text, kiln_cooked_get_paths (cooked)[0]);
}

static gboolean
holds_home (const KilnOptions *options, const KilnRedactor *redactor)
{
  g_autofree char *sent = kiln_options_spell (options, "", NULL);
  g_autofree char *redacted = kiln_redact (redactor, sent);

  return g_strcmp0 (sent, redacted) != 0;
}

KilnSharedRun *
kiln_shared_run_dup_redacted (const KilnSharedRun *self,
                              const KilnRedactor *redactor,
                              gboolean *has_changed)
{
  KilnSharedRun *redacted = create (self->setup, self->root, self->timeout);

  *has_changed = FALSE;
  for (guint i = 0; i < self->sources->len; i++)
    {
      const KilnRunSource *source = kiln_shared_run_get_source (self, i);

      *has_changed |= holds_home (source->options, redactor);
      add_source (redacted, source->name, redact_cooked (source->cooked, redactor, has_changed),
                  kiln_redact_options (redactor, source->options));
    }
  if (self->reference != NULL)
    redacted->reference = redact_cooked (self->reference, redactor, has_changed);
  return redacted;
}

guint
kiln_shared_run_find_source (const KilnSharedRun *self, guint step)
{
  g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (self->setup, step, NULL);

  for (guint i = 1; i < self->sources->len; i++)
    if (g_strcmp0 (kiln_shared_run_get_source (self, i)->name, launch->program) == 0)
      return i;
  return 0;
}

KilnRunTarget
kiln_shared_run_get_target (const KilnSharedRun *self, KilnDevice *device)
{
  const KilnRunSource *first = kiln_shared_run_get_source (self, 0);

  return (KilnRunTarget){
    .device = device,
    .cooked = first->cooked,
    .options = first->options,
    .timeout = self->timeout,
    .others = first + 1,
    .n_others = self->sources->len - 1,
    .reference = self->reference,
  };
}
