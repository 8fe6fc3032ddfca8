#pragma once

#include "core/export/kiln-bundle.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* A KilnDraft is a folder for other people, before it is written.
 *
 * ::changed when it has a bundle or an error, or no longer has one */
#define KILN_TYPE_DRAFT (kiln_draft_get_type ())
G_DECLARE_DERIVABLE_TYPE (KilnDraft, kiln_draft, KILN, DRAFT, GObject)

/* These texts of the dialog want gettext(). In @written, %s stands for a folder's name. */
typedef struct
{
  const char *busy;
  const char *empty;
  const char *devices;
  const char *where;
  const char *not_written;
  const char *written;
} KilnDraftWords;

extern const KilnDraftWords kiln_report_words;

struct _KilnDraftClass
{
  GObjectClass parent_class;

  const KilnDraftWords *(*get_words) (KilnDraft *self);

  /* Makes the bundle, and ends with kiln_draft_conclude() unless it has been cancelled. A NULL
   * @device leaves the choice to the draft. */
  void (*prepare) (KilnDraft *self,
                   KilnDevice *device,
                   gboolean allows_private,
                   GCancellable *cancellable);
};

const KilnDraftWords *kiln_draft_get_words (KilnDraft *self);

/* Both are NULL while it is being prepared. */
KilnBundle *kiln_draft_get_bundle (KilnDraft *self);
const char *kiln_draft_get_error (KilnDraft *self);

/* These return the KilnDevices that the draft can be for, and the one that its bundle is for.
 * Choosing one prepares the draft anew. */
GListStore *kiln_draft_get_devices (KilnDraft *self);
KilnDevice *kiln_draft_get_device (KilnDraft *self);
void kiln_draft_choose_device (KilnDraft *self, KilnDevice *device);

/* Returns the files that it leaves out because they may be private, or NULL. @is_data is set if
 * they are inputs or expected results. Allowing them prepares the draft anew. */
const char *const *kiln_draft_get_withheld_paths (KilnDraft *self, gboolean *is_data);
void kiln_draft_allow_private (KilnDraft *self);

/* Returns the path of a folder beside the program. */
const char *kiln_draft_get_proposal (KilnDraft *self);

/* The rest is for subclasses. */

void kiln_draft_propose (KilnDraft *self, const char *entry, const char *suffix);
void kiln_draft_renew (KilnDraft *self);
void kiln_draft_withhold (KilnDraft *self, const char *const *paths, gboolean is_data);

/* Gives the draft a @bundle for @device, or else an @error. */
void
kiln_draft_conclude (KilnDraft *self, KilnBundle *bundle, KilnDevice *device, const char *error);

G_END_DECLS
