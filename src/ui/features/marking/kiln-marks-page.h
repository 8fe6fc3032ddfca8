#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/marking/kiln-marking.h"

G_BEGIN_DECLS

typedef struct
{
  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  KilnOpener *opener;
  KilnProgramList *programs;
} KilnMarksModels;

/* A KilnMarksPage marks submissions against the active program, and lists them. Closing it stops
 * the marking. */
#define KILN_TYPE_MARKS_PAGE (kiln_marks_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnMarksPage, kiln_marks_page, KILN, MARKS_PAGE, AdwBin)

GtkWidget *kiln_marks_page_new (const KilnMarksModels *models);

/* These do what follows the user's choice of files or a folder, and of a place for the table. */
void kiln_marks_page_mark (KilnMarksPage *self, const char *const *places);
void kiln_marks_page_save (KilnMarksPage *self, const char *path);

G_END_DECLS
