#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An OpenCL driver that is installed. Reference counted and read-only. */
typedef struct
{
  char *name;    /* "pocl", or "pocl@HOST" */
  char *stem;    /* of its .icd file, made unique on its host */
  char *host;    /* NULL if it is here */
  char *library; /* for dlopen() on its host; NULL if there is a @problem */
  char *problem;
  GStrv homes; /* the paths of the home folder on its host; NULL if it is here or they are untold */
} KilnDriver;

KilnDriver *kiln_driver_new (const char *name, const char *library);
KilnDriver *kiln_driver_ref (KilnDriver *self);
void kiln_driver_unref (KilnDriver *self);

gboolean kiln_driver_is_oclgrind (const KilnDriver *self);

/* The KilnDrivers in @places, each a folder of .icd files, one such file, or a library. */
GPtrArray *kiln_driver_list_places (const char *const *places);

/* What OCL_ICD_VENDORS names. Without it, the system's drivers, the bundled ones and Oclgrind. */
GPtrArray *kiln_driver_list_installed (void);

/* KilnDrivers as they travel from a host, in an "aa{sv}" that also tells its home folder. */
GVariant *kiln_driver_list_pack (GPtrArray *drivers);
GPtrArray *kiln_driver_list_unpack (GVariant *packed, const char *host);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDriver, kiln_driver_unref)

G_END_DECLS
