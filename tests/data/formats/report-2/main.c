/* Runs the OpenCL kernel squares, and checks the results.
 *
 *     cc main.c -lOpenCL -lm && ./a.out [DEVICE]
 *
 * Start it in this folder. DEVICE is a part of the name of a platform or a device.
 * It exits with 1 if a result is not as expected, and with 2 on any other error.
 */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Ends the program if a call has failed. CL/cl.h has the names of the error codes. */
static void check(cl_int status, const char *call)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with error %d\n", call, status);
        exit(2);
    }
}

#define CHECK(call) check(call, #call)

/* Returns memory that holds zeros. */
static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    check(memory != NULL ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "calloc");
    return memory;
}

/* Returns the text of a file. */
static char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0) {
        perror(path);
        exit(2);
    }
    char *content = allocate(size + 1);
    rewind(file);
    if (fread(content, 1, size, file) != (size_t) size) {
        fprintf(stderr, "%s cannot be read\n", path);
        exit(2);
    }
    fclose(file);
    return content;
}

/* Returns the first device that has the wanted text in its name or its platform's, or NULL. */
static cl_device_id find_device(const char *wanted)
{
    cl_platform_id platforms[16];
    cl_uint n_platforms = 0;
    clGetPlatformIDs(16, platforms, &n_platforms);
    for (cl_uint i = 0; i < n_platforms && i < 16; i++) {
        cl_device_id devices[16];
        cl_uint n_devices = 0;
        char platform[256] = "", name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 16, devices, &n_devices);
        for (cl_uint j = 0; j < n_devices && j < 16; j++) {
            clGetDeviceInfo(devices[j], CL_DEVICE_NAME, sizeof name, name, NULL);
            if (strstr(platform, wanted) != NULL || strstr(name, wanted) != NULL) {
                printf("Running on %s (%s)\n", name, platform);
                fflush(stdout);
                return devices[j];
            }
        }
    }
    return NULL;
}

/* Hands the text of a file to the driver. */
static cl_program load_program(cl_context context, const char *path)
{
    cl_int status;
    char *source = read_file(path);
    cl_program program =
        clCreateProgramWithSource(context, 1, (const char **) &source, NULL, &status);
    check(status, "clCreateProgramWithSource");
    free(source);
    return program;
}

/* Prints the compiler's log, and ends the program, if a call to the compiler has failed. */
static void check_build(cl_int status, const char *call, cl_program program, cl_device_id device)
{
    if (status != CL_SUCCESS && program != NULL) {
        size_t size = 0;
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
        char *log = allocate(size + 1);
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
        fprintf(stderr, "%s\n", log);
        free(log);
    }
    check(status, call);
}

/* Has the driver translate a source into code for the device. */
static cl_program build_program(cl_context context, cl_device_id device, const char *path,
                                const char *options)
{
    cl_program program = load_program(context, path);
    cl_int status = clBuildProgram(program, 1, &device, options, NULL, NULL);
    check_build(status, "clBuildProgram", program, device);
    return program;
}

static size_t n_wrong;

/* Counts a value that is further from the expected one than the tolerances allow, and prints the
 * first few. NaN agrees only with NaN, and an infinity only with itself. */
static void compare(double actual, double expected, double relative, double absolute,
                    const char *place, ...)
{
    int agrees = isfinite(actual) && isfinite(expected)
                     ? fabs(actual - expected) <= absolute + relative * fabs(expected)
                     : actual == expected || (isnan(actual) && isnan(expected));
    if (!agrees && n_wrong++ < 5) {
        va_list indices;
        va_start(indices, place);
        vprintf(place, indices);
        va_end(indices);
        printf(" is %.10g, but %.10g was expected\n", actual, expected);
    }
}

int main(int argc, char **argv)
{
    /* The driver had these settings. Those that you have set yourself stay. */
    if (argc == 1 && access("/usr/lib/oclgrind/liboclgrind-rt-icd.so", R_OK) == 0)
        setenv("OCL_ICD_VENDORS", "/usr/lib/oclgrind/liboclgrind-rt-icd.so", 0);

    /* Choose a device. A context holds its objects, and a queue takes commands for it. */
    cl_device_id device = find_device(argc > 1 ? argv[1] : "Oclgrind");
    if (device == NULL && argc == 1)
        device = find_device("");
    if (device == NULL) {
        fprintf(stderr, "There is no such OpenCL device. \"clinfo -l\" lists those there are.\n");
        return 2;
    }
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");

    /* Build the source, and look up each kernel by its name. */
    cl_program program = build_program(context, device, "squares.cl", "");
    cl_kernel squares_kernel = clCreateKernel(program, "squares", &status);
    check(status, "clCreateKernel");

    /* Prepare the arguments on the host. */
    cl_int *out = allocate(4 * sizeof *out);

    /* Copy the data into memory that the device can reach. */
    cl_mem out_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                       4 * sizeof *out, out, &status);
    check(status, "clCreateBuffer");

    /* Give the kernel its arguments, and launch it once for each work-item. */
    CHECK(clSetKernelArg(squares_kernel, 0, sizeof(cl_mem), &out_buffer));
    size_t global_size[] = {4};
    size_t local_size[] = {4};
    CHECK(clEnqueueNDRangeKernel(queue, squares_kernel, 1, NULL, global_size, local_size, 0, NULL,
                                 NULL));
    CHECK(clFinish(queue));

    /* Copy the results back to the host. */
    CHECK(clEnqueueReadBuffer(queue, out_buffer, CL_TRUE, 0, 4 * sizeof *out, out, 0, NULL, NULL));

    /* Compare out with what is expected. */
    cl_int out_expected[] = {0, 1, 4, 9};
    for (size_t i = 0; i < 4; i++)
        compare(out[i], out_expected[i], 0, 0, "out[%zu]", i);

    /* Give everything back. */
    clReleaseMemObject(out_buffer);
    free(out);
    clReleaseKernel(squares_kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);

    if (n_wrong > 0) {
        printf("The results are wrong. Differences: %zu\n", n_wrong);
        return 1;
    }
    puts("The results are as expected.");
    return 0;
}
