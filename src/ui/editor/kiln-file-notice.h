#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-document.h"

G_BEGIN_DECLS

/* A KilnFileNotice says that another program has changed or deleted a document's file, and asks
 * what to do. */
#define KILN_TYPE_FILE_NOTICE (kiln_file_notice_get_type ())
G_DECLARE_FINAL_TYPE (KilnFileNotice, kiln_file_notice, KILN, FILE_NOTICE, AdwBin)

void kiln_file_notice_bind (KilnFileNotice *self, KilnDocument *document);

G_END_DECLS
