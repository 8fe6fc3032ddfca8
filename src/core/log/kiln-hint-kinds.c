#include "config.h"

#include "core/log/kiln-hint-kinds.h"

#include <glib/gi18n-lib.h>

#include "core/log/kiln-wordings.h"

#define UNDECLARED                                                                                 \
  "(?:undeclared identifier|implicit declaration of function|undeclared function) '"
#define UNKNOWN_TYPE "(?:undeclared identifier|unknown type name) '"
#define UNSUPPORTED(extension)                                                                     \
  "extension '" extension "' is (?:un|not )supported|unsupported OpenCL extension '" extension "'"
#define NO_OVERLOAD(names)                                                                         \
  "call to '(?:_cl_|__cl_)?(" names                                                                \
  ")' is ambiguous|no matching function for call to '(?:_cl_)?(" names ")'"

#define NEEDS(name)                                                                                \
  /* Translators: in hints, keep {} and {feature}: a name from the log, and an extension */        \
  N_ ("{} needs {feature}."), .feature = (name),                                                   \
                              .fallback = N_ ("Test that macro with #ifdef, and keep a fallback.")
#define NEEDS_FOR_64_BITS(name)                                                                    \
  N_ ("{} on 64-bit values needs {feature}."),                                                     \
      .feature = (name), .fallback = N_ ("Without it, build the operation from 32-bit atomics.")

#define WIDTH "(?:2|3|4|8|16)"
#define FLOAT_POINTER "from '[^']*\\b(?:float|double) \\*"
#define AKA "(?: \\(aka '[^']*'\\))?"
#define PLAIN_POINTER "'(?![^']*__(?:global|local|constant|generic))[^']*'" AKA
#define SPACED_POINTER "'(?:const |volatile )*__(global|local|constant) [^']*'" AKA
#define NO_LANGUAGE_2 "^(?!.*-cl-std=CL[23])"
#define HOST_HEADERS                                                                               \
  "std(?:int|io|lib|bool|def|arg)\\.h|(?:math|string|assert|limits|float|inttypes|time)\\.h"
#define DRIVER_FILES "[^']*(?:\\.(?:bc|pch|pcm|spv)|opencl-c(?:-base)?\\.h|clc/clc\\.h)'"

#define OLD_ATOMICS "atomic_(?:add|sub|inc|dec|xchg|cmpxchg|min|max|and|or|xor)"

/* This matches OpenCL C's own functions, and what compilers turn them into. */
#define BUILTINS                                                                                                                                                         \
  "^(?:get_(?:(?:global|local|group|sub_group|enqueued_local)_(?:id|size|offset|linear_id|local_id)|num_(?:sub_)?groups|work_dim|image_(?:width|height|depth|dim))"      \
  "|barrier|(?:read_|write_)?mem_fence|(?:work|sub)_group_(?:barrier|all|any|broadcast|(?:reduce|scan)_\\w+)|async_work_group_\\w+|wait_group_events"                    \
  "|(?:read|write)_image(?:f|i|ui|h)|v(?:load|store)a?(?:_half)?\\d*(?:_rt[enpz])?|convert_u?(?:char|short|int|long|half|float|double)\\d*(?:_sat)?(?:_rt[enpz])?"       \
  "|atom(?:ic)?_(?:add|sub|inc|dec|xchg|cmpxchg|min|max|and|or|xor|fetch_\\w+)"                                                                                          \
  "|(?:native_|half_)?(?:a?(?:sin|cos|tan)(?:h|pi)?|atan2|sincos|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow[nr]?|r?sqrt|cbrt|recip)"                                            \
  "|f(?:abs|ma|max|min|mod)|floor|ceil|trunc|rint|hypot|erfc?|[lt]gamma|ldexp|frexp|mad(?:24|_hi|_sat)?|mul(?:24|_hi)|clz|popcount|printf"                               \
  "|min|max|clamp|mix|step|smoothstep|sign|dot|cross|length|distance|normalize|rotate|select|bitselect|shuffle2?|abs|upsample|round|fract|copysign|is(?:nan|inf|finite)" \
  "|llvm|__(?:clc|spirv|ocml|ockl|builtin)_\\w+|__\\w+(?:[sdt]i|[hsd]f)\\d|__gnu_\\w+_ieee)$"

#define VENDOR_FUNCTIONS                                                                           \
  "(?:amd_(?:bfe|bfm|b(?:it|yte)align|lerp|pack|unpack\\d|m?q?sad\\w*|m(?:in|ax|edian)3)|intel_(?:sub_group|work_group|convert|get)_\\w+|arm_(?:dot|get_core|matrix)\\w*|__builtin_amdgcn_\\w+)"

#define SPACING_ADVICE                                                                             \
  N_ ("This driver rejects extra white space in the options. Join them with single spaces, and trim both ends.")
#define SPLIT_PATH_ADVICE                                                                          \
  N_ ("The driver took “{}” for an option, so it probably split an -I path at a space. Give it the cooked source, which needs no -I.")
#define VENDOR_ADVICE                                                                              \
  N_ ("This is code for one vendor or chip. Guard it with the extension’s macro, and keep a plain fallback.")
#define BACK_END_ADVICE                                                                            \
  N_ ("The compiler’s back end failed on its own output, which is a bug in the driver. Try -cl-opt-disable, or another driver.")
#define BUILTIN_ADVICE N_ ("The driver has a built-in called {}. Give your function another name.")

static const KilnHintKind kinds[] = {
  { "option-spacing", KILN_IN_ERROR, "Invalid build options \".*(?:  | \")", NULL, SPACING_ADVICE },
  { "include-path-space", KILN_IN_ERROR, "Invalid build option: ([^-\\s]\\S*)", NULL,
    SPLIT_PATH_ADVICE, .options = "-I" },
  { "include-path-space", KILN_IN_OPTIONS, "(?:^| )-I ?[^\\s\"']*[^\\s\"'\\\\] ([^-\\s\"']\\S*)",
    NULL, SPLIT_PATH_ADVICE, KILN_ANY_HINT, .needs_silence = TRUE },
  { "include-path-quotes", KILN_IN_ERROR, "Failed to open directory '\"", NULL,
    N_ ("This driver keeps the quotes around an -I path as part of it. Drop them, or give it the cooked source, which needs no -I.") },
  { "language-version", KILN_IN_ERROR,
    "(?:invalid value .* in '|Invalid build option: |Unrecognized build options: )(-cl-std=[^\\s']*)",
    NULL,
    N_ ("The device does not take {}. Pass a version that it lists, spelt like -cl-std=CL1.2.") },
  { "unknown-option", KILN_IN_ERROR,
    "(?:Don't understand command line argument \"|unknown argument:? '|Invalid build option: |Unrecognized build options: )(-(?!cl-std=)[^\\s\"']+)",
    NULL,
    N_ ("The driver does not know {}. Check its spelling, and pass a vendor’s option only to that vendor’s platform."),
    "rejected-option" },
  { "option-spacing", KILN_IN_OPTIONS, "\\S(?: {2,}|\\n)", NULL, SPACING_ADVICE, KILN_ANY_HINT,
    .needs_silence = TRUE, .veto = "NVIDIA|AMD Accel|Intel\\(R\\) OpenCL|Portable Computing" },
  { "optional-feature", KILN_IN_ERROR,
    UNDECLARED
    "(work_group_(?:(?:reduce|scan_(?:in|ex)clusive)_(?:add|min|max)|all|any|broadcast))'",
    NULL, NEEDS ("__opencl_c_work_group_collective_functions") },
  { "optional-feature", KILN_IN_ERROR,
    UNDECLARED
    "(sub_group_(?:(?:reduce|scan_(?:in|ex)clusive)_(?:add|min|max)|all|any|broadcast|barrier)|get_(?:max_|num_|enqueued_num_)?sub_group(?:s|_size|_id|_local_id))'",
    NULL, NEEDS ("__opencl_c_subgroups") },
  { "optional-feature", KILN_IN_ERROR, UNDECLARED "(enqueue_kernel|get_default_queue)'", NULL,
    NEEDS ("__opencl_c_device_enqueue") },
  { "optional-feature", KILN_IN_ERROR,
    UNDECLARED
    "((?:(?:work_group_|sub_group_)?(?:reserve|commit)_)?(?:read|write)_pipe)'|does not support the '(pipe)' type|unknown type name '(pipe)'",
    NULL, NEEDS ("__opencl_c_pipes") },
  { "optional-feature", KILN_IN_ERROR, "^access qualifier can only be used for pipe",
    "\\b(pipe)\\s+\\w", NEEDS ("__opencl_c_pipes") },
  { "optional-feature", KILN_IN_ERROR,
    UNDECLARED "(to_(?:global|local|private))'|does not support the '(\\w*generic)' type", NULL,
    NEEDS ("__opencl_c_generic_address_space") },
  { "optional-feature", KILN_IN_ERROR,
    "^passing '(?:const )?__(?:global|local) .* of type '(?:const )?__private .* changes address space",
    NULL, N_ ("A plain pointer is private, and passing another kind for it needs {feature}."),
    .feature = "__opencl_c_generic_address_space",
    .fallback = N_ ("Without it, declare the parameter “global” or “local”.") },
  { "optional-feature", KILN_IN_ERROR,
    "access qualifier '\\w*(read_write)' can ?not be used for '[^']*image", NULL,
    NEEDS ("__opencl_c_read_write_images") },
  { "optional-feature", KILN_IN_ERROR,
    "program scope variable must reside in constant address space", NULL,
    N_ ("A variable outside functions that is not “constant” needs {feature}."),
    .feature = "__opencl_c_program_scope_global_variables",
    .fallback =
        N_ ("Without it, declare the variable “constant”, or pass a buffer to the kernel.") },
  { "newer-language", KILN_IN_ERROR,
    UNDECLARED
    "(atomic_(?:fetch_[a-z]+|load|store|exchange|compare_exchange_[a-z]+)|memory_order_seq_cst)'",
    NULL, NEEDS ("__opencl_c_atomic_order_seq_cst") },
  { "newer-language", KILN_IN_ERROR,
    UNDECLARED
    "(atomic_(?:(?:fetch_[a-z]+|load|store|exchange|compare_exchange_(?:weak|strong))_explicit|init|u?int|flag)|memory_(?:order|scope)_\\w+|get_(?:global|local)_linear_id|get_enqueued_local_size|work_group_barrier|ctz)'",
    NULL,
    N_ ("{} came with OpenCL C 2.0, and drivers default to 1.x. Pass -cl-std=CL2.0 or -cl-std=CL3.0, whichever the device lists."),
    "newer-language", .options = NO_LANGUAGE_2 },
  { "newer-language", KILN_IN_ERROR,
    "version 1\\.[01] does not support the '(static|extern)' storage class", NULL,
    N_ ("“{}” came with OpenCL C 1.2. Pass -cl-std=CL1.2 if the device lists it, or else leave the word out.") },
  { "host-header", KILN_IN_ERROR,
    "(?:['\"]|“)(" HOST_HEADERS
    ")(?:['\"]|”) (?:file|was) not found|open source file \"(" HOST_HEADERS ")\"",
    NULL,
    N_ ("{} is a header of the host’s C library, which OpenCL C does not have. Keep it out of kernels: their types and math functions are built in.") },
  { "header-not-found", KILN_IN_ERROR,
    "^'(?!" DRIVER_FILES
    ")[^']+' file not found|(?i:cannot|could not|can't) open (?:source|include) file|^cannot open file '(?!" DRIVER_FILES
    ")",
    NULL,
    N_ ("Drivers differ in where they look for headers. Pass -I, or give the driver the cooked source."),
    "host-header" },
  { "builtin-name", KILN_IN_ERROR, "'(?:_cl_)?(\\w+)' must have the 'overloadable' attribute", NULL,
    BUILTIN_ADVICE },
  { "builtin-name", KILN_IN_ERROR, "conflicting types for '(?:_cl_)?(\\w+)'", NULL, BUILTIN_ADVICE,
    .name = BUILTINS, .veto = "previous implicit declaration" },
  { "keyword-as-name", KILN_IN_ERROR,
    "^expected (?:identifier|member name|unqualified-id|expression)|^parameter name omitted",
    "\\w[\\s*]+(local|global|kernel|constant|private|generic|pipe|half|read_only|write_only)\\s*[,;=)[]",
    N_ ("“{}” is a keyword in OpenCL C, so it cannot be a name. Rename it.") },
  { "no-double", KILN_IN_ANY,
    "(?<!constant )requires cl_khr_fp64|Double type is not supported|cl_khr_fp64 ?: ?enable' before using|identifier \"double" WIDTH
    "?\" is undefined|'double' is not supported|" UNSUPPORTED ("cl_khr_fp64") "|" UNKNOWN_TYPE
                                                                              "double" WIDTH "'",
    NULL, N_ ("Doubles need {feature}."), .feature = "cl_khr_fp64",
    .fallback = N_ ("Without it, use float, and write 1.0f for 1.0.") },
  { "no-half", KILN_IN_ERROR,
    "(?:loading directly from|assigning directly to) pointer to type .*half|direct use of type \"half\"|of type '(?:const )?(?:__\\w+ )?half[^']*' is not allowed|half precision constant requires|" UNSUPPORTED (
        "cl_khr_fp16") "|" UNKNOWN_TYPE "half" WIDTH "'",
    NULL, N_ ("Computing with halves needs {feature}."), .feature = "cl_khr_fp16",
    .fallback = N_ ("Without it, half is only a storage format: use vload_half and vstore_half.") },
  { "no-atomics", KILN_IN_ERROR, NO_OVERLOAD ("atom_(?:add|sub|inc|dec|xchg|cmpxchg)"), NULL,
    NEEDS_FOR_64_BITS ("cl_khr_int64_base_atomics"), .veto = FLOAT_POINTER },
  { "no-atomics", KILN_IN_ERROR, NO_OVERLOAD ("atom_(?:min|max|and|or|xor)"), NULL,
    NEEDS_FOR_64_BITS ("cl_khr_int64_extended_atomics"), .veto = FLOAT_POINTER },
  { "no-atomics", KILN_IN_ERROR,
    "['\"](atom_\\w+)['\"] requires|" UNDECLARED
    "(?:_cl_)?(atom_(?:add|sub|inc|dec|xchg|cmpxchg|min|max|and|or|xor))'",
    NULL,
    N_ ("The device lacks {}, or wants its extension enabled with “#pragma OPENCL EXTENSION”. For 32-bit values, the atomic_… functions need none."),
    "no-atomics" },
  { "vendor-code", KILN_IN_ERROR,
    UNDECLARED VENDOR_FUNCTIONS
    "'|" UNDECLARED
    "asm'|instruction not supported on this GPU|cannot compile inline asm|invalid (?:instruction|output constraint)",
    NULL, VENDOR_ADVICE },
  { "vendor-code", KILN_IN_ERROR, KILN_MISSING_SYMBOL, NULL, VENDOR_ADVICE,
    .name = "^(?!__)" VENDOR_FUNCTIONS "$" },
  { "missing-builtin", KILN_IN_ERROR, KILN_MISSING_SYMBOL, NULL,
    N_ ("{} is one of OpenCL’s own functions, so the driver’s library lacks it or does not match its compiler. Unless the source declares it too, update or reinstall the driver."),
    .name = BUILTINS },
  { "undefined-function", KILN_IN_ERROR, KILN_MISSING_SYMBOL, NULL,
    N_ ("The function {} is declared but has no body. If it is defined as plain “inline”, write “static inline”."),
    .name = "^(?!" BUILTINS "|" VENDOR_FUNCTIONS
            "$|cl[A-Z]|main$|mem(?:cpy|set|move)$|[mc]alloc$|free$|s?rand$)",
    .veto = "implicit declaration of function" },
  { "atomic-type", KILN_IN_ERROR, NO_OVERLOAD (OLD_ATOMICS), NULL,
    N_ ("{} takes a pointer to a global or local 32-bit integer, and values of that type. For 64 bits, write atom_… in place of atomic_…; for floats, loop on atomic_cmpxchg.") },
  { "ambiguous-call", KILN_IN_ERROR,
    "call to '(?:_cl_|__cl_)?(f?(?:min|max)|clamp|mix|(?:smooth)?step|(?:native_|half_)?(?:pow[nr]?|divide)|fma|mad|m(?:ad|ul)(?:24|_hi)|fmod|atan2|hypot|copysign|ldexp|(?:bit)?select|rotate|dot|distance)' is ambiguous",
    NULL,
    N_ ("The arguments of {} mix types, such as float, double and int. Cast them to one type.") },
  { "ambiguous-call", KILN_IN_ERROR,
    "call to '(?:_cl_|__cl_)?((?:native_|half_)?(?:r?sqrt|exp(?:2|10)?|log(?:2|10)?|a?(?:sin|cos|tan)h?|recip)|fabs|floor|ceil|round|trunc|rint)' is ambiguous",
    NULL,
    N_ ("{} takes a floating-point value, and the argument has another type. Cast it to float.") },
  { "local-scope", KILN_IN_ERROR,
    "local address space can only be declared in the outermost|non-kernel function variable cannot be declared in local|local' can only appear in __kernel functions",
    NULL,
    N_ ("Local memory may be declared only at the top of a kernel, though some drivers let it pass. Declare it there, and pass a pointer.") },
  { "missing-global", KILN_IN_ERROR,
    "pointer arguments to kernel functions must reside in|kernel parameter cannot be declared as a pointer to the __private|invalid address space for (?:pointee of pointer )?argument to __kernel|kernel pointer arguments must point to",
    NULL,
    N_ ("A kernel’s pointer must say which memory it points into. For a buffer, put “global” before the type, as in “global float *data”."),
    .line_veto = "\\b(?:queue_t|clk_event_t|pipe)\\b" },
  { "missing-global", KILN_IN_ERROR,
    "^(?:(?:initializing|assigning to) " PLAIN_POINTER
    " (?:with an expression of type|from(?: incompatible type)?) " SPACED_POINTER
    "|(?:assigning|casting) " SPACED_POINTER " to (?:type )?" PLAIN_POINTER
    ") changes address space",
    NULL,
    N_ ("A plain pointer is for a work-item’s own variables. To point into {} memory, put “{}” before its type too.") },
  { "generic-pointer", KILN_IN_ERROR,
    "^passing '(?!.*(?:__global|__local|__constant|address_space\\()).* changes address space|from address space \"generic\" to address space \"private\"",
    NULL,
    N_ ("Plain pointers are generic here, but array parameters stay private. Write “T *p” for “T p[N]”, or pass -cl-std=CL1.2.") },
  { "too-much-local-memory", KILN_IN_ANY,
    "uses too much shared data|local memory (?:\\(\\d+\\) )?(?:limit exceeded|exceeds)|Threadgroup memory size .*exceeds",
    NULL, N_ ("The kernel needs more local memory than the device has. Shrink its local arrays.") },
  { "garbage-in-source", KILN_IN_ERROR, "source file is not valid UTF-8", NULL,
    N_ ("The source has stray bytes. If they vary from run to run, the host passes a buffer without its final NUL or with a wrong length.") },
  { "odd-character", KILN_IN_ERROR, "^unrecognized token|^non-ASCII characters are not allowed",
    NULL,
    N_ ("The line has an invisible or look-alike character, such as the byte order mark of a pasted header. Type it again."),
    "odd-character" },
  { "apple-compile-server", KILN_IN_ANY,
    "cvms_element_build|Compile Server Error|driver returned \\((?:517|10015)\\)", NULL,
    N_ ("Apple’s GPU compiler failed without saying why. Set CL_LOG_ERRORS=stdout for more, try the CPU device, and update macOS."),
    KILN_ANY_HINT, .needs_silence = TRUE },
  { "compiler-bug", KILN_IN_ANY, "LLVM ERROR(?!.*(?:inline asm|out of memory|IO failure|CommandLine))|error in backend: (?!.*inline asm)|Brig container validation|Broken (?:module|function) found|" KILN_BACK_END_FAILURE,
    NULL, BACK_END_ADVICE },
  { "compiler-bug", KILN_IN_ERROR, "^[A-Z].*!$", NULL, BACK_END_ADVICE,
    .needs = "(?m)^(?:" KILN_LLVM_INSTRUCTION ")" },
  { "driver-crashed", KILN_IN_ANY,
    "unable to execute command: (?:Segmentation|Abort|Bus|Illegal|Trace)|command failed due to signal|PLEASE submit a bug report|Stack dump:|UNREACHABLE executed|(?i:internal compiler error)",
    NULL,
    N_ ("The driver’s compiler crashed, which is a bug in the driver. Try -cl-opt-disable or another driver, and reduce the source for a report."),
    KILN_ANY_HINT },
  { "broken-driver", KILN_IN_ERROR,
    "cannot open file '" DRIVER_FILES "|^'" DRIVER_FILES
    " file not found|inconsistency in registered CommandLine|unknown target CPU|malformed or corrupted AST",
    NULL,
    N_ ("The driver’s installation is broken, or older than the chip, so every kernel will fail. Update or reinstall it.") },
  { "no-compiler", KILN_IN_ANY, "CL_COMPILER_NOT_AVAILABLE", NULL,
    N_ ("This platform has no compiler. Compile the kernel with the vendor’s offline tool, and load the binary."),
    .needs_silence = TRUE },
  { "misleading-log", KILN_IN_ANY, "fcl build \\d+ succeeded", NULL,
    N_ ("“fcl build succeeded” is only the first stage. Trust the status code, and build on a second driver to get a message."),
    KILN_ANY_HINT, .needs_silence = TRUE, .veto = "bcl build succeeded" },
  { "qualifier-order", KILN_IN_ERROR, "syntax error at 'inline'", NULL,
    N_ ("This parser wants qualifiers in one order. Put “__kernel” and “inline” first.") },
  { "glsl-line", KILN_IN_ERROR, "invalid filename for #line", NULL,
    N_ ("“#line N M” is GLSL. In OpenCL C, the second part is a file’s name in quotes.") },
  { "define-clash", KILN_IN_ERROR, "definition of macro '(\\w+)' conflicts with an identifier",
    NULL,
    N_ ("The macro {} rewrites a name in the driver’s own header. Rename it, best in capitals with a prefix.") },
  { "rejected-option", KILN_IN_OPTIONS, "-", NULL,
    N_ ("The driver refused the options, and did not say which. Leave them out one at a time, starting with any that belong to one vendor."),
    KILN_ANY_HINT, .needs_silence = TRUE },
  { "unclear-log", KILN_IN_ERROR,
    "^(?:\\d+ (?:warnings? and \\d+ )?errors? (?:generated|detected)|Failed to (?:compile|build device)|Creating the executable|Compiling CL to IR|Compil(?:ation|er frontend) failed|Device .* failed to build|" KILN_STAGE_FAILED
    ")",
    NULL,
    N_ ("The log only says that a stage failed. Build on another device, such as PoCL or Oclgrind, to get a message."),
    KILN_ANY_HINT, .needs_silence = TRUE },
};

const KilnHintKind *
kiln_hint_kind_list (gsize *n_kinds)
{
  *n_kinds = G_N_ELEMENTS (kinds);
  return kinds;
}
