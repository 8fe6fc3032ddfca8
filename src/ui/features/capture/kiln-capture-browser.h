#pragma once

#include "ui/documents/kiln-opener.h"
#include "workbench/captures/kiln-open-capture.h"
#include "workbench/problems/kiln-problem-list.h"
#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A KilnCaptureBrowser keeps a KilnOpenCapture for each capture that is open, and opens their
 * builds and launches. The current one is that whose program was active last.
 *
 * ::switched when the current capture is another, or there is none
 * ::launch-opened (gboolean differs) when a launch has become the chosen set-up
 * ::kernel-shown (const char *name) when the editor goes to the first definition of its kernel
 * ::log-wanted (const char *path) when the user asks for a recorded log
 * ::failed (const char *message) */
#define KILN_TYPE_CAPTURE_BROWSER (kiln_capture_browser_get_type ())
G_DECLARE_FINAL_TYPE (KilnCaptureBrowser, kiln_capture_browser, KILN, CAPTURE_BROWSER, GObject)

typedef struct
{
  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnScheduler *scheduler;
  KilnProblemList *problems;
  KilnOpener *opener;
  KilnSetupForm *form;
} KilnCaptureModels;

/* The @models must last for as long as it is used. */
KilnCaptureBrowser *kiln_capture_browser_new (const KilnCaptureModels *models);

KilnDeviceSelection *kiln_capture_browser_get_devices (KilnCaptureBrowser *self);

/* Returns NULL while no capture is open. */
KilnOpenCapture *kiln_capture_browser_get_current (KilnCaptureBrowser *self);

/* Makes the program of an @item of the current capture the active one. It shows the kernel of a
 * launch, or the first recorded error of a build. It runs nothing. */
void kiln_capture_browser_open (KilnCaptureBrowser *self, KilnCaptureItem *item);

/* Opens a build, and asks for its log to be explained. */
void kiln_capture_browser_open_log (KilnCaptureBrowser *self, KilnCaptureItem *item);

G_END_DECLS
