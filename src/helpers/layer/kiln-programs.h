#pragma once

#include "helpers/layer/kiln-blobs.h"
#include "helpers/layer/kiln-lines.h"

/* These hooks note where each program comes from. */
void kiln_programs_install (cl_icd_dispatch *hooks);

/* Adds the fields of a build line that say where @program comes from. */
void kiln_program_describe (cl_program program, KilnLines *line);

/* Returns whether @program has a source, and gives the name of its blob. */
bool kiln_program_get_source (cl_program program, KilnBlobName *name);

/* Notes a program that a link has made. */
void kiln_program_add_linked (cl_program program);

/* A program may be built with other options for each device. */
void kiln_program_add_build (cl_program program, cl_device_id device, uint64_t build);
void kiln_program_forget_build (cl_program program, uint64_t build);

/* Returns the last build for @device, or else for any device, or else 0. */
uint64_t kiln_program_get_build (cl_program program, cl_device_id device);
