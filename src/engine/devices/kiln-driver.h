#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnDriver is an OpenCL driver that is installed. It is reference counted and read-only. */
typedef struct
{
  char *name;    /* @name is "pocl", or "pocl@HOST". */
  char *stem;    /* @stem is that of the .icd file, made unique on its host. */
  char *host;    /* @host is NULL for this machine. */
  char *library; /* @library is for dlopen() on the host. It is NULL if there is a @problem. */
  char *problem;

  /* This names the kind of an offline compiler, which has no @library. See kiln-offline.h. */
  const char *offline_kind;

  /* @homes are the paths of the home folder on the host. It is NULL for this machine, or if the
   * host does not tell. */
  GStrv homes;
} KilnDriver;

KilnDriver *kiln_driver_new (const char *name, const char *library);
KilnDriver *kiln_driver_ref (KilnDriver *self);
void kiln_driver_unref (KilnDriver *self);

gboolean kiln_driver_is_oclgrind (const KilnDriver *self);

/* Returns the KilnDrivers in @places. Each place is a folder of .icd files, one such file, or a
 * library. */
GPtrArray *kiln_driver_list_places (const char *const *places);

/* Returns the drivers that OCL_ICD_VENDORS names, or else the system's drivers, the bundled ones
 * and Oclgrind. OCL_ICD_FILENAMES adds to either. This blocks. */
GPtrArray *kiln_driver_list_installed (void);

/* KilnDrivers travel from a host in an "aa{sv}" that also tells the host's home folder. */
GVariant *kiln_driver_list_pack (GPtrArray *drivers);
GPtrArray *kiln_driver_list_unpack (GVariant *packed, const char *host);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDriver, kiln_driver_unref)

G_END_DECLS
