#pragma once

#include "ui/documents/kiln-arguments.h"
#include "ui/documents/kiln-untitled-names.h"
#include "workbench/builds/kiln-overview.h"

G_BEGIN_DECLS

/* A KilnOpener opens files, in the order in which they were asked for.
 *
 * ::opened (KilnDocument *document) once it has its program; not for one that is only shown
 * ::batch-ended when the files that were asked for together have all been tried
 * ::failed (const char *path, const GError *error)
 * ::warned (const char *message) of a flaw in a file that opens all the same */
#define KILN_TYPE_OPENER (kiln_opener_get_type ())
G_DECLARE_FINAL_TYPE (KilnOpener, kiln_opener, KILN, OPENER, GObject)

KilnOpener *kiln_opener_new (KilnDocumentList *documents,
                             KilnProgramList *programs,
                             KilnDeviceSelection *devices,
                             KilnScheduler *scheduler,
                             KilnOverview *overview,
                             KilnFileMemory *file_memory,
                             KilnUntitledNames *untitled_names);

/* Opens sources, headers, projects and folders. The first of them that is a program becomes the
 * active one, unless it is a part of that. */
void kiln_opener_open (KilnOpener *self, const char *const *paths);

/* Opens a project that Kiln has just made of the user's own application. No option is held back. */
void kiln_opener_open_trusted (KilnOpener *self, const char *path);

/* Opens the files of the command line, with its options and devices. It takes @arguments. */
void kiln_opener_open_arguments (KilnOpener *self, KilnArguments *arguments);

/* The file at @old_path, and its neighbours, are to be reached by way of @path. Their tabs move
 * there with their unsaved changes, and @path is opened. */
void kiln_opener_follow (KilnOpener *self, const char *old_path, const char *path);

/* Shows a place in a file, and leaves the active program as it is. */
void kiln_opener_show (KilnOpener *self, const char *path, KilnPosition position);

KilnDocument *kiln_opener_open_untitled (KilnOpener *self);

/* A @stem names the document, as in "stem-1.cl". With no @options, it starts as any lone source
 * file. */
KilnDocument *kiln_opener_open_untitled_with_options (KilnOpener *self,
                                                      const char *stem,
                                                      const KilnOptions *options);

gboolean kiln_opener_is_busy (KilnOpener *self);

G_END_DECLS
