#include "config.h"

#include "ui/features/report/kiln-draft.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "ui/documents/kiln-saver.h"
#include "workbench/files/kiln-cancellable.h"

typedef struct
{
  GListStore *devices;
  char *proposal;

  KilnDevice *chosen; /* borrowed; NULL leaves the choice to the subclass */
  gboolean allows_private;

  GCancellable *preparing;
  KilnBundle *bundle;
  KilnDevice *device; /* borrowed */
  char *error;
  GStrv withheld;
  gboolean withholds_data;
} KilnDraftPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (KilnDraft, kiln_draft, G_TYPE_OBJECT)

static guint changed_signal;

const KilnDraftWords kiln_report_words = {
  N_ ("Preparing the Report"),       N_ ("Nothing to Report"),
  N_ ("Device to Report On"),        N_ ("Choose Where the Report’s Folder Goes"),
  N_ ("Could Not Write the Report"), N_ ("Wrote the report to the folder “%s”"),
};

void
kiln_draft_conclude (KilnDraft *self, KilnBundle *bundle, KilnDevice *device, const char *error)
{
  KilnDraftPrivate *priv = kiln_draft_get_instance_private (self);

  g_clear_pointer (&priv->bundle, kiln_bundle_unref);
  priv->bundle = bundle != NULL ? kiln_bundle_ref (bundle) : NULL;
  priv->device = device;
  kiln_take_string (&priv->error, error != NULL ? g_utf8_make_valid (error, -1) : NULL);
  g_signal_emit (self, changed_signal, 0);
}

void
kiln_draft_renew (KilnDraft *self)
{
  KilnDraftPrivate *priv = kiln_draft_get_instance_private (self);

  kiln_draft_conclude (self, NULL, NULL, NULL);
  KILN_DRAFT_GET_CLASS (self)->prepare (self, priv->chosen, priv->allows_private,
                                        kiln_cancellable_renew (&priv->preparing));
}

void
kiln_draft_withhold (KilnDraft *self, const char *const *paths, gboolean is_data)
{
  KilnDraftPrivate *priv = kiln_draft_get_instance_private (self);

  g_strfreev (priv->withheld);
  priv->withheld = g_strdupv ((GStrv) paths);
  priv->withholds_data = is_data;
}

void
kiln_draft_propose (KilnDraft *self, const char *entry, const char *suffix)
{
  KilnDraftPrivate *priv = kiln_draft_get_instance_private (self);

  kiln_take_string (&priv->proposal, kiln_path_with_suffix (entry, suffix));
}

static void
kiln_draft_finalize (GObject *object)
{
  KilnDraftPrivate *priv = kiln_draft_get_instance_private (KILN_DRAFT (object));

  kiln_cancellable_clear (&priv->preparing);
  g_object_unref (priv->devices);
  g_free (priv->proposal);
  g_clear_pointer (&priv->bundle, kiln_bundle_unref);
  g_free (priv->error);
  g_strfreev (priv->withheld);

  G_OBJECT_CLASS (kiln_draft_parent_class)->finalize (object);
}

static void
kiln_draft_class_init (KilnDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_draft_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static KilnDraftPrivate *
get_private (KilnDraft *self)
{
  return kiln_draft_get_instance_private (self);
}

static void
kiln_draft_init (KilnDraft *self)
{
  get_private (self)->devices = g_list_store_new (KILN_TYPE_DEVICE);
}

const KilnDraftWords *
kiln_draft_get_words (KilnDraft *self)
{
  return KILN_DRAFT_GET_CLASS (self)->get_words (self);
}

KilnBundle *
kiln_draft_get_bundle (KilnDraft *self)
{
  return get_private (self)->bundle;
}

const char *
kiln_draft_get_error (KilnDraft *self)
{
  return get_private (self)->error;
}

GListStore *
kiln_draft_get_devices (KilnDraft *self)
{
  return get_private (self)->devices;
}

KilnDevice *
kiln_draft_get_device (KilnDraft *self)
{
  return get_private (self)->device;
}

void
kiln_draft_choose_device (KilnDraft *self, KilnDevice *device)
{
  g_return_if_fail (g_list_store_find (get_private (self)->devices, device, NULL));

  get_private (self)->chosen = device;
  kiln_draft_renew (self);
}

const char *const *
kiln_draft_get_withheld_paths (KilnDraft *self, gboolean *is_data)
{
  *is_data = get_private (self)->withholds_data;
  return get_private (self)->allows_private ? NULL
                                            : (const char *const *) get_private (self)->withheld;
}

void
kiln_draft_allow_private (KilnDraft *self)
{
  get_private (self)->allows_private = TRUE;
  kiln_draft_renew (self);
}

const char *
kiln_draft_get_proposal (KilnDraft *self)
{
  return get_private (self)->proposal;
}
