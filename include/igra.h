/* Igra's C ABI. Generated from src/ffi by `cargo xtask bindings`; do not edit.
 *
 * Rules that every call shares:
 * - A failed call returns a status, changes nothing, and leaves its cause for igra_last_error.
 * - In a batch of queries, a bad item spoils its own slot only.
 * - Buffers belong to the caller, and no pointer is kept. NULL is valid with a count or capacity of 0.
 *   Input and output overlap only where a call says that they may.
 * - A result of unknown size takes a buffer, its capacity in elements, and `needed`, which gets the full size.
 * - Arguments come in this order: the object, what to work on and its count, options, outputs.
 * - A stride is the distance between elements in bytes, at least their size. The bytes between are never touched.
 * - NULL options mean the defaults. Otherwise start from igra_X_options_init(&options, sizeof options).
 * - Start any other struct from its igra_X_init, or from zeros if it has none. "Whether" means 1 or 0.
 * - An object takes many readers or one writer at a time; a conflict returns IGRA_BUSY at once.
 *   Destroy is never busy: the handle is invalid at once, and the last running call frees the object.
 * - Angles are radians. Shapes are closed, so touching counts. Ties go to the lowest id.
 *
 * Sections:
 * - Statuses, outcomes and shared types
 * - The library
 * - Maths and random numbers
 * - Transforms
 * - Shapes, meshes and tests between them
 * - The collision world, characters and projectiles
 * - Collision in 2D
 * - Ballistics and particles
 * - Nearest targets
 * - Paths on grids
 * - Tactics, sight and fog of war
 * - Paths on graphs
 * - Paths that follow changes, and paths through a world
 * - Navigation meshes
 * - Crowds
 * - Board games and opponents
 * - Dungeons and mazes
 * - Match-3
 * - Inventories
 * - Bit vectors
 * - Copies, hashes and saves of every object that changes
 * - Rollback and replays
 */

#ifndef IGRA_H
#define IGRA_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses, outcomes and shared types ---- */

// Did the call work? After a failure, `igra_last_error` has the cause. More codes may follow.
typedef int32_t IgraStatus;

// The call worked.
#define IGRA_OK 0

// An argument breaks a rule of the call. An illegal move is one too.
#define IGRA_INVALID_ARGUMENT 1

// A handle is null, destroyed, made up, or of another kind.
#define IGRA_INVALID_HANDLE 2

// `*needed` says how many elements the result has. Past UINT32_MAX the status is IGRA_LIMIT_EXCEEDED.
#define IGRA_BUFFER_TOO_SMALL 3

// A size or depth is past a limit that this header states.
#define IGRA_LIMIT_EXCEEDED 4

// Another call is using the object, and one of the two is a writer.
#define IGRA_BUSY 5

// The system refused an allocation.
#define IGRA_OUT_OF_MEMORY 6

// A fault in Igra. An object that the call was changing accepts only destroy from then on.
#define IGRA_INTERNAL_ERROR 7

// What did one item of a batch come to? More outcomes may follow; negative ones mean that the item was invalid.
typedef int32_t IgraOutcome;

// The item broke a rule, such as a query that is not finite or a ray with a zero direction.
#define IGRA_INVALID_ITEM (-1)

// A miss, no path, or not solved within the budget.
#define IGRA_NONE 0

// The item has an answer.
#define IGRA_FOUND 1

// The goal is out of reach, and the path ends as close to it as it can.
#define IGRA_PARTIAL 2

// The budget ran out first. Another call carries on.
#define IGRA_IN_PROGRESS 3

// Stands where an id does not apply.
#define IGRA_NO_ID 4294967295u

// The most elements in any one array. Some calls state a lower limit.
#define IGRA_MAX_COUNT 268435456

// The greatest stride, in bytes.
#define IGRA_MAX_STRIDE 1048576

// The most bytes in a save.
#define IGRA_MAX_SAVE_BYTES 1073741824

// A point or direction, laid out as Unity's Vector3.
typedef struct IgraVec3 {
    // The first coordinate.
    float x;
    // The second coordinate.
    float y;
    // The third coordinate.
    float z;
} IgraVec3;

// A rotation, as a unit quaternion.
typedef struct IgraQuat {
    // The axis's x, times the sine of half the angle.
    float x;
    // The axis's y, times the sine of half the angle.
    float y;
    // The axis's z, times the sine of half the angle.
    float z;
    // The cosine of half the angle.
    float w;
} IgraQuat;

// An axis-aligned box, its faces included.
typedef struct IgraAabb {
    // The lowest corner.
    IgraVec3 min;
    // The highest corner.
    IgraVec3 max;
} IgraAabb;

// A 4 x 4 matrix that multiplies column vectors.
typedef struct IgraMat4 {
    // Column-major: the translation is elements 12 to 14.
    float m[16];
} IgraMat4;

// Where one query's results are in the batch's buffer. With IGRA_BUFFER_TOO_SMALL these are still complete, and the
// buffer holds the results that fit.
typedef struct IgraSlots {
    // IGRA_FOUND where there is at least one result.
    IgraOutcome outcome;
    // The first result's index.
    uint32_t offset;
    // The number of results.
    uint32_t count;
} IgraSlots;

// A point or direction in 2D.
typedef struct IgraVec2 {
    // The first coordinate.
    float x;
    // The second coordinate.
    float y;
} IgraVec2;

// A cell of a grid or a board.
typedef struct IgraCell {
    // The column, from 0.
    int32_t x;
    // The row, from 0.
    int32_t y;
} IgraCell;

// A 2D transform, which takes p to `x_axis` * p.x + `y_axis` * p.y + `translation`.
typedef struct IgraAffine2 {
    // The image of (1, 0), as a direction.
    IgraVec2 x_axis;
    // The image of (0, 1), as a direction.
    IgraVec2 y_axis;
    // The image of the origin.
    IgraVec2 translation;
} IgraAffine2;

// An axis-aligned rectangle, its edges included.
typedef struct IgraAabb2 {
    // The lowest corner.
    IgraVec2 min;
    // The highest corner.
    IgraVec2 max;
} IgraAabb2;

/* ---- The library ---- */

// The version of this header: major << 16 | minor.
#define IGRA_ABI_VERSION 65537

// The most threads in the pool.
#define IGRA_MAX_THREADS 256

// The most objects alive at once.
#define IGRA_MAX_OBJECTS 1048576

// The SIMD level that every processor of the platform has: SSE2, NEON or WebAssembly SIMD.
#define IGRA_SIMD_BASELINE 0

// 256-bit vectors, on x86.
#define IGRA_SIMD_AVX2 1

// 512-bit vectors, on x86 from Ice Lake and Zen 4.
#define IGRA_SIMD_AVX512 2

// An engine's job system, as a parallel-for in the form that Box2D 3.1 takes. Start from zeros.
// Callbacks run on the thread that called Igra, must return on it, and must not throw.
typedef struct IgraScheduler {
    // Set it to `sizeof(IgraScheduler)`.
    uint32_t struct_size;
    // How many threads may run one batch, its caller included: from 1 to IGRA_MAX_THREADS.
    uint32_t thread_count;
    // Passed to both callbacks.
    void *user;
    // Schedules calls of `task` whose ranges cover 0 to `count`, on any threads, in any order, and returns a job for
    // `finish`. NULL means that no call is pending. Tasks never wait for each other, and ignore `worker`.
    void *(*enqueue)(void (*task)(int32_t start, int32_t end, uint32_t worker, void *context),
                     int32_t count,
                     int32_t min_range,
                     void *context,
                     void *user);
    // Returns once no call of the job is running or pending. The batch's work has all been taken by then, so calls
    // that have not started may be dropped.
    void (*finish)(void *job, void *user);
} IgraScheduler;

// An engine's allocator. Start from zeros.
// Callbacks run concurrently on any threads, and must not throw or call Igra.
typedef struct IgraAllocator {
    // Set it to `sizeof(IgraAllocator)`.
    uint32_t struct_size;
    // Leave it 0.
    uint32_t reserved;
    // Passed to both callbacks.
    void *user;
    // Returns a block, or NULL. The size is not 0, and the alignment is a power of two from 16.
    void *(*allocate)(uint64_t size, uint64_t alignment, void *user);
    // Frees a block, given the size and alignment that it was allocated with.
    void (*deallocate)(void *block, uint64_t size, uint64_t alignment, void *user);
} IgraAllocator;

// major << 16 | minor. A library suits a header of the same major and no greater minor.
uint32_t igra_abi_version(void);

// Copies the UTF-8 message of this thread's last failed call, cut to fit and NUL-terminated.
// Returns its full length without the NUL. A `buffer` of NULL asks for that alone.
uint32_t igra_last_error(char *buffer, uint32_t capacity);

// Sets how many threads run a large batch, its caller included. 0, the default, is one per core, and 1 keeps all work
// on the caller. At most IGRA_MAX_THREADS. It also caps a lent scheduler. Joins Igra's own threads.
IgraStatus igra_set_thread_count(uint32_t threads);

// 0 keeps this thread's calls off the pool, and 1 (the default) allows it.
// An engine's own jobs pass 0, and then call in on sub-ranges.
IgraStatus igra_set_thread_uses_pool(uint32_t uses_pool);

// The IGRA_SIMD_ level that kernels use now.
uint32_t igra_simd_level(void);

// Keeps kernels at or below an IGRA_SIMD_ level, for the whole process. Results do not change.
IgraStatus igra_set_simd_limit(uint32_t limit);

// How many objects have been created and not yet freed.
uint32_t igra_live_objects(void);

// Runs a fixed scenario through every domain, and writes the hash of its results, which is the same on every
// machine. If this machine's differs, the status is IGRA_INTERNAL_ERROR and the message names the domain.
IgraStatus igra_self_test(uint64_t *hash);

// Joins the pool's threads and frees scratch memory. Call it before unloading the library.
// Objects stay valid, and later calls start the pool again.
IgraStatus igra_shutdown(void);

// Runs large batches on the engine's threads, and joins Igra's own. A `scheduler` of NULL goes back to those.
// The struct is copied. Waits for batches that are using the previous scheduler, which is never called afterwards.
IgraStatus igra_set_scheduler(const IgraScheduler *scheduler);

// Takes Igra's memory from the engine. An `allocator` of NULL goes back to the system's. The struct is copied.
// Call it first: it is refused while igra_allocated_bytes is not 0.
IgraStatus igra_set_allocator(const IgraAllocator *allocator);

// How many bytes Igra holds on the heap, in objects and scratch memory.
uint64_t igra_allocated_bytes(void);

/* ---- Maths and random numbers ---- */

// The sine of x.
#define IGRA_MATH_SIN 0

// The cosine of x.
#define IGRA_MATH_COS 1

// The tangent of x.
#define IGRA_MATH_TAN 2

// The arcsine of x.
#define IGRA_MATH_ASIN 3

// The arccosine of x.
#define IGRA_MATH_ACOS 4

// The arctangent of x.
#define IGRA_MATH_ATAN 5

// e to the power x.
#define IGRA_MATH_EXP 6

// The natural logarithm of x.
#define IGRA_MATH_LOG 7

// The square root of x.
#define IGRA_MATH_SQRT 8

// A PCG32 generator that the caller owns. Copy it to save or replay a sequence.
typedef struct IgraRandom {
    // Changes with each draw.
    uint64_t state;
    // Selects the stream.
    uint64_t increment;
} IgraRandom;

// An IGRA_MATH_ function of each x, with the same bits on every machine, which a platform's own do not promise.
IgraStatus igra_math_evaluate(uint32_t function, const float *x, uint32_t count, float *out);

// The angle of each point (x, y), with the same bits on every machine.
IgraStatus igra_math_atan2(const float *y, const float *x, uint32_t count, float *out);

// Each x to the power y, with the same bits on every machine.
IgraStatus igra_math_pow(const float *x, const float *y, uint32_t count, float *out);

// Starts one of a seed's many separate sequences. It is the same on every machine and in every release.
IgraStatus igra_random_seed(uint64_t seed, uint64_t stream, IgraRandom *out);

// Unbiased integers from `low` to `high`, both included.
IgraStatus igra_random_integers(IgraRandom *random, int32_t low, int32_t high, uint32_t count, int32_t *out);

// low + (high - low) * u, where u is a multiple of 2^-24 from 0 up to but not including 1.
IgraStatus igra_random_floats(IgraRandom *random, float low, float high, uint32_t count, float *out);

// Points spread evenly over the unit sphere.
IgraStatus igra_random_directions(IgraRandom *random, uint32_t count, IgraVec3 *out);

// Points spread evenly round the unit circle.
IgraStatus igra_random_directions_2d(IgraRandom *random, uint32_t count, IgraVec2 *out);

/* ---- Transforms ---- */

// A vector that the affine part of a matrix moves.
#define IGRA_VECTOR_POINT 0

// A vector that is neither moved nor normalised.
#define IGRA_VECTOR_DIRECTION 1

// A vector kept perpendicular to its surface and on the same side. It comes out unit length, or zero if flattened.
#define IGRA_VECTOR_NORMAL 2

// A point that goes through the whole matrix, and is divided by its w.
#define IGRA_VECTOR_PROJECTED 3

// Moves by `vector`.
#define IGRA_STEP_TRANSLATE 0

// Scales each axis by the factors in `vector`.
#define IGRA_STEP_SCALE 1

// Scales by `amount` along the direction `vector`.
#define IGRA_STEP_SCALE_ALONG 2

// Turns by the angle `amount` about the line along `vector`, which 2D ignores. About z, x turns toward y.
#define IGRA_STEP_ROTATE 3

// Turns by the angles in `vector`, in Unity's order: about z, then x, then y. Not in 2D.
#define IGRA_STEP_ROTATE_EULER 4

// The shortest turn from the direction `vector` to the direction `second`.
#define IGRA_STEP_ROTATE_FROM_TO 5

// Places an object at `pivot`, with its +z (in 2D, its +x) toward the point `vector` and its +y near `second`.
#define IGRA_STEP_LOOK_AT 6

// Mirrors in the plane (in 2D, the line) whose normal is `vector`.
#define IGRA_STEP_REFLECT_IN_PLANE 7

// Reflects through the line along `vector`.
#define IGRA_STEP_REFLECT_IN_LINE 8

// Reflects through `pivot`.
#define IGRA_STEP_REFLECT_IN_POINT 9

// Slides each point by `vector` times its height above the plane (in 2D, the line) whose normal is `second`.
#define IGRA_STEP_SHEAR 10

// One step of a transform. A pivot stays where it is, and directions may have any length.
typedef struct IgraTransformStep {
    // An IGRA_STEP_ kind. Set the fields that it names, and leave the others 0.
    uint32_t kind;
    // As the kind says.
    IgraVec3 vector;
    // As the kind says.
    IgraVec3 second;
    // An angle or a factor.
    float amount;
    // A point that stays where it is: the centre, or one on the step's line or plane.
    IgraVec3 pivot;
} IgraTransformStep;

// An IgraTransformStep in 2D.
typedef struct IgraTransformStep2 {
    // An IGRA_STEP_ kind. Set the fields that it names, and leave the others 0.
    uint32_t kind;
    // As the kind says.
    IgraVec2 vector;
    // As the kind says.
    IgraVec2 second;
    // An angle or a factor.
    float amount;
    // A point that stays where it is: the centre, or one on the step's line or plane.
    IgraVec2 pivot;
} IgraTransformStep2;

// Applies the affine part of the matrix. Strides are in bytes. `out` may be `points` itself, with the same stride.
IgraStatus igra_transform_points(const IgraMat4 *matrix,
                                 const IgraVec3 *points,
                                 uint32_t stride,
                                 uint32_t count,
                                 IgraVec3 *out,
                                 uint32_t out_stride);

// Transforms vectors of an IGRA_VECTOR_ kind. `matrix_count` is 1, or `count` for a matrix each.
// `out` may be `vectors` itself, with the same stride.
IgraStatus igra_transform_vectors(uint32_t kind,
                                  const IgraMat4 *matrices,
                                  uint32_t matrix_count,
                                  const IgraVec3 *vectors,
                                  uint32_t stride,
                                  uint32_t count,
                                  IgraVec3 *out,
                                  uint32_t out_stride);

// The tightest box round each transformed box. `matrix_count` is 1, or `count` for a matrix each.
IgraStatus igra_transform_boxes(const IgraMat4 *matrices,
                                uint32_t matrix_count,
                                const IgraAabb *boxes,
                                uint32_t count,
                                IgraAabb *out);

// `igra_transform_vectors` in 2D.
IgraStatus igra_transform_vectors_2d(uint32_t kind,
                                     const IgraAffine2 *matrices,
                                     uint32_t matrix_count,
                                     const IgraVec2 *vectors,
                                     uint32_t stride,
                                     uint32_t count,
                                     IgraVec2 *out,
                                     uint32_t out_stride);

// `igra_transform_boxes` in 2D.
IgraStatus igra_transform_boxes_2d(const IgraAffine2 *matrices,
                                   uint32_t matrix_count,
                                   const IgraAabb2 *boxes,
                                   uint32_t count,
                                   IgraAabb2 *out);

// left * right, in which the right one applies first. Each side's count is 1 or `count`.
IgraStatus igra_transform_multiply(const IgraMat4 *left,
                                   uint32_t left_count,
                                   const IgraMat4 *right,
                                   uint32_t right_count,
                                   uint32_t count,
                                   IgraMat4 *out);

// Inverts each matrix. One that is singular, or so nearly that its inverse would be noise, has the outcome IGRA_NONE,
// and one that is not finite IGRA_INVALID_ITEM. Both give zeros.
IgraStatus igra_transform_invert(const IgraMat4 *matrices,
                                 uint32_t count,
                                 IgraMat4 *out,
                                 IgraOutcome *outcomes);

// World matrices: out[i] = out[parents[i]] * locals[i], where a root's parent is IGRA_NO_ID. Nodes may come in any
// order and to any depth. A cycle fails the call, and the message names a node of it.
IgraStatus igra_transform_world_matrices(const IgraMat4 *locals,
                                         const uint32_t *parents,
                                         uint32_t count,
                                         IgraMat4 *out);

// `igra_transform_multiply` in 2D.
IgraStatus igra_transform_multiply_2d(const IgraAffine2 *left,
                                      uint32_t left_count,
                                      const IgraAffine2 *right,
                                      uint32_t right_count,
                                      uint32_t count,
                                      IgraAffine2 *out);

// `igra_transform_invert` in 2D.
IgraStatus igra_transform_invert_2d(const IgraAffine2 *matrices,
                                    uint32_t count,
                                    IgraAffine2 *out,
                                    IgraOutcome *outcomes);

// `igra_transform_world_matrices` in 2D.
IgraStatus igra_transform_world_matrices_2d(const IgraAffine2 *locals,
                                            const uint32_t *parents,
                                            uint32_t count,
                                            IgraAffine2 *out);

// Builds matrices that scale, then rotate, then translate. The arrays are packed.
IgraStatus igra_transform_compose(const IgraVec3 *positions,
                                  const IgraQuat *rotations,
                                  const IgraVec3 *scales,
                                  uint32_t count,
                                  IgraMat4 *out);

// `igra_transform_compose` in 2D. A positive angle turns x toward y.
IgraStatus igra_transform_compose_2d(const IgraVec2 *positions,
                                     const float *angles,
                                     const IgraVec2 *scales,
                                     uint32_t count,
                                     IgraAffine2 *out);

// Undoes `igra_transform_compose`. A mirror gives a negative x scale. A flattened axis gives a zero scale and still a
// unit rotation. Shear is lost.
IgraStatus igra_transform_decompose(const IgraMat4 *matrices,
                                    uint32_t count,
                                    IgraVec3 *positions,
                                    IgraQuat *rotations,
                                    IgraVec3 *scales);

// `igra_transform_decompose` in 2D.
IgraStatus igra_transform_decompose_2d(const IgraAffine2 *matrices,
                                       uint32_t count,
                                       IgraVec2 *positions,
                                       float *angles,
                                       IgraVec2 *scales);

// Blends positions or scales of `dimensions` floats each, from 1 to 4. A weight of 0 gives `from` and 1 gives `to`;
// others extrapolate. `weight_count` is 1 or `count`.
IgraStatus igra_transform_lerp(uint32_t dimensions,
                               const float *from,
                               const float *to,
                               const float *weights,
                               uint32_t weight_count,
                               uint32_t count,
                               float *out);

// Blends angles the short way round. `weight_count` is 1 or `count`.
IgraStatus igra_transform_lerp_angles(const float *from,
                                      const float *to,
                                      const float *weights,
                                      uint32_t weight_count,
                                      uint32_t count,
                                      float *out);

// Blends rotations the short way round, along the arc of `igra_transform_slerp` but faster in the middle.
// `weight_count` is 1 or `count`.
IgraStatus igra_transform_lerp_rotations(const IgraQuat *from,
                                         const IgraQuat *to,
                                         const float *weights,
                                         uint32_t weight_count,
                                         uint32_t count,
                                         IgraQuat *out);

// Blends rotations the short way round, at a steady rate. `weight_count` is 1 or `count`.
IgraStatus igra_transform_slerp(const IgraQuat *from,
                                const IgraQuat *to,
                                const float *weights,
                                uint32_t weight_count,
                                uint32_t count,
                                IgraQuat *out);

// Euler angles in Unity's order: about z, then x, then y. x is within pi/2 of 0, and the others within pi.
IgraStatus igra_transform_euler_angles(const IgraQuat *rotations, uint32_t count, IgraVec3 *out);

// Moves and turns poses in place, at steady velocities for `seconds`. Angular velocities are radians a second about
// world axes. `positions` and `velocities` may be NULL together, as may `rotations` and `angular_velocities`.
IgraStatus igra_transform_advance(IgraVec3 *positions,
                                  const IgraVec3 *velocities,
                                  IgraQuat *rotations,
                                  const IgraVec3 *angular_velocities,
                                  uint32_t count,
                                  float seconds);

// The matrix of each step. A step of an unknown kind, with a zero direction or not finite gives the identity, and the
// outcome IGRA_INVALID_ITEM. `outcomes` may be NULL.
IgraStatus igra_transform_build(const IgraTransformStep *steps,
                                uint32_t count,
                                IgraMat4 *out,
                                IgraOutcome *outcomes);

// `igra_transform_build` in 2D. `outcomes` may be NULL.
IgraStatus igra_transform_build_2d(const IgraTransformStep2 *steps,
                                   uint32_t count,
                                   IgraAffine2 *out,
                                   IgraOutcome *outcomes);

// Like `igra_transform_build`, giving quaternions. Only the rotating kinds and IGRA_STEP_LOOK_AT are valid. `outcomes`
// may be NULL.
IgraStatus igra_transform_build_rotations(const IgraTransformStep *steps,
                                          uint32_t count,
                                          IgraQuat *out,
                                          IgraOutcome *outcomes);

/* ---- Shapes, meshes and tests between them ---- */

// The greatest size of a coordinate or a length in a mesh, a shape, a pose or a ray's origin.
#define IGRA_MAX_COORDINATE 1000000000

// A hit's flag: the query began inside a solid, or touching it.
#define IGRA_HIT_STARTED_INSIDE 1u

// A hit's flag: the ray runs along (b - a) x (c - a), not against it.
#define IGRA_HIT_BACK_FACE 2u

// A body's kind: all within `radius` of the point `a`.
#define IGRA_SHAPE_SPHERE 0

// A body's kind: all within `radius` of the segment from `a` to `b`.
#define IGRA_SHAPE_CAPSULE 1

// A body's kind: all within `radius` of the box with centre `a` and half extents `b`.
#define IGRA_SHAPE_BOX 2

// A body's kind: the surface with corners `a`, `b` and `c`.
#define IGRA_SHAPE_TRIANGLE 3

// A body's kind: the solid half-space where dot(a, p) + radius <= 0.
#define IGRA_SHAPE_HALF_SPACE 4

// A body's kind: the IgraMesh whose bits are in `geometry`, scaled by `b`.
#define IGRA_SHAPE_MESH 5

// A body's kind: the IgraCompound whose bits are in `geometry`.
#define IGRA_SHAPE_COMPOUND 6

// The most parts in a compound.
#define IGRA_MAX_PARTS 1048576

// The most triangles in a mesh or a heightfield.
#define IGRA_MAX_TRIANGLES 67108864

// The most points that a hull is built from.
#define IGRA_MAX_HULL_POINTS 4194304

// A fit: the smallest sphere.
#define IGRA_FIT_SPHERE 0

// A fit: the smallest unturned box.
#define IGRA_FIT_BOX 1

// A fit: a turned box of small surface, from at most IGRA_MAX_HULL_POINTS points.
#define IGRA_FIT_ORIENTED_BOX 2

// A fit: the capsule of least volume along an axis of that turned box.
#define IGRA_FIT_CAPSULE 3

// A side: wholly behind one of the planes, so outside a frustum.
#define IGRA_SIDE_BEHIND 0

// A side: it touches a plane, or has a NaN.
#define IGRA_SIDE_CROSSING 1

// A side: wholly in front of every plane.
#define IGRA_SIDE_IN_FRONT 2

// The most planes in one test.
#define IGRA_MAX_PLANES 32

// A shape in its place. Start from all zeros, which is a point at the origin. Sizes may be 0, but not negative.
typedef struct IgraBody {
    // One of IGRA_SHAPE_*. Its comment says what `radius`, `a`, `b`, `c` and `geometry` mean.
    uint32_t kind;
    // How far the shape reaches beyond its core.
    float radius;
    // In the shape's own space.
    IgraVec3 a;
    // In the shape's own space.
    IgraVec3 b;
    // In the shape's own space.
    IgraVec3 c;
    // Where the shape's origin is.
    IgraVec3 position;
    // Need not be unit length. All zeros mean unturned.
    IgraQuat rotation;
    // The bits of a mesh's or compound's handle.
    uint64_t geometry;
} IgraBody;

// Several bodies that move and report as one shape. It never changes.
typedef struct IgraCompound {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraCompound;

// A triangle mesh, a heightfield or a convex hull. It never changes, so every call on it is a reader.
typedef struct IgraMesh {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraMesh;

// A bounding sphere, laid out as Unity's BoundingSphere.
typedef struct IgraSphere {
    // Its middle.
    IgraVec3 center;
    // 0 makes it a point.
    float radius;
} IgraSphere;

// The points p where dot(normal, p) + distance is 0. Its front is where that is positive.
typedef struct IgraPlane {
    // Any length.
    IgraVec3 normal;
    // In lengths of the normal.
    float distance;
} IgraPlane;

// What counts as a hit. The default is the closest, on either face of a triangle.
typedef struct IgraCastOptions {
    // Set by `igra_cast_options_init`.
    uint32_t struct_size;
    // Whether to stop at the first hit, as for a line of sight. Only the hit's outcome is set. Default 0.
    uint32_t any_hit;
    // Whether to pass through triangles from behind. Default 0.
    uint32_t skip_back_faces;
    // Whether to pass through whatever the cast starts inside. Default 0.
    uint32_t skip_started_inside;
    // Whether to meet a world's sensors too. Default 0.
    uint32_t include_sensors;
    // Whether a list of hits has each triangle of a mesh and each part of a compound, and not only a collider's first.
    // Default 0.
    uint32_t every_part;
    // How many of `ignored` are in use, up to 16. Default 0.
    uint32_t ignored_count;
    // Colliders and groups that every query passes through, besides the one that each may name itself.
    uint32_t ignored[16];
} IgraCastOptions;

// A ray. Start from `igra_ray_init`.
typedef struct IgraRay {
    // Where it starts.
    IgraVec3 origin;
    // Any length but zero; distances are in world units whatever it is.
    IgraVec3 direction;
    // Inclusive. Default infinity.
    float max_distance;
    // Selects colliders in a world; a lone mesh or shape ignores it. Default all.
    uint32_t layers;
} IgraRay;

// How two bodies lie to each other.
typedef struct IgraContact {
    // IGRA_FOUND, unless a body is invalid or is a mesh without triangles.
    IgraOutcome outcome;
    // The gap between them, or the depth of their overlap as a negative number.
    float distance;
    // The first body's closest or deepest point.
    IgraVec3 point_a;
    // The second body's closest or deepest point.
    IgraVec3 point_b;
    // Unit length, from the first toward the second. Moving the second by -distance along it makes them just touch.
    IgraVec3 normal;
    // The first body's triangle or part, or IGRA_NO_ID.
    uint32_t part_a;
    // The second body's triangle or part, or IGRA_NO_ID.
    uint32_t part_b;
} IgraContact;

// What a query met. Ids that do not apply are IGRA_NO_ID, and other such fields are 0.
typedef struct IgraHit {
    // IGRA_FOUND, IGRA_NONE for a miss, or IGRA_INVALID_ITEM.
    IgraOutcome outcome;
    // How far the ray or shape went.
    float distance;
    // Where it touched.
    IgraVec3 point;
    // Unit length, facing the ray.
    IgraVec3 normal;
    // The collider.
    uint32_t id;
    // The triangle of a mesh or heightfield, the edge of a 2D chain, or the part of a compound.
    uint32_t triangle;
    // For a ray, the weight of the triangle's second corner.
    float u;
    // For a ray, the weight of the triangle's third corner.
    float v;
    // IGRA_HIT_STARTED_INSIDE and IGRA_HIT_BACK_FACE.
    uint32_t flags;
} IgraHit;

// The points origin + direction * t, for t from `start` to `end`: a point, a segment, a ray or an endless line.
typedef struct IgraLine {
    // The point at 0.
    IgraVec3 origin;
    // Any length; zero makes it a point.
    IgraVec3 direction;
    // The least t. May be infinite.
    float start;
    // The greatest t. May be infinite.
    float end;
} IgraLine;

// How to build a mesh. There is nothing to choose yet.
typedef struct IgraMeshOptions {
    // Set by `igra_mesh_options_init`.
    uint32_t struct_size;
} IgraMeshOptions;

// Two ids or indices, with a < b.
typedef struct IgraPair {
    // The lower one.
    uint32_t a;
    // The higher one.
    uint32_t b;
} IgraPair;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_cast_options_init(IgraCastOptions *options, uint32_t size);

// Writes an endless ray from the origin that meets every layer. It still needs a direction.
IgraStatus igra_ray_init(IgraRay *out);

// Writes a capsule along the axis x, y or z (0, 1 or 2). `height` includes the caps; below twice the radius it is a
// sphere.
IgraStatus igra_body_capsule(const IgraVec3 *center,
                             uint32_t axis,
                             float radius,
                             float height,
                             IgraBody *out);

// Scales a body's shape as Unity scales a collider: round parts stay round, and take the greatest factor that applies
// to them. A compound cannot be scaled. `out` may be `body`.
IgraStatus igra_body_scale(const IgraBody *body, const IgraVec3 *scale, IgraBody *out);

// Copies at least one part, with no plane or other compound among them. A hit's `triangle` is the part's index.
IgraStatus igra_compound_create(const IgraBody *parts, uint32_t count, IgraCompound *out);

// Gives up the handle. Colliders that use the compound keep it alive.
IgraStatus igra_compound_destroy(IgraCompound compound);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_mesh_options_init(IgraMeshOptions *options, uint32_t size);

// Copies a triangle mesh, with three indices per triangle. A triangle's id is its place among them.
IgraStatus igra_mesh_create(const IgraVec3 *vertices,
                            uint32_t stride,
                            uint32_t vertex_count,
                            const uint32_t *indices,
                            uint32_t triangle_count,
                            const IgraMeshOptions *options,
                            IgraMesh *out);

// Copies a terrain that faces up. Sample (x, z) lies at (x, heights[z * columns + x], z) times `scale`.
// `solid` has a byte per cell, at z * (columns - 1) + x, with 0 for a hole, or is NULL for no holes.
// Cell c has triangles 2c and 2c + 1, which meet on the diagonal from its lowest x and z to its highest.
IgraStatus igra_mesh_create_heightfield(uint32_t columns,
                                        uint32_t rows,
                                        const float *heights,
                                        const uint8_t *solid,
                                        const IgraVec3 *scale,
                                        const IgraMeshOptions *options,
                                        IgraMesh *out);

// Writes a hit for each ray. No ray slips between triangles that share an edge or a corner; one that lies in a
// triangle's plane misses it. A reader.
IgraStatus igra_mesh_raycast(IgraMesh mesh,
                             const IgraRay *rays,
                             uint32_t count,
                             const IgraCastOptions *options,
                             IgraHit *hits);

// Writes every place where each ray passes through the mesh, nearest first. Triangles that it meets at one edge or
// corner, from one side, count once. A hull is solid, and is hit once. A reader.
IgraStatus igra_mesh_raycast_all(IgraMesh mesh,
                                 const IgraRay *rays,
                                 uint32_t count,
                                 const IgraCastOptions *options,
                                 IgraSlots *slots,
                                 IgraHit *hits,
                                 uint32_t capacity,
                                 uint32_t *needed);

// Gives up the handle. Colliders and compounds that use the mesh keep it alive.
IgraStatus igra_mesh_destroy(IgraMesh mesh);

// Makes the solid convex hull of at least one point. Points in a plane or on a line give a flat or thin hull. Tests
// against it take time in proportion to its corners.
IgraStatus igra_mesh_create_hull(const IgraVec3 *points, uint32_t stride, uint32_t count, IgraMesh *out);

// Writes IGRA_FOUND where a[i] and b[i] overlap or touch, and IGRA_NONE where they do not.
IgraStatus igra_bodies_overlap(const IgraBody *a,
                               const IgraBody *b,
                               uint32_t count,
                               IgraOutcome *outcomes);

// Writes the distance and closest points of a[i] and b[i], or their depth and normal. With a mesh or a compound, it is
// the answer for the closest or deepest triangle or part.
IgraStatus igra_bodies_contact(const IgraBody *a,
                               const IgraBody *b,
                               uint32_t count,
                               IgraContact *contacts);

// Writes the push that takes a[i] clear of the whole of b[i], as a hit's `normal` times its `distance`. The hit's point
// and triangle are those of the deepest piece. It is a miss if they do not touch. A half-space cannot be pushed.
IgraStatus igra_bodies_push_out(const IgraBody *a,
                                const IgraBody *b,
                                uint32_t count,
                                IgraHit *hits);

// Writes the first impact while a[i] and b[i] both move in a line, without turning. A hit's `distance` is the time,
// from 0 to 1, and its point and normal are b's at that time. `b_movements` may be NULL, for bodies at rest.
IgraStatus igra_bodies_sweep(const IgraBody *a,
                             const IgraVec3 *a_movements,
                             const IgraBody *b,
                             const IgraVec3 *b_movements,
                             uint32_t count,
                             IgraHit *hits);

// Casts rays[i] at bodies[i]. A ray that starts inside a solid, or on it, hits at distance 0.
IgraStatus igra_bodies_raycast(const IgraBody *bodies,
                               const IgraRay *rays,
                               uint32_t count,
                               const IgraCastOptions *options,
                               IgraHit *hits);

// Writes the point of bodies[i] that is closest to points[i], as a hit. Inside a solid it is the point itself.
IgraStatus igra_bodies_closest_points(const IgraBody *bodies,
                                      const IgraVec3 *points,
                                      uint32_t count,
                                      IgraHit *hits);

// Writes the distance and closest points of a[i] and b[i]. The normal is zero where they meet.
IgraStatus igra_lines_closest(const IgraLine *a,
                              const IgraLine *b,
                              uint32_t count,
                              IgraContact *contacts);

// Writes a body that holds the points, of which there must be at least one. `fit` is one of IGRA_FIT_*.
IgraStatus igra_body_fit(const IgraVec3 *points,
                         uint32_t stride,
                         uint32_t count,
                         uint32_t fit,
                         IgraBody *out);

// Writes a body that holds the mesh. `fit` is one of IGRA_FIT_*. A reader.
IgraStatus igra_mesh_fit(IgraMesh mesh, uint32_t fit, IgraBody *out);

// Writes a box round each body: the smallest, except for a turned mesh or compound. A plane's reaches 1e15 every way.
// An invalid body fails the call.
IgraStatus igra_bodies_bounds(const IgraBody *bodies, uint32_t count, IgraAabb *bounds);

// Writes the smallest box that holds all the boxes. With none, it is inside out and infinite.
IgraStatus igra_aabb_bounds(const IgraAabb *boxes, uint32_t count, IgraAabb *out);

// Writes the smallest sphere that holds a[i] and b[i]. NaN passes through.
IgraStatus igra_spheres_merge(const IgraSphere *a,
                              const IgraSphere *b,
                              uint32_t count,
                              IgraSphere *out);

// Writes the six planes of a view-projection matrix, facing in: left, right, bottom, top, near, far. Clip depth runs
// from 0 to 1 if `depth_from_zero` is 1, or from -1 to 1, as in Unity's Camera.projectionMatrix, if it is 0.
IgraStatus igra_frustum_planes(const IgraMat4 *view_projection,
                               uint32_t depth_from_zero,
                               IgraPlane *planes);

// Writes one of IGRA_SIDE_* for each box. One beyond a frustum's corner may be called crossing, but a visible one is
// never behind.
IgraStatus igra_cull_boxes(const IgraPlane *planes,
                           uint32_t plane_count,
                           const IgraAabb *boxes,
                           uint32_t count,
                           uint8_t *sides);

// Writes one of IGRA_SIDE_* for each sphere. A radius of 0 tests a point.
IgraStatus igra_cull_spheres(const IgraPlane *planes,
                             uint32_t plane_count,
                             const IgraSphere *spheres,
                             uint32_t count,
                             uint8_t *sides);

// Every pair of boxes that overlap or touch, once, sorted by a and then b. A NaN or inside-out box fails the call.
// With IGRA_BUFFER_TOO_SMALL, the buffer's contents are unspecified.
IgraStatus igra_aabb_pairs(const IgraAabb *boxes,
                           uint32_t count,
                           IgraPair *pairs,
                           uint32_t capacity,
                           uint32_t *needed);

/* ---- The collision world, characters and projectiles ---- */

// The most colliders, and the most projectiles, in a world.
#define IGRA_MAX_WORLD_OBJECTS 4000000

// A collider's flag: it seldom changes, and never makes a contact with another static one. Copies of the world share
// it.
#define IGRA_COLLIDER_STATIC 1

// A collider's flag: it makes contacts, but characters and projectiles pass through, as do queries unless they ask for
// sensors.
#define IGRA_COLLIDER_SENSOR 2

// A collider's flag: characters stand on it, and pass through it in every other way. To all else it is solid.
#define IGRA_COLLIDER_ONE_WAY 4

// Added to a group's number, it stands for every collider of that group, wherever a collider to ignore is taken.
#define IGRA_WHOLE_GROUP 2147483648

// The highest number of a group.
#define IGRA_MAX_GROUP 2147483646

// A contact's phase: they touch, and did not at the update before.
#define IGRA_CONTACT_ENTER 0

// A contact's phase: they touch, as they did at the update before.
#define IGRA_CONTACT_STAY 1

// A contact's phase: they touched at the update before, and now do not, or one has been removed.
#define IGRA_CONTACT_EXIT 2

// The greatest angle of a sweep, in radians.
#define IGRA_MAX_SWEEP_TURN 32

// A move's flag: it stands on ground that is not too steep.
#define IGRA_CHARACTER_GROUNDED 1

// A move's flag: a wall or a steep slope turned it aside.
#define IGRA_CHARACTER_HIT_WALL 2

// A move's flag: something stopped its rise.
#define IGRA_CHARACTER_HIT_CEILING 4

// A move's flag: it has come down on ground that is too steep to stand on.
#define IGRA_CHARACTER_ON_STEEP 8

// The most touches that are kept of one character's move. The ground that it ends on is always among them.
#define IGRA_MAX_CHARACTER_TOUCHES 32

// A projectile's state: it touches nothing.
#define IGRA_PROJECTILE_FLYING 0

// A projectile's state: it moves along a surface.
#define IGRA_PROJECTILE_SLIDING 1

// A projectile's state: it lies still, until what holds it up goes.
#define IGRA_PROJECTILE_RESTING 2

// An event's flag: the projectile struck a collider.
#define IGRA_PROJECTILE_EVENT_HIT 1

// An event's flag: the projectile came to rest.
#define IGRA_PROJECTILE_EVENT_RESTED 2

// An event's flag: the projectile is gone. It ran out of bounces or of time, or flew past IGRA_MAX_COORDINATE.
#define IGRA_PROJECTILE_EVENT_REMOVED 4

// How characters move.
typedef struct IgraCharacterOptions {
    // Set by `igra_character_options_init`.
    uint32_t struct_size;
    // Away from the ground. Zero means that everything is a wall, as in a top-down game. Default +y.
    IgraVec3 up;
    // The steepest ground that can be stood on and climbed, in radians. Default pi / 4.
    float max_slope;
    // The highest step that is climbed without a jump, measured from the ground at its foot. Default 0.3.
    float step_height;
    // The highest step that it goes down without leaving the ground. With 0 it is never pulled down. Default 0.3.
    float snap_distance;
    // The gap that is kept round a character, above 0. Default 0.01.
    float skin;
    // The layers that block characters. Default all.
    uint32_t layers;
    // Whether a character is carried by the ground that it stood on, as that moves and turns. Default 0.
    uint32_t ride_platforms;
} IgraCharacterOptions;

// Colliders, their contacts and projectiles. A change is all or nothing, and names the first bad index.
typedef struct IgraWorld {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraWorld;

// Where a character's move ended.
typedef struct IgraCharacterMove {
    // The collider's new position.
    IgraVec3 position;
    // IGRA_CHARACTER_GROUNDED, IGRA_CHARACTER_HIT_WALL, IGRA_CHARACTER_HIT_CEILING and IGRA_CHARACTER_ON_STEEP.
    uint32_t flags;
    // The normal of the ground, or zero in the air.
    IgraVec3 ground_normal;
    // The collider that it stands on, or IGRA_NO_ID.
    uint32_t ground;
    // The normal of the last wall that it met, or zero.
    IgraVec3 wall_normal;
    // That wall's collider, or IGRA_NO_ID.
    uint32_t wall;
} IgraCharacterMove;

// Something that a character touched in a move.
typedef struct IgraCharacterTouch {
    // The character.
    uint32_t character;
    // What it touched.
    uint32_t collider;
    // The triangle of a mesh or heightfield, the part of a compound, or IGRA_NO_ID.
    uint32_t triangle;
    // What that was to it: a single flag of a move.
    uint32_t flags;
    // On the collider.
    IgraVec3 point;
    // Out of the collider.
    IgraVec3 normal;
    // How far this collider carried it, if it rode it. Over the frame's time, that is the ground's velocity.
    IgraVec3 carried;
    // How the collider turned meanwhile, in world space.
    IgraQuat turn;
} IgraCharacterTouch;

// What all projectiles share during a step.
typedef struct IgraProjectileOptions {
    // Set by `igra_projectile_options_init`.
    uint32_t struct_size;
    // In units a second squared. Default (0, -9.81, 0).
    IgraVec3 gravity;
    // A bounce that would be slower than this becomes a slide. Default 0.1.
    float rest_speed;
} IgraProjectileOptions;

// A ball in flight. Start from `igra_projectile_init`.
typedef struct IgraProjectile {
    // The caller's own.
    uint64_t user;
    // Its centre.
    IgraVec3 position;
    // In units a second.
    IgraVec3 velocity;
    // Default 0.
    float radius;
    // The share of the step's gravity that it feels. Default 1.
    float gravity_scale;
    // Its speed falls by a factor of e in 1 / drag seconds. Default 0.
    float drag;
    // The share of its speed into a surface that it leaves with, from 0 to 1. Default 0.
    float restitution;
    // Coulomb's coefficient, for bounces and for sliding. Default 0.
    float friction;
    // The seconds that it has left. Default infinite.
    float lifetime;
    // How many more hits it survives, with UINT32_MAX for no limit. Default 0, a bullet.
    uint32_t bounces;
    // The layers that it hits. Default all.
    uint32_t layers;
    // A collider or a group that it passes through, such as its shooter. Default IGRA_NO_ID.
    uint32_t ignore;
    // Set by the world.
    uint32_t id;
    // Flying, sliding or resting. One of IGRA_PROJECTILE_*. Set by the world.
    uint32_t state;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraProjectile;

// Something that happened to a projectile during a step.
typedef struct IgraProjectileEvent {
    // The projectile's user value.
    uint64_t user;
    // The user value of the collider that it hit, or 0.
    uint64_t collider_user;
    // The projectile's id.
    uint32_t projectile;
    // The collider that it hit, or IGRA_NO_ID.
    uint32_t collider;
    // That collider's triangle or part, or IGRA_NO_ID.
    uint32_t triangle;
    // IGRA_PROJECTILE_EVENT_HIT, IGRA_PROJECTILE_EVENT_RESTED and IGRA_PROJECTILE_EVENT_REMOVED.
    uint32_t flags;
    // Seconds into the step.
    float time;
    // Where it touched, or else where it was.
    IgraVec3 point;
    // The normal of what it hit, or zero.
    IgraVec3 normal;
    // Its velocity just before.
    IgraVec3 velocity;
} IgraProjectileEvent;

// A body to cast, to overlap, or to find the nearest collider to. Start from `igra_shape_query_init`.
typedef struct IgraShapeQuery {
    // Where it starts.
    IgraBody body;
    // For a cast, any length but zero.
    IgraVec3 direction;
    // How far a cast goes, or how far the nearest collider may be. Inclusive. Default infinity.
    float max_distance;
    // Only colliders on one of these count. Default all.
    uint32_t layers;
    // A collider or a group that does not count. Default IGRA_NO_ID.
    uint32_t ignore;
} IgraShapeQuery;

// A body that moves and turns at steady rates, from time 0 to time 1. Start from `igra_sweep_query_init`.
typedef struct IgraSweepQuery {
    // Where it starts. Any shape but a half-space.
    IgraBody body;
    // How far the pivot moves.
    IgraVec3 movement;
    // The axis in world space, times the angle in radians.
    IgraVec3 turn;
    // What it turns about, as an offset in world space from the body's position.
    IgraVec3 pivot;
    // Only colliders on one of these count. Default all.
    uint32_t layers;
    // A collider or a group that does not count. Default IGRA_NO_ID.
    uint32_t ignore;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraSweepQuery;

// A body in a world. Start from `igra_collider_init`.
typedef struct IgraCollider {
    // Its shape and place.
    IgraBody body;
    // A bit for each layer that it is on. With none, nothing meets it. Default 1.
    uint32_t layers;
    // IGRA_COLLIDER_STATIC, IGRA_COLLIDER_SENSOR and IGRA_COLLIDER_ONE_WAY.
    uint32_t flags;
    // The caller's own.
    uint64_t user;
} IgraCollider;

// Writes a moving point at the origin, on layer 0.
IgraStatus igra_collider_init(IgraCollider *out);

// Makes an empty world, in which every layer makes contacts with every other.
IgraStatus igra_world_create(IgraWorld *out);

// Frees the world.
IgraStatus igra_world_destroy(IgraWorld world);

// Writes everything in the world, meshes included, as bytes that load on any machine. A reader.
IgraStatus igra_world_save(IgraWorld world, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes the world that was saved. It gives the same answers, ids and events.
IgraStatus igra_world_load(const uint8_t *bytes, uint32_t size, IgraWorld *out);

// Adds colliders and writes their ids, which are below 2^31. The same calls give the same ids everywhere; a new world
// counts from 0. The world keeps their meshes and compounds alive. A writer.
IgraStatus igra_world_add(IgraWorld world, const IgraCollider *colliders, uint32_t count, uint32_t *ids);

// Gives colliders new shapes, places, layers and values. They keep their ids, and must stay static or moving. A
// mesh or compound whose `geometry` is 0, as from `igra_world_get`, keeps the one that it has. A writer.
IgraStatus igra_world_replace(IgraWorld world,
                              const uint32_t *ids,
                              const IgraCollider *colliders,
                              uint32_t count);

// Puts colliders in new places, without looking at what lies between. If `rotations` is NULL, they keep theirs. A
// writer.
IgraStatus igra_world_move(IgraWorld world,
                           const uint32_t *ids,
                           const IgraVec3 *positions,
                           uint32_t stride,
                           const IgraQuat *rotations,
                           uint32_t count);

// Removes colliders. Their contacts end at the next `igra_world_update_contacts`. A writer.
IgraStatus igra_world_remove(IgraWorld world, const uint32_t *ids, uint32_t count);

// Writes the colliders as they now are. Their `geometry` is 0, since the world keeps meshes and not their handles. A
// reader.
IgraStatus igra_world_get(IgraWorld world, const uint32_t *ids, uint32_t count, IgraCollider *colliders);

// Puts each collider in a group, or with 0 in none. A character passes through the colliders of its own group. A writer.
IgraStatus igra_world_set_groups(IgraWorld world,
                                 const uint32_t *ids,
                                 const uint32_t *groups,
                                 uint32_t count);

// Writes each collider's group, or 0 for none. A reader.
IgraStatus igra_world_get_groups(IgraWorld world, const uint32_t *ids, uint32_t count, uint32_t *groups);

// Writes 1 for each id that is a live collider, and 0 for the others. A reader.
IgraStatus igra_world_contains(IgraWorld world, const uint32_t *ids, uint32_t count, uint8_t *live);

// Writes every collider's id, the static ones first. A reader.
IgraStatus igra_world_ids(IgraWorld world, uint32_t *ids, uint32_t capacity, uint32_t *needed);

// Says whether colliders on two layers, numbered from 0 to 31, make contacts (1) or not (0). A writer.
IgraStatus igra_world_set_layers_touch(IgraWorld world, uint32_t layer_a, uint32_t layer_b, uint32_t touch);

// Finds every pair of colliders whose shapes touch, whose layers make contacts, and that are not both static, and
// keeps them for `igra_world_contacts`. A writer.
IgraStatus igra_world_update_contacts(IgraWorld world);

// Writes the pairs of ids that were in a phase, one of IGRA_CONTACT_*, at the last update. They are sorted. A reader.
IgraStatus igra_world_contacts(IgraWorld world,
                               uint32_t phase,
                               IgraPair *pairs,
                               uint32_t capacity,
                               uint32_t *needed);

// Changes `columns` by `rows` samples of a collider's heightfield, from sample (x, z) on, at a cost that follows their
// number. `heights` has one for each, row by row, or is NULL to keep them. `solid` has a byte for each cell between
// them, with 0 for a hole, or is NULL to keep the holes. The mesh's handle, snapshots and other colliders keep the
// heightfield as it was. A writer.
IgraStatus igra_world_edit_heightfield(IgraWorld world,
                                       uint32_t id,
                                       uint32_t x,
                                       uint32_t z,
                                       uint32_t columns,
                                       uint32_t rows,
                                       const float *heights,
                                       const uint8_t *solid);

// Writes `columns` by `rows` samples of a collider's heightfield, from sample (x, z) on, row by row and unscaled. A
// reader.
IgraStatus igra_world_read_heightfield(IgraWorld world,
                                       uint32_t id,
                                       uint32_t x,
                                       uint32_t z,
                                       uint32_t columns,
                                       uint32_t rows,
                                       float *heights);

// Writes a query for a point at the origin, which reaches any distance and leaves no collider out.
IgraStatus igra_shape_query_init(IgraShapeQuery *out);

// Writes a hit for each ray. `ignored` has a collider or a group for each ray to pass through, or is NULL. A reader.
IgraStatus igra_world_raycast(IgraWorld world,
                              const IgraRay *rays,
                              const uint32_t *ignored,
                              uint32_t count,
                              const IgraCastOptions *options,
                              IgraHit *hits);

// Writes the first hit on every collider along each ray, nearest first. `ignored` has a collider for each ray to pass
// through, or is NULL. A reader.
IgraStatus igra_world_raycast_all(IgraWorld world,
                                  const IgraRay *rays,
                                  const uint32_t *ignored,
                                  uint32_t count,
                                  const IgraCastOptions *options,
                                  IgraSlots *slots,
                                  IgraHit *hits,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Moves each body in a line, without turning, until it touches a collider. If it starts touching one, the distance is
// 0 and the normal is the way out. A reader.
IgraStatus igra_world_cast(IgraWorld world,
                           const IgraShapeQuery *queries,
                           uint32_t count,
                           const IgraCastOptions *options,
                           IgraHit *hits);

// Writes the collider that is nearest each body, with its closest point. Those that overlap it are at distance 0. A
// reader.
IgraStatus igra_world_nearest(IgraWorld world,
                              const IgraShapeQuery *queries,
                              uint32_t count,
                              const IgraCastOptions *options,
                              IgraHit *hits);

// Writes the first hit on every collider along each body's way, nearest first. A reader.
IgraStatus igra_world_cast_all(IgraWorld world,
                               const IgraShapeQuery *queries,
                               uint32_t count,
                               const IgraCastOptions *options,
                               IgraSlots *slots,
                               IgraHit *hits,
                               uint32_t capacity,
                               uint32_t *needed);

// Writes the colliders that each body overlaps or touches, by rising id. With `any_hit` there are no ids, only the
// outcome. A reader.
IgraStatus igra_world_overlap(IgraWorld world,
                              const IgraShapeQuery *queries,
                              uint32_t count,
                              const IgraCastOptions *options,
                              IgraSlots *slots,
                              uint32_t *ids,
                              uint32_t capacity,
                              uint32_t *needed);

// Writes a hit for each triangle, part and plain collider that each body touches, by collider and then by triangle. Its
// `distance` is the depth as a negative number, and its normal is the way out of that piece. A reader.
IgraStatus igra_world_overlap_parts(IgraWorld world,
                                    const IgraShapeQuery *queries,
                                    uint32_t count,
                                    const IgraCastOptions *options,
                                    IgraSlots *slots,
                                    IgraHit *hits,
                                    uint32_t capacity,
                                    uint32_t *needed);

// Writes the push that takes each body clear of all colliders, as a hit's `normal` times its `distance`. The hit's
// point and ids are those of the deepest piece. It is a miss if the body touches nothing. If half-spaces leave it no
// room, the distance is 0 and the flag IGRA_HIT_STARTED_INSIDE is set. A half-space cannot be pushed. A reader.
IgraStatus igra_world_push_out(IgraWorld world,
                               const IgraShapeQuery *queries,
                               uint32_t count,
                               const IgraCastOptions *options,
                               IgraHit *hits);

// Writes a sweep of a point at the origin, which stands still and leaves no collider out.
IgraStatus igra_sweep_query_init(IgraSweepQuery *out);

// Writes the turn from one rotation to another, the short way round. All zeros mean unturned.
IgraStatus igra_sweep_turn(const IgraQuat *from, const IgraQuat *to, IgraVec3 *out);

// Writes the first collider that each body touches as it moves and turns. A hit's `distance` is the time, from 0 to 1.
// A reader.
IgraStatus igra_world_sweep(IgraWorld world,
                            const IgraSweepQuery *queries,
                            uint32_t count,
                            const IgraCastOptions *options,
                            IgraHit *hits);

// Writes the first hit on every collider along each body's way, earliest first. A reader.
IgraStatus igra_world_sweep_all(IgraWorld world,
                                const IgraSweepQuery *queries,
                                uint32_t count,
                                const IgraCastOptions *options,
                                IgraSlots *slots,
                                IgraHit *hits,
                                uint32_t capacity,
                                uint32_t *needed);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_character_options_init(IgraCharacterOptions *options, uint32_t size);

// Moves each collider by its displacement, sliding along walls, climbing slopes and steps, and keeping to the ground.
// A character is any convex collider that is not static. Gravity is the caller's to add. They move in turn, so each is
// blocked by where the earlier ones ended. A writer.
IgraStatus igra_world_move_characters(IgraWorld world,
                                      const uint32_t *ids,
                                      const IgraVec3 *displacements,
                                      uint32_t count,
                                      const IgraCharacterOptions *options,
                                      IgraCharacterMove *moves);

// Writes what the characters touched in the last call that moved any, character by character and in the order met. A
// grounded character's last touch is its ground. Saves leave them out. A reader.
IgraStatus igra_world_character_touches(IgraWorld world,
                                        IgraCharacterTouch *touches,
                                        uint32_t capacity,
                                        uint32_t *needed);

// Gives a character another convex body if there is room for it, as for standing up, and writes 1. Otherwise it writes
// 0. A writer.
IgraStatus igra_world_reshape_character(IgraWorld world,
                                        uint32_t id,
                                        const IgraBody *body,
                                        const IgraCharacterOptions *options,
                                        uint32_t *fits);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_projectile_options_init(IgraProjectileOptions *options, uint32_t size);

// Writes a point at the origin that falls, hits every layer, and ends at its first hit.
IgraStatus igra_projectile_init(IgraProjectile *out);

// Adds projectiles and writes their ids, which are counted apart from those of colliders. A writer.
IgraStatus igra_world_add_projectiles(IgraWorld world,
                                      const IgraProjectile *projectiles,
                                      uint32_t count,
                                      uint32_t *ids);

// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again. A writer.
IgraStatus igra_world_replace_projectiles(IgraWorld world,
                                          const uint32_t *ids,
                                          const IgraProjectile *projectiles,
                                          uint32_t count);

// Removes projectiles, with no event. A writer.
IgraStatus igra_world_remove_projectiles(IgraWorld world, const uint32_t *ids, uint32_t count);

// Flies every projectile for some seconds through the colliders as they now stand, and keeps the events for
// `igra_world_projectile_events`. A writer.
IgraStatus igra_world_step_projectiles(IgraWorld world,
                                       float seconds,
                                       const IgraProjectileOptions *options);

// Writes every projectile, oldest first. A reader.
IgraStatus igra_world_projectiles(IgraWorld world,
                                  IgraProjectile *projectiles,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Writes the projectile with each id. One that is gone gets the defaults, with an `id` of IGRA_NO_ID. A reader.
IgraStatus igra_world_get_projectiles(IgraWorld world,
                                      const uint32_t *ids,
                                      uint32_t count,
                                      IgraProjectile *projectiles);

// Writes what happened in the last step: by projectile, oldest first, and then by time. A reader.
IgraStatus igra_world_projectile_events(IgraWorld world,
                                        IgraProjectileEvent *events,
                                        uint32_t capacity,
                                        uint32_t *needed);

/* ---- Collision in 2D ---- */

// The most corners of a concave polygon.
#define IGRA_MAX_POLYGON_POINTS 4096

// A 2D shape in its place. It converts to the IgraBody of a collider, or of a test between bodies. The z of a result
// means nothing. Start from all zeros, which is a point at the origin.
typedef struct IgraBody2 {
    // IGRA_SHAPE_SPHERE is a circle round `a`. IGRA_SHAPE_BOX is a rectangle with centre `a` and half extents `b`, and
    // IGRA_SHAPE_CAPSULE the capsule that fills it. IGRA_SHAPE_HALF_SPACE, IGRA_SHAPE_MESH and IGRA_SHAPE_COMPOUND are as
    // in 3D.
    uint32_t kind;
    // Of a circle, or of a rectangle's rounding; a half-plane's distance.
    float radius;
    // In the shape's own space.
    IgraVec2 a;
    // In the shape's own space.
    IgraVec2 b;
    // Where the shape's origin is.
    IgraVec2 position;
    // Anticlockwise, in radians.
    float angle;
    // Padding, which is ignored.
    uint32_t reserved;
    // The bits of a polygon's, chain's or compound's handle.
    uint64_t geometry;
} IgraBody2;

// A disc in flight. Start from `igra_projectile_init_2d`. It is read back as an IgraProjectile, whose z means nothing.
typedef struct IgraProjectile2 {
    // The caller's own.
    uint64_t user;
    // Its centre.
    IgraVec2 position;
    // In units a second.
    IgraVec2 velocity;
    // Default 0.
    float radius;
    // The share of the step's gravity that it feels. Default 1.
    float gravity_scale;
    // Its speed falls by a factor of e in 1 / drag seconds. Default 0.
    float drag;
    // The share of its speed into a surface that it leaves with, from 0 to 1. Default 0.
    float restitution;
    // Coulomb's coefficient, for bounces and for sliding. Default 0.
    float friction;
    // The seconds that it has left. Default infinite.
    float lifetime;
    // How many more hits it survives, with UINT32_MAX for no limit. Default 0, a bullet.
    uint32_t bounces;
    // The layers that it hits. Default all.
    uint32_t layers;
    // A collider or a group that it passes through, such as its shooter. Default IGRA_NO_ID.
    uint32_t ignore;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraProjectile2;

// A ray in 2D. Start from `igra_ray_init_2d`.
typedef struct IgraRay2 {
    // Where it starts.
    IgraVec2 origin;
    // Any length but zero.
    IgraVec2 direction;
    // Inclusive. Default infinity.
    float max_distance;
    // Selects colliders. Default all.
    uint32_t layers;
} IgraRay2;

// A 2D body to cast, to overlap, or to find the nearest collider to. Start from `igra_shape_query_init_2d`.
typedef struct IgraShapeQuery2 {
    // Where it starts.
    IgraBody2 body;
    // For a cast, any length but zero.
    IgraVec2 direction;
    // How far a cast goes, or how far the nearest collider may be. Inclusive. Default infinity.
    float max_distance;
    // Only colliders on one of these count. Default all.
    uint32_t layers;
    // A collider or a group that does not count. Default IGRA_NO_ID.
    uint32_t ignore;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraShapeQuery2;

// A 2D body that moves and turns at steady rates, from time 0 to time 1. Start from `igra_sweep_query_init_2d`.
typedef struct IgraSweepQuery2 {
    // Where it starts. Any shape but a half-plane.
    IgraBody2 body;
    // How far the pivot moves.
    IgraVec2 movement;
    // Anticlockwise, in radians.
    float turn;
    // What it turns about, as an offset in world space from the body's position.
    IgraVec2 pivot;
    // Only colliders on one of these count. Default all.
    uint32_t layers;
    // A collider or a group that does not count. Default IGRA_NO_ID.
    uint32_t ignore;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraSweepQuery2;

// Writes the IgraBody for each 2D body.
IgraStatus igra_bodies_from_2d(const IgraBody2 *bodies, uint32_t count, IgraBody *out);

// Makes the solid convex hull of points in 2D, of which it takes half of IGRA_MAX_HULL_POINTS.
IgraStatus igra_mesh_create_polygon(const IgraVec2 *points, uint32_t count, IgraMesh *out);

// Makes edges from each point to the next, and from the last to the first if `is_loop` is 1. A hit's `triangle` is the
// edge. An edge's front is on its right, so an anticlockwise loop faces out.
IgraStatus igra_mesh_create_chain(const IgraVec2 *points,
                                  uint32_t count,
                                  uint32_t is_loop,
                                  IgraMesh *out);

// Makes the solid inside an outline that may be concave, but must not cross itself.
IgraStatus igra_compound_create_polygon(const IgraVec2 *points, uint32_t count, IgraCompound *out);

// Like `igra_world_move`, with angles in radians. If `angles` is NULL, the colliders keep theirs. A writer.
IgraStatus igra_world_move_2d(IgraWorld world,
                              const uint32_t *ids,
                              const IgraVec2 *positions,
                              uint32_t stride,
                              const float *angles,
                              uint32_t count);

// Like `igra_world_move_characters`. A writer.
IgraStatus igra_world_move_characters_2d(IgraWorld world,
                                         const uint32_t *ids,
                                         const IgraVec2 *displacements,
                                         uint32_t count,
                                         const IgraCharacterOptions *options,
                                         IgraCharacterMove *moves);

// Like `igra_bodies_push_out`, within the plane.
IgraStatus igra_bodies_push_out_2d(const IgraBody2 *a,
                                   const IgraBody2 *b,
                                   uint32_t count,
                                   IgraHit *hits);

// Like `igra_ray_init`.
IgraStatus igra_ray_init_2d(IgraRay2 *out);

// Like `igra_shape_query_init`.
IgraStatus igra_shape_query_init_2d(IgraShapeQuery2 *out);

// Like `igra_world_raycast`. `ignored` has a collider for each ray to pass through, or is NULL. A reader.
IgraStatus igra_world_raycast_2d(IgraWorld world,
                                 const IgraRay2 *rays,
                                 const uint32_t *ignored,
                                 uint32_t count,
                                 const IgraCastOptions *options,
                                 IgraHit *hits);

// Like `igra_world_raycast_all`. `ignored` has a collider for each ray to pass through, or is NULL. A reader.
IgraStatus igra_world_raycast_all_2d(IgraWorld world,
                                     const IgraRay2 *rays,
                                     const uint32_t *ignored,
                                     uint32_t count,
                                     const IgraCastOptions *options,
                                     IgraSlots *slots,
                                     IgraHit *hits,
                                     uint32_t capacity,
                                     uint32_t *needed);

// Like `igra_world_cast`. A reader.
IgraStatus igra_world_cast_2d(IgraWorld world,
                              const IgraShapeQuery2 *queries,
                              uint32_t count,
                              const IgraCastOptions *options,
                              IgraHit *hits);

// Like `igra_world_nearest`. A reader.
IgraStatus igra_world_nearest_2d(IgraWorld world,
                                 const IgraShapeQuery2 *queries,
                                 uint32_t count,
                                 const IgraCastOptions *options,
                                 IgraHit *hits);

// Like `igra_world_cast_all`. A reader.
IgraStatus igra_world_cast_all_2d(IgraWorld world,
                                  const IgraShapeQuery2 *queries,
                                  uint32_t count,
                                  const IgraCastOptions *options,
                                  IgraSlots *slots,
                                  IgraHit *hits,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Like `igra_world_overlap`. A reader.
IgraStatus igra_world_overlap_2d(IgraWorld world,
                                 const IgraShapeQuery2 *queries,
                                 uint32_t count,
                                 const IgraCastOptions *options,
                                 IgraSlots *slots,
                                 uint32_t *ids,
                                 uint32_t capacity,
                                 uint32_t *needed);

// Like `igra_world_overlap_parts`. A reader.
IgraStatus igra_world_overlap_parts_2d(IgraWorld world,
                                       const IgraShapeQuery2 *queries,
                                       uint32_t count,
                                       const IgraCastOptions *options,
                                       IgraSlots *slots,
                                       IgraHit *hits,
                                       uint32_t capacity,
                                       uint32_t *needed);

// Like `igra_world_push_out`, within the plane. A reader.
IgraStatus igra_world_push_out_2d(IgraWorld world,
                                  const IgraShapeQuery2 *queries,
                                  uint32_t count,
                                  const IgraCastOptions *options,
                                  IgraHit *hits);

// Like `igra_sweep_query_init`.
IgraStatus igra_sweep_query_init_2d(IgraSweepQuery2 *out);

// Like `igra_world_sweep`. A reader.
IgraStatus igra_world_sweep_2d(IgraWorld world,
                               const IgraSweepQuery2 *queries,
                               uint32_t count,
                               const IgraCastOptions *options,
                               IgraHit *hits);

// Like `igra_world_sweep_all`. A reader.
IgraStatus igra_world_sweep_all_2d(IgraWorld world,
                                   const IgraSweepQuery2 *queries,
                                   uint32_t count,
                                   const IgraCastOptions *options,
                                   IgraSlots *slots,
                                   IgraHit *hits,
                                   uint32_t capacity,
                                   uint32_t *needed);

// Like `igra_projectile_init`.
IgraStatus igra_projectile_init_2d(IgraProjectile2 *out);

// Like `igra_world_add_projectiles`. A writer.
IgraStatus igra_world_add_projectiles_2d(IgraWorld world,
                                         const IgraProjectile2 *projectiles,
                                         uint32_t count,
                                         uint32_t *ids);

// Like `igra_world_replace_projectiles`. A writer.
IgraStatus igra_world_replace_projectiles_2d(IgraWorld world,
                                             const uint32_t *ids,
                                             const IgraProjectile2 *projectiles,
                                             uint32_t count);

/* ---- Ballistics and particles ---- */

// A throw.
typedef struct IgraLaunch {
    // Where it starts.
    IgraVec3 position;
    // In units a second.
    IgraVec3 velocity;
    // An acceleration, whose direction is down.
    IgraVec3 gravity;
    // How far below the start the ground is. Negative for ground above it.
    float drop;
} IgraLaunch;

// Where a throw peaks and lands.
typedef struct IgraTrajectory {
    // IGRA_NONE if it never comes down to the ground: there is no gravity, or the ground is above the apex, which is
    // still set.
    IgraOutcome outcome;
    // The time of flight.
    float time;
    // The distance to the landing, across gravity.
    float range;
    // Where it lands.
    IgraVec3 landing;
    // When it is highest: 0 for a throw that does not rise.
    float apex_time;
    // How far it rises.
    float apex_height;
    // Where it is highest.
    IgraVec3 apex;
} IgraTrajectory;

// Something to hit.
typedef struct IgraShot {
    // Where the projectile starts.
    IgraVec3 from;
    // How fast it leaves.
    float speed;
    // Where the target is now.
    IgraVec3 target;
    // The target keeps this velocity.
    IgraVec3 target_velocity;
    // Acts on the projectile alone. May be zero.
    IgraVec3 gravity;
} IgraShot;

// The ways to hit. Where there is only one, both are the same.
typedef struct IgraAim {
    // IGRA_NONE if the target is out of reach.
    IgraOutcome outcome;
    // The launch that arrives first: the low arc.
    IgraVec3 velocity;
    // Its time of flight.
    float time;
    // The launch that arrives last: the high arc.
    IgraVec3 high_velocity;
    // Its time of flight.
    float high_time;
} IgraAim;

// Two bodies at the moment that they touch. They do not spin.
typedef struct IgraImpact {
    // The first body's velocity.
    IgraVec3 velocity_a;
    // Above 0. One of the two masses may be infinite, as for a wall.
    float mass_a;
    // The second body's velocity.
    IgraVec3 velocity_b;
    // Like `mass_a`.
    float mass_b;
    // From the first toward the second; any length but zero.
    IgraVec3 normal;
    // The share of their closing speed that they part with, from 0 to 1.
    float restitution;
    // Coulomb's coefficient.
    float friction;
} IgraImpact;

// Writes each throw's range, apex and time of flight.
IgraStatus igra_ballistics_trajectories(const IgraLaunch *launches,
                                        uint32_t count,
                                        IgraTrajectory *trajectories);

// Writes both launch arcs of each shot, with the lead on a moving target.
IgraStatus igra_ballistics_aim(const IgraShot *shots, uint32_t count, IgraAim *aims);

// Writes points of a throw at even times from its start to `seconds`, both included. NaN passes through.
IgraStatus igra_ballistics_arc(const IgraLaunch *launch, float seconds, uint32_t count, IgraVec3 *points);

// Like `igra_ballistics_arc`, with the x and y of each point.
IgraStatus igra_ballistics_arc_2d(const IgraLaunch *launch,
                                  float seconds,
                                  uint32_t count,
                                  IgraVec2 *points);

// Advances positions and velocities exactly, so many short steps and one long one agree. Speed falls by a factor of e
// in 1 / drag seconds. `forces` are held through the step, `impulses` apply at its start, `masses` are 1 unless given,
// and `drags` add to `drag`; each of the four has an element per particle, or is NULL. NaN in a vector passes through.
IgraStatus igra_particles_step(IgraVec3 *positions,
                               uint32_t position_stride,
                               IgraVec3 *velocities,
                               uint32_t velocity_stride,
                               uint32_t count,
                               float seconds,
                               const IgraVec3 *gravity,
                               float drag,
                               const IgraVec3 *forces,
                               const IgraVec3 *impulses,
                               const float *masses,
                               const float *drags);

// Like `igra_particles_step`. Each of `forces`, `impulses`, `masses` and `drags` has an element per particle, or is NULL.
IgraStatus igra_particles_step_2d(IgraVec2 *positions,
                                  uint32_t position_stride,
                                  IgraVec2 *velocities,
                                  uint32_t velocity_stride,
                                  uint32_t count,
                                  float seconds,
                                  const IgraVec2 *gravity,
                                  float drag,
                                  const IgraVec2 *forces,
                                  const IgraVec2 *impulses,
                                  const float *masses,
                                  const float *drags);

// Changes both velocities of each impact whose bodies are closing, conserving momentum, and writes IGRA_FOUND for it.
IgraStatus igra_particles_collide(IgraImpact *impacts, uint32_t count, IgraOutcome *outcomes);

/* ---- Nearest targets ---- */

// The most points or boxes in a tree, and the greatest k.
#define IGRA_MAX_TREE_ITEMS 67108864

// A query's layer mask that selects everything in a tree, even items on no layer.
#define IGRA_ALL_LAYERS 4294967295u

// Points in 2D or 3D, each with an id and a layer mask. A point is as many floats as the tree has dimensions.
typedef struct IgraKdTree {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraKdTree;

// A quadtree (2D) or octree (3D) of boxes under the caller's ids. It grows to hold them, up to 1e18 from the origin.
// A vector is as many floats as the tree has dimensions, and a box is its lowest corner and then its highest.
typedef struct IgraBoxTree {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraBoxTree;

// What a whole batch of nearest queries may find. The default is any layer, any distance and nothing ignored.
typedef struct IgraNearestOptions {
    // Set by `igra_nearest_options_init`.
    uint32_t struct_size;
    // Finds items that share a bit with this. Default IGRA_ALL_LAYERS.
    uint32_t layers;
    // Inclusive. Default infinity.
    float max_distance;
    // Whether query i leaves out id i, for asking a tree about its own items. Default 0.
    uint32_t ignore_self;
} IgraNearestOptions;

// An item found by a search.
typedef struct IgraNeighbor {
    // IGRA_NO_ID in an unused slot.
    uint32_t id;
    // The square of its distance from the query.
    float distance_squared;
} IgraNeighbor;

// A box that a ray meets.
typedef struct IgraBoxHit {
    // The item.
    uint32_t id;
    // Where the ray enters it, in world units; 0 if it starts inside.
    float distance;
} IgraBoxHit;

// One cell of a quadtree or octree, for drawing.
typedef struct IgraTreeCell {
    // The middle of the cell; z is 0 in 2D.
    IgraVec3 center;
    // Half of its side.
    float half_size;
    // 0 for the root.
    uint32_t depth;
    // How many items it holds itself.
    uint32_t item_count;
} IgraTreeCell;

// Someone who looks for points, with their own range, view and layers. A 2D tree ignores z. Start from
// `igra_seeker_init`.
typedef struct IgraSeeker {
    // Where the search starts.
    IgraVec3 position;
    // Inclusive. Default infinity.
    float range;
    // The view cone's axis, of any length. Zero sees all round.
    IgraVec3 forward;
    // The angle from the cone's axis to its edge.
    float half_angle;
    // Finds points that share a bit with this. Default all.
    uint32_t layers;
    // An id to leave out, such as the seeker's own. Default IGRA_NO_ID.
    uint32_t ignore;
} IgraSeeker;

// What a seeker has chosen. Zero it before the first call.
typedef struct IgraTarget {
    // IGRA_FOUND, IGRA_NONE, or IGRA_INVALID_ITEM where the seeker was invalid.
    IgraOutcome outcome;
    // IGRA_NO_ID unless found.
    uint32_t id;
    // Where the target is; z is 0 in 2D.
    IgraVec3 position;
    // The square of its distance from the seeker.
    float distance_squared;
} IgraTarget;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_nearest_options_init(IgraNearestOptions *options, uint32_t size);

// Writes a seeker at the origin that sees every point.
IgraStatus igra_seeker_init(IgraSeeker *out);

// Makes an empty tree. `dimensions` is 2 or 3.
IgraStatus igra_kdtree_create(uint32_t dimensions, IgraKdTree *out);

// Replaces the contents. A point's id is its index. `layers` holds a bit mask per point, or is NULL for all layers. A
// writer.
IgraStatus igra_kdtree_rebuild(IgraKdTree tree,
                               const float *points,
                               uint32_t stride,
                               uint32_t count,
                               const uint32_t *layers);

// Replaces the contents, under the caller's own ids, which must differ. `layers` may be NULL. A writer.
IgraStatus igra_kdtree_rebuild_with_ids(IgraKdTree tree,
                                        const uint32_t *ids,
                                        const float *points,
                                        uint32_t stride,
                                        uint32_t count,
                                        const uint32_t *layers);

// Adds points under ids that are not in use. `layers` may be NULL. A writer.
IgraStatus igra_kdtree_insert(IgraKdTree tree,
                              const uint32_t *ids,
                              const float *points,
                              uint32_t stride,
                              uint32_t count,
                              const uint32_t *layers);

// Moves points that are in the tree. If most of them move, a rebuild is faster. A writer.
IgraStatus igra_kdtree_move(IgraKdTree tree,
                            const uint32_t *ids,
                            const float *points,
                            uint32_t stride,
                            uint32_t count);

// Removes points that are in the tree. A writer.
IgraStatus igra_kdtree_remove(IgraKdTree tree, const uint32_t *ids, uint32_t count);

// The number of points in the tree. A reader.
IgraStatus igra_kdtree_count(IgraKdTree tree, uint32_t *out);

// Writes k slots per query, nearest first, equal distances by lowest id, unused slots with IGRA_NO_ID.
// found[i] is the number of slots used, or IGRA_INVALID_ITEM. count * k is at most IGRA_MAX_COUNT. A reader.
IgraStatus igra_kdtree_nearest(IgraKdTree tree,
                               const float *queries,
                               uint32_t stride,
                               uint32_t count,
                               uint32_t k,
                               const IgraNearestOptions *options,
                               IgraNeighbor *neighbors,
                               int32_t *found);

// The ids that touch each box, in ascending order. A box is its lowest corner and then its highest. A reader.
IgraStatus igra_kdtree_in_boxes(IgraKdTree tree,
                                const float *boxes,
                                uint32_t count,
                                uint32_t layers,
                                IgraSlots *slots,
                                uint32_t *ids,
                                uint32_t capacity,
                                uint32_t *needed);

// Like `igra_kdtree_nearest`, where each query has its own range, view and layers. A reader.
IgraStatus igra_kdtree_nearest_to(IgraKdTree tree,
                                  const IgraSeeker *seekers,
                                  uint32_t count,
                                  uint32_t k,
                                  IgraNeighbor *neighbors,
                                  int32_t *found);

// Everything that each seeker sees, nearest first. A reader.
IgraStatus igra_kdtree_within(IgraKdTree tree,
                              const IgraSeeker *seekers,
                              uint32_t count,
                              IgraSlots *slots,
                              IgraNeighbor *neighbors,
                              uint32_t capacity,
                              uint32_t *needed);

// Chooses each seeker's target as a turret does. One that `targets` already holds as found is kept for as long as it
// qualifies. If `scores` is NULL, the nearest wins. Otherwise the highest scores[id] does, and then the nearest; a
// point whose score is NaN or past the array's end does not qualify. A reader.
IgraStatus igra_kdtree_choose(IgraKdTree tree,
                              const IgraSeeker *seekers,
                              uint32_t count,
                              const float *scores,
                              uint32_t score_count,
                              IgraTarget *targets);

// Like `igra_kdtree_choose`, among the points that no collider on `blocking_layers` hides. Leave the seekers' and the
// targets' own colliders off those layers. A target may lie on the ground, if the seeker is above it. `scores` may be
// NULL. A reader of both objects.
IgraStatus igra_kdtree_choose_in_sight(IgraKdTree tree,
                                       IgraWorld world,
                                       uint32_t blocking_layers,
                                       const IgraSeeker *seekers,
                                       uint32_t count,
                                       const float *scores,
                                       uint32_t score_count,
                                       IgraTarget *targets);

// Writes 2 or 3. A reader.
IgraStatus igra_kdtree_dimensions(IgraKdTree tree, uint32_t *out);

// Frees the tree.
IgraStatus igra_kdtree_destroy(IgraKdTree tree);

// Makes an empty quadtree (`dimensions` 2) or octree (3).
IgraStatus igra_boxtree_create(uint32_t dimensions, IgraBoxTree *out);

// Adds boxes under ids that are not in use. `layers` holds a bit mask per box, or is NULL for all layers. A writer.
IgraStatus igra_boxtree_insert(IgraBoxTree tree,
                               const uint32_t *ids,
                               const float *boxes,
                               uint32_t count,
                               const uint32_t *layers);

// Gives items new boxes. A writer.
IgraStatus igra_boxtree_move(IgraBoxTree tree, const uint32_t *ids, const float *boxes, uint32_t count);

// Removes everything, and keeps the memory. A writer.
IgraStatus igra_boxtree_clear(IgraBoxTree tree);

// Removes boxes that are in the tree. A writer.
IgraStatus igra_boxtree_remove(IgraBoxTree tree, const uint32_t *ids, uint32_t count);

// The number of boxes in the tree. A reader.
IgraStatus igra_boxtree_count(IgraBoxTree tree, uint32_t *out);

// Writes k slots per query, nearest first, equal distances by lowest id, unused slots with IGRA_NO_ID.
// found[i] is the number of slots used, or IGRA_INVALID_ITEM. count * k is at most IGRA_MAX_COUNT. A reader.
IgraStatus igra_boxtree_nearest(IgraBoxTree tree,
                                const float *queries,
                                uint32_t stride,
                                uint32_t count,
                                uint32_t k,
                                const IgraNearestOptions *options,
                                IgraNeighbor *neighbors,
                                int32_t *found);

// The ids that touch each box, in ascending order. A box is its lowest corner and then its highest. A reader.
IgraStatus igra_boxtree_in_boxes(IgraBoxTree tree,
                                 const float *boxes,
                                 uint32_t count,
                                 uint32_t layers,
                                 IgraSlots *slots,
                                 uint32_t *ids,
                                 uint32_t capacity,
                                 uint32_t *needed);

// The items that touch each sphere or circle, nearest first. A reader.
IgraStatus igra_boxtree_in_spheres(IgraBoxTree tree,
                                   const float *centers,
                                   const float *radii,
                                   uint32_t count,
                                   uint32_t layers,
                                   IgraSlots *slots,
                                   IgraNeighbor *neighbors,
                                   uint32_t capacity,
                                   uint32_t *needed);

// The items along each ray, nearest first. A ray is an origin and then a direction of any length.
// `max_distance` is inclusive, and may be infinite. A reader.
IgraStatus igra_boxtree_along_rays(IgraBoxTree tree,
                                   const float *rays,
                                   uint32_t count,
                                   float max_distance,
                                   uint32_t layers,
                                   IgraSlots *slots,
                                   IgraBoxHit *hits,
                                   uint32_t capacity,
                                   uint32_t *needed);

// The ids, in ascending order, of the items that reach the inner side of every plane of a frustum. There are `count`
// frusta of `plane_count` planes each. A plane is a normal n and then d, and is inner where n . p + d >= 0. A reader.
IgraStatus igra_boxtree_in_frusta(IgraBoxTree tree,
                                  const float *planes,
                                  uint32_t plane_count,
                                  uint32_t count,
                                  uint32_t layers,
                                  IgraSlots *slots,
                                  uint32_t *ids,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Lists the cells, parents first. Unlike the answers to queries, they depend on the order of past edits. A reader.
IgraStatus igra_boxtree_cells(IgraBoxTree tree, IgraTreeCell *cells, uint32_t capacity, uint32_t *needed);

// Writes 2 or 3. A reader.
IgraStatus igra_boxtree_dimensions(IgraBoxTree tree, uint32_t *out);

// Frees the tree.
IgraStatus igra_boxtree_destroy(IgraBoxTree tree);

/* ---- Paths on grids ---- */

// A cycle of negative cost can be reached, so no path is the cheapest.
#define IGRA_NEGATIVE_CYCLE 4

// The start is off the grid, or is not a node of the graph.
#define IGRA_START_OUTSIDE (-2)

// The unit cannot stand at the start.
#define IGRA_START_BLOCKED (-3)

// The goal is off the grid, or is not a node of the graph.
#define IGRA_GOAL_OUTSIDE (-4)

// The unit cannot stand at the goal.
#define IGRA_GOAL_BLOCKED (-5)

// The greatest width or height of a grid, in cells.
#define IGRA_MAX_GRID_SIDE 16384

// The most cells in a grid.
#define IGRA_MAX_GRID_CELLS 67108864

// Steps cross sides and corners.
#define IGRA_NEIGHBORS_EIGHT 0

// Steps cross sides.
#define IGRA_NEIGHBORS_FOUR 1

// Pointy-topped hexagons, with odd rows shifted half a cell towards +x. Every step has length 1.
#define IGRA_NEIGHBORS_HEX 2

// A diagonal step needs both cells beside it open.
#define IGRA_CORNERS_BOTH_OPEN 0

// A diagonal step needs one of the cells beside it open.
#define IGRA_CORNERS_ONE_OPEN 1

// A diagonal step may squeeze between two walls.
#define IGRA_CORNERS_ALWAYS 2

// A grid's rows follow one another along z, and heights are along y.
#define IGRA_GRID_PLANE_XZ 0

// A grid's rows follow one another along y, and heights are along z.
#define IGRA_GRID_PLANE_XY 1

// Every cell of the path is written.
#define IGRA_PATH_CELLS 0

// The ends are written, and the cells where the path turns.
#define IGRA_PATH_CORNERS 1

// The ends of straight lines at any angle, which cross no wall and cost no more than the steps that they replace.
#define IGRA_PATH_SMOOTH 2

// The greatest `unit_size`.
#define IGRA_MAX_UNIT_SIZE 32

// A map of cells, each a wall or ground with a cost.
typedef struct IgraGrid {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGrid;

// The way to the cheapest of some goals from every cell of a grid. It takes 12 bytes a cell for each size of
// unit that it serves.
typedef struct IgraFlowField {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraFlowField;

// How a grid's cells connect, and where they lie. The default is 8 neighbours, and a diagonal needs both cells
// beside it open.
typedef struct IgraGridOptions {
    // Set by `igra_grid_options_init`.
    uint32_t struct_size;
    // Which cells are a step apart. One of IGRA_NEIGHBORS_*.
    uint32_t neighbors;
    // What a diagonal step needs. One of IGRA_CORNERS_*. It applies to eight neighbours only.
    uint32_t corner_rule;
    // The plane of the cells. One of IGRA_GRID_PLANE_*. Default XZ.
    uint32_t plane;
    // The grid's lowest corner in the world: the centre of cell (0, 0) is half a cell further along both axes.
    // Each coordinate is at most 1e9 from 0, and so is each height.
    IgraVec3 origin;
    // The distance between the centres of two cells in a row, at most 1e9. Default 1. Costs count cells, whatever their size.
    float cell_size;
    // Whether straight lines keep to the ground between the centres of open cells, for walls that reach into the
    // cells beside them. A grid that is made from a world always has it. Default 0.
    uint32_t wide_lines;
} IgraGridOptions;

// One answer of a batch. Its cells, nodes or points are elements offset to offset + count - 1 of the batch's buffer.
typedef struct IgraPath {
    // Whether there is a path. An end on a wall or off the map gives a negative outcome that says which.
    IgraOutcome outcome;
    // The sum of its steps' costs, right to 1 part in 100,000, or 0 without a path.
    float cost;
    // Where it starts in the buffer.
    uint32_t offset;
    // How many elements it has there, both ends included.
    uint32_t count;
} IgraPath;

// Who is walking, and what path is wanted. The default is the cheapest path, every cell of it, both ends included.
// The size, the costs and the limits on climbs and drops describe the unit. Calls that find no path say which other
// fields they read.
typedef struct IgraPathOptions {
    // Set by `igra_path_options_init`.
    uint32_t struct_size;
    // The side of the square that the unit covers, with its cell as the lowest corner. On hexagons it covers the
    // cells fewer than this many steps away. It pays for the costliest ground that it covers. Default 1.
    uint32_t unit_size;
    // Costlier paths are not found. Inclusive, and infinite by default.
    float max_cost;
    // An end that is blocked or off the grid moves to the nearest open cell within this many cells. Default 0.
    uint32_t snap_radius;
    // Whether a goal that is blocked or out of reach gives IGRA_PARTIAL and the path to the closest cell in reach.
    uint32_t partial;
    // Which cells of the path are written. One of IGRA_PATH_*.
    uint32_t shape;
    // What a step of length 1 into each terrain byte costs this unit, from 1/256 to 1024; 0 or infinity bars the
    // byte. By default a byte is its own cost. Byte 0 is a wall to every unit.
    float costs[256];
    // The most that a step may rise, in the units of the grid's heights. Inclusive, and infinite by default.
    float max_climb;
    // The most that a step may fall. Inclusive, and infinite by default.
    float max_drop;
} IgraPathOptions;

// What a flow field says at one place. The other fields are 0 unless the outcome is IGRA_FOUND.
typedef struct IgraFlowSample {
    // IGRA_FOUND; IGRA_NONE on a wall, out of range or cut off; IGRA_IN_PROGRESS where an unfinished field has yet to
    // come; IGRA_START_OUTSIDE off the grid; IGRA_INVALID_ITEM for a position that is not finite.
    IgraOutcome outcome;
    // The cost from this cell to its goal, so 0 on a goal.
    float cost;
    // The unit vector in the grid's plane in which to walk: straight for the goal or the next corner, or 0 on a goal.
    IgraVec3 direction;
    // The next cell of a cheapest path, or this one on a goal.
    IgraCell next;
} IgraFlowSample;

// A grid's size, state and options.
typedef struct IgraGridInfo {
    // How many times a cell has changed since the grid was made or loaded.
    uint64_t revision;
    // Cells in a row.
    uint32_t width;
    // The number of rows.
    uint32_t height;
    // One of IGRA_NEIGHBORS_*.
    uint32_t neighbors;
    // One of IGRA_CORNERS_*.
    uint32_t corner_rule;
    // One of IGRA_GRID_PLANE_*.
    uint32_t plane;
    // The grid's lowest corner in the world.
    IgraVec3 origin;
    // The distance between the centres of two cells in a row.
    float cell_size;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraGridInfo;

// The two ends of a path or a line.
typedef struct IgraPathRequest {
    // Where it begins.
    IgraCell start;
    // Where it ends.
    IgraCell goal;
} IgraPathRequest;

// A cell that a unit can get to.
typedef struct IgraReachedCell {
    // The cell.
    IgraCell cell;
    // The cost of the cheapest path to it.
    float cost;
} IgraReachedCell;

// A search that runs a few nodes at a time, and ends with the path that `igra_grid_find_paths` gives.
// It keeps its memory, up to 10 bytes a cell and its queue, from one request to the next.
typedef struct IgraGridSearch {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGridSearch;

// Makes a grid from one byte per cell, at y * width + x. 0 is a wall; otherwise a step into the cell costs its
// length times the byte.
IgraStatus igra_grid_create(uint32_t width,
                            uint32_t height,
                            const uint8_t *terrain,
                            const IgraGridOptions *options,
                            IgraGrid *out);

// Describes the grid. A reader.
IgraStatus igra_grid_info(IgraGrid grid, IgraGridInfo *out);

// Writes 1 if the grid has the option `wide_lines`, and otherwise 0. A reader.
IgraStatus igra_grid_has_wide_lines(IgraGrid grid, uint32_t *out);

// Writes the width * height bytes of the terrain as it is now. A reader.
IgraStatus igra_grid_terrain(IgraGrid grid, uint8_t *terrain, uint32_t capacity, uint32_t *needed);

// Writes each cell's byte, or 0 for one that is off the grid. A reader.
IgraStatus igra_grid_get_cells(IgraGrid grid, const IgraCell *cells, uint32_t count, uint8_t *terrain);

// Gives each cell its new byte, in order, paying for the area that the change affects. A cell off the grid fails
// the call. A writer.
IgraStatus igra_grid_set_cells(IgraGrid grid,
                               const IgraCell *cells,
                               const uint8_t *terrain,
                               uint32_t count);

// Gives one byte to the rectangle of cells whose lowest corner is (x, y). The part off the grid is ignored. A writer.
IgraStatus igra_grid_fill(IgraGrid grid,
                          int32_t x,
                          int32_t y,
                          uint32_t width,
                          uint32_t height,
                          uint32_t terrain);

// Gives every cell a height above the origin, at y * width + x. Heights reach positions, sight and the limits on
// steps, never costs. `count` is width * height, or 0 to make the grid flat again. A writer.
IgraStatus igra_grid_set_heights(IgraGrid grid, const float *heights, uint32_t count);

// Writes the cell of a unit that is centred on each position; with a `unit_size` of 1, the cell that holds it.
// The cell may be off the grid, and a position that is not finite gives (INT32_MIN, INT32_MIN). A reader.
IgraStatus igra_grid_world_to_cells(IgraGrid grid,
                                    const IgraVec3 *positions,
                                    uint32_t stride,
                                    uint32_t count,
                                    uint32_t unit_size,
                                    IgraCell *cells);

// Writes the centre of a unit on each cell, at the cell's height; with a `unit_size` of 1, the cell's centre.
// A reader.
IgraStatus igra_grid_cells_to_world(IgraGrid grid,
                                    const IgraCell *cells,
                                    uint32_t count,
                                    uint32_t unit_size,
                                    IgraVec3 *positions,
                                    uint32_t stride);

// Writes the grid's options, terrain and heights as bytes that load on any machine. A reader.
IgraStatus igra_grid_save(IgraGrid grid, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a grid from a save of `size` bytes.
IgraStatus igra_grid_load(const uint8_t *bytes, uint32_t size, IgraGrid *out);

// Frees the grid.
IgraStatus igra_grid_destroy(IgraGrid grid);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_grid_options_init(IgraGridOptions *options, uint32_t size);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_path_options_init(IgraPathOptions *options, uint32_t size);

// Finds the cheapest path for each request. A goal that the unit cannot reach gives IGRA_NONE at once.
// With IGRA_BUFFER_TOO_SMALL, `paths` is still complete, so a capacity of 0 asks for costs and sizes alone. A reader.
IgraStatus igra_grid_find_paths(IgraGrid grid,
                                const IgraPathRequest *requests,
                                uint32_t count,
                                const IgraPathOptions *options,
                                IgraPath *paths,
                                IgraCell *cells,
                                uint32_t capacity,
                                uint32_t *needed);

// Like `igra_grid_find_paths`, from each start to whichever goal is the cheapest for it to reach.
// Goals that are blocked or off the grid are passed over while any other is not. A reader.
IgraStatus igra_grid_find_paths_to_nearest(IgraGrid grid,
                                           const IgraCell *starts,
                                           uint32_t count,
                                           const IgraCell *goals,
                                           uint32_t goal_count,
                                           const IgraPathOptions *options,
                                           IgraPath *paths,
                                           IgraCell *cells,
                                           uint32_t capacity,
                                           uint32_t *needed);

// Writes the index of the first start that would have no path to the goal if `cells` were walls, or IGRA_NO_ID if
// all would have one. It reads the options that describe the unit. A cell off the
// grid fails the call. A reader.
IgraStatus igra_grid_would_block(IgraGrid grid,
                                 const IgraCell *cells,
                                 uint32_t count,
                                 const IgraCell *starts,
                                 uint32_t start_count,
                                 const IgraCell *goal,
                                 const IgraPathOptions *options,
                                 uint32_t *first_cut_off);

// For each line between two centres, writes IGRA_FOUND if the unit can step along every cell that it meets, IGRA_NONE
// if not, or what is wrong with an end. It reads the options that describe the unit. A reader.
IgraStatus igra_grid_line_of_sight(IgraGrid grid,
                                   const IgraPathRequest *lines,
                                   uint32_t count,
                                   const IgraPathOptions *options,
                                   IgraOutcome *outcomes);

// For each pair, writes 1 if both cells are open and no walls part them, and otherwise 0, with no search. A reader.
IgraStatus igra_grid_connected(IgraGrid grid,
                               const IgraPathRequest *pairs,
                               uint32_t count,
                               uint8_t *connected);

// For each request, writes 1 if the unit has any path, and otherwise 0. It reads the options that describe the unit,
// and takes no search unless `max_climb` and `max_drop` differ. A reader.
IgraStatus igra_grid_can_reach(IgraGrid grid,
                               const IgraPathRequest *requests,
                               uint32_t count,
                               const IgraPathOptions *options,
                               uint8_t *answers);

// For each request, writes the cell closest to the goal that the unit can get to, or (INT32_MIN, INT32_MIN) if it
// cannot stand at the start. The goal may be anywhere. It reads the options that describe the unit, and the snap
// radius for the start. It takes no search unless `max_climb` and `max_drop` differ. A reader.
IgraStatus igra_grid_closest_reachable(IgraGrid grid,
                                       const IgraPathRequest *requests,
                                       uint32_t count,
                                       const IgraPathOptions *options,
                                       IgraCell *cells);

// Lists the cells that cost at most `max_cost` to reach, cheapest first and then row by row; a short buffer gets the
// cheapest. A start that is blocked or off the grid reaches none. It reads the options that describe the unit, the
// snap radius and the cost limit. A reader.
IgraStatus igra_grid_reachable(IgraGrid grid,
                               const IgraCell *start,
                               float max_cost,
                               const IgraPathOptions *options,
                               IgraReachedCell *reached,
                               uint32_t capacity,
                               uint32_t *needed);

// Makes a search with no request.
IgraStatus igra_grid_search_create(IgraGridSearch *out);

// Drops any earlier request, and takes one for the cheapest of some goals. A writer, and a reader of the grid.
IgraStatus igra_grid_search_start(IgraGridSearch search,
                                  IgraGrid grid,
                                  const IgraCell *start,
                                  const IgraCell *goals,
                                  uint32_t goal_count,
                                  const IgraPathOptions *options);

// Expands up to `max_nodes` nodes, or with 0 as many as it takes. The outcome is IGRA_IN_PROGRESS until the search
// ends. An unfinished search starts again if the grid has changed. A writer, and a reader of the grid.
IgraStatus igra_grid_search_advance(IgraGridSearch search,
                                    IgraGrid grid,
                                    uint64_t max_nodes,
                                    IgraPath *path);

// Writes the cells of the finished path. A reader.
IgraStatus igra_grid_search_cells(IgraGridSearch search,
                                  IgraCell *cells,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Frees the search.
IgraStatus igra_grid_search_destroy(IgraGridSearch search);

// Makes a field with no goals.
IgraStatus igra_flow_field_create(IgraFlowField *out);

// Drops the field and takes new goals, for `igra_flow_field_advance` to spread from. Those that are blocked or off
// the grid are passed over. It reads the options that describe the unit, the snap radius, and the cost limit as the
// field's range. A writer, and a reader of the grid.
IgraStatus igra_flow_field_start(IgraFlowField field,
                                 IgraGrid grid,
                                 const IgraCell *goals,
                                 uint32_t goal_count,
                                 const IgraPathOptions *options);

// Takes new goals and keeps the field, for `igra_flow_field_advance` to repair. A field that was never started has the
// default options. A writer.
IgraStatus igra_flow_field_move_goals(IgraFlowField field, const IgraCell *goals, uint32_t goal_count);

// Sets the sizes of unit that the field serves besides that of its options. Each is served as by a field of its own,
// from the next `igra_flow_field_advance` on. A writer.
IgraStatus igra_flow_field_set_unit_sizes(IgraFlowField field, const uint32_t *sizes, uint32_t count);

// Works on up to `max_nodes` cells, or with 0 on all that are left, and repairs what edits of the grid and moves of
// the goals have changed. Until then a cell keeps its old way. The outcome is IGRA_FOUND once the field is whole,
// IGRA_IN_PROGRESS until then, or what is wrong with the first goal if none is usable. A writer, and a reader of the
// grid.
IgraStatus igra_flow_field_advance(IgraFlowField field,
                                   IgraGrid grid,
                                   uint64_t max_nodes,
                                   IgraOutcome *outcome);

// Samples the field at the centre of each unit, in world coordinates. A reader.
IgraStatus igra_flow_field_sample(IgraFlowField field,
                                  const IgraVec3 *positions,
                                  uint32_t stride,
                                  uint32_t count,
                                  IgraFlowSample *samples);

// Like `igra_flow_field_sample`, for units of one of the sizes that the field serves. Any other is refused. A reader.
IgraStatus igra_flow_field_sample_for(IgraFlowField field,
                                      const IgraVec3 *positions,
                                      uint32_t stride,
                                      uint32_t count,
                                      uint32_t unit_size,
                                      IgraFlowSample *samples);

// Frees the field.
IgraStatus igra_flow_field_destroy(IgraFlowField field);

/* ---- Tactics, sight and fog of war ---- */

// A unit that enters the cell goes no further, as in a zone of control.
#define IGRA_CELL_ENDS_MOVE 1

// A unit may pass the cell but not stop there, as where a friend stands.
#define IGRA_CELL_PASS_ONLY 2

// A unit may not enter the cell, as where an enemy stands. Unlike a wall, it does not hinder diagonal steps beside it.
#define IGRA_CELL_BLOCKED 4

// The greatest radius of a viewer, in cells.
#define IGRA_MAX_SIGHT_RADIUS 1024

// The most teams of a fog.
#define IGRA_MAX_FOG_TEAMS 256

// The team has never seen the cell.
#define IGRA_VISIBILITY_HIDDEN 0

// The team has seen the cell, but does not now.
#define IGRA_VISIBILITY_EXPLORED 1

// The team sees the cell now.
#define IGRA_VISIBILITY_VISIBLE 2

// What blocks sight. By default only walls do.
typedef struct IgraSightOptions {
    // Set by `igra_sight_options_init`.
    uint32_t struct_size;
    // Whether ground blocks sight where it rises above the line from eye to eye. Default 0.
    uint32_t use_heights;
    // How far above the ground both ends of that line are. Default 1.
    float eye_height;
    // For each terrain byte, 0 if sight passes and anything else if not. By default only byte 0 is opaque.
    uint8_t opaque[256];
} IgraSightOptions;

// What each team sees of a grid now, and what it has explored. A team takes 1 bit a cell, and another for each
// doubling of its viewers. A viewer takes 64 bytes, and a bit for each cell of the square round its radius.
typedef struct IgraFog {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraFog;

// A fog's size.
typedef struct IgraFogInfo {
    // Cells in a row.
    uint32_t width;
    // The number of rows.
    uint32_t height;
    // The number of teams.
    uint32_t team_count;
} IgraFogInfo;

// A unit that looks round. With only a cell and a radius, and zeros for the rest, it sees all round.
typedef struct IgraViewer {
    // Where it stands. From off the grid it sees nothing.
    IgraCell cell;
    // How far it sees: between centres on squares, and in steps on hexagons. Inclusive.
    uint32_t radius;
    // The team whose fog it lifts.
    uint32_t team;
    // Where its cone points in the grid's plane, at any length. With zero it sees all round.
    IgraVec2 facing;
    // From the middle of the cone to its edge, in radians. Inclusive.
    float half_angle;
    // How much higher its eyes are than the options say, as on a tower.
    float elevation;
} IgraViewer;

// What holds on one cell for one move. It holds wherever the unit would cover the cell, except where it starts.
typedef struct IgraCellRule {
    // The cell. One off the grid is ignored.
    IgraCell cell;
    // What it does to a move. Any of IGRA_CELL_*. Rules for one cell add up.
    uint32_t effects;
} IgraCellRule;

// A cell of a movement range, and the way there.
typedef struct IgraRangeCell {
    // The cell.
    IgraCell cell;
    // The cost of the cheapest way to it that keeps the rules.
    float cost;
    // The place in the range of the cell before it on that way, which is an earlier one, or IGRA_NO_ID for the start.
    uint32_t previous;
    // The effects of the rules that hold there. Any of IGRA_CELL_*.
    uint32_t effects;
} IgraRangeCell;

// Like `igra_grid_reachable`, under some rules, and with the way to each cell. A reader.
IgraStatus igra_grid_movement_range(IgraGrid grid,
                                    const IgraCell *start,
                                    float max_cost,
                                    const IgraCellRule *rules,
                                    uint32_t rule_count,
                                    const IgraPathOptions *options,
                                    IgraRangeCell *range,
                                    uint32_t capacity,
                                    uint32_t *needed);

// Writes the fewest steps between each two cells on open ground, up to INT32_MAX. They may be off the grid. A reader.
IgraStatus igra_grid_distances(IgraGrid grid,
                               const IgraPathRequest *pairs,
                               uint32_t count,
                               uint32_t *distances);

// Lists the cells of the grid that are one step from a cell, anticlockwise from +x, walls included. There are at most
// 8, and none for a cell off the grid. A reader.
IgraStatus igra_grid_neighbors(IgraGrid grid,
                               const IgraCell *center,
                               IgraCell *cells,
                               uint32_t capacity,
                               uint32_t *needed);

// Lists the cells of the grid that are from `inner` to `outer` steps from a cell of it, row by row, walls included.
// A reader.
IgraStatus igra_grid_ring(IgraGrid grid,
                          const IgraCell *center,
                          uint32_t inner,
                          uint32_t outer,
                          IgraCell *cells,
                          uint32_t capacity,
                          uint32_t *needed);

// Lists the steps that keep closest to the straight line between two cells of the grid, ends and walls included. The
// way back has the same cells. A reader.
IgraStatus igra_grid_line(IgraGrid grid,
                          const IgraCell *start,
                          const IgraCell *goal,
                          IgraCell *cells,
                          uint32_t capacity,
                          uint32_t *needed);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_sight_options_init(IgraSightOptions *options, uint32_t size);

// Lists the cells that a viewer sees, its own first and each once. The opaque cells that bound the view are among
// them. Between two clear cells, sight is mutual. A reader.
IgraStatus igra_grid_field_of_view(IgraGrid grid,
                                   const IgraViewer *viewer,
                                   const IgraSightOptions *options,
                                   IgraCell *cells,
                                   uint32_t capacity,
                                   uint32_t *needed);

// For each viewer and its target, writes IGRA_FOUND if the target is in its field of view and IGRA_NONE if not; or
// IGRA_START_OUTSIDE, IGRA_GOAL_OUTSIDE, or IGRA_INVALID_ITEM for a bad viewer. A reader.
IgraStatus igra_grid_can_see(IgraGrid grid,
                             const IgraViewer *viewers,
                             const IgraCell *targets,
                             uint32_t count,
                             const IgraSightOptions *options,
                             IgraOutcome *outcomes);

// Makes fog over all of a grid, for teams that are numbered from 0. A reader of the grid.
IgraStatus igra_fog_create(IgraGrid grid,
                           uint32_t teams,
                           const IgraSightOptions *options,
                           IgraFog *out);

// Describes the fog. A reader.
IgraStatus igra_fog_info(IgraFog fog, IgraFogInfo *out);

// Takes all the viewers that there are now, and writes how many had to look again: those that differ from the one at
// their place in the last update, and those near an edit of the grid. A writer, and a reader of the grid.
IgraStatus igra_fog_update(IgraFog fog,
                           IgraGrid grid,
                           const IgraViewer *viewers,
                           uint32_t count,
                           uint32_t *looked);

// Makes a team forget all but what it sees now. A writer.
IgraStatus igra_fog_forget(IgraFog fog, uint32_t team);

// Writes what a team knows of each cell, as one of IGRA_VISIBILITY_*. A cell off the grid is hidden. A reader.
IgraStatus igra_fog_visibility(IgraFog fog,
                               uint32_t team,
                               const IgraCell *cells,
                               uint32_t count,
                               uint8_t *visibilities);

// Sets a bit for each cell that a team knows at least as well as `least`, which is one of IGRA_VISIBILITY_*. Cell
// i = y * width + x is bit i % 8 of byte i / 8. A reader.
IgraStatus igra_fog_bits(IgraFog fog,
                         uint32_t team,
                         uint32_t least,
                         uint8_t *bytes,
                         uint32_t capacity,
                         uint32_t *needed);

// Writes a byte for each cell, at y * width + x: `hidden`, `explored` or `visible`, each from 0 to 255. A reader.
IgraStatus igra_fog_texture(IgraFog fog,
                            uint32_t team,
                            uint32_t hidden,
                            uint32_t explored,
                            uint32_t visible,
                            uint8_t *bytes,
                            uint32_t capacity,
                            uint32_t *needed);

// Writes the fog as bytes that load on any machine. A reader.
IgraStatus igra_fog_save(IgraFog fog, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a fog from a save of `size` bytes. In its first update, every viewer looks again.
IgraStatus igra_fog_load(const uint8_t *bytes, uint32_t size, IgraFog *out);

// Frees the fog.
IgraStatus igra_fog_destroy(IgraFog fog);

/* ---- Paths on graphs ---- */

// The most nodes in a graph.
#define IGRA_MAX_GRAPH_NODES 67108864

// The most edges in a graph. The magnitudes of their finite weights add up to at most 2^36.
#define IGRA_MAX_GRAPH_EDGES 67108864

// The most nodes in an adjacency matrix.
#define IGRA_MAX_MATRIX_NODES 8192

// Dijkstra's search, guided by the nodes' positions if there are any. Always exact. It takes no negative weights.
#define IGRA_GRAPH_SEARCH_A_STAR 0

// Takes no notice of positions, and no negative weights.
#define IGRA_GRAPH_SEARCH_DIJKSTRA 1

// The fewest edges. Every open edge costs 1.
#define IGRA_GRAPH_SEARCH_BREADTH_FIRST 2

// Takes negative weights. If a negative cycle can be reached from the start, that is the result.
#define IGRA_GRAPH_SEARCH_BELLMAN_FORD 3

// The most nodes for `igra_all_pairs_create`. Its time is that of a search from each, and at most cubic.
#define IGRA_MAX_ALL_PAIRS_NODES 4096

// Nodes numbered from 0, joined by weighted edges.
typedef struct IgraGraph {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGraph;

// The cheapest paths between all nodes of a graph as it was. It takes 6 bytes a pair, and never changes.
typedef struct IgraAllPairs {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraAllPairs;

// The two ends of a path on a graph.
typedef struct IgraGraphRequest {
    // The node where the path begins.
    uint32_t start;
    // The node where it ends.
    uint32_t goal;
} IgraGraphRequest;

// What kind of graph to make. The default is an undirected one.
typedef struct IgraGraphOptions {
    // Set by `igra_graph_options_init`.
    uint32_t struct_size;
    // Whether edges lead one way only.
    uint32_t directed;
    // Whether a 0 in an adjacency matrix is a free edge, rather than none.
    uint32_t zero_is_edge;
} IgraGraphOptions;

// A link between two nodes. Parallel edges and loops are allowed.
typedef struct IgraGraphEdge {
    // The node that it leaves.
    uint32_t from;
    // The node that it enters.
    uint32_t to;
    // What it costs, rounded to a multiple of 2^-24. Infinity closes it.
    float weight;
} IgraGraphEdge;

// A graph's size and kind.
typedef struct IgraGraphInfo {
    // The number of nodes.
    uint32_t node_count;
    // The number of edges, closed ones included.
    uint32_t edge_count;
    // Whether edges lead one way only.
    uint32_t directed;
} IgraGraphInfo;

// The choices for a search of a graph. The default is A* with no limit.
typedef struct IgraGraphSearchOptions {
    // Set by `igra_graph_search_options_init`.
    uint32_t struct_size;
    // How to search. One of IGRA_GRAPH_SEARCH_*.
    uint32_t algorithm;
    // Costlier paths are not found. Inclusive, and infinite by default.
    float max_cost;
} IgraGraphSearchOptions;

// A search that runs a few nodes at a time, and ends with the path that `igra_graph_find_paths` gives.
typedef struct IgraGraphSearch {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGraphSearch;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_graph_options_init(IgraGraphOptions *options, uint32_t size);

// Makes a graph from a list of edges, which keep their indices. An edge to a missing node fails the call.
IgraStatus igra_graph_create(uint32_t node_count,
                             const IgraGraphEdge *edges,
                             uint32_t edge_count,
                             const IgraGraphOptions *options,
                             IgraGraph *out);

// Makes a graph whose edge from a to b weighs element a * node_count + b; infinity and, by default, 0 mean no edge.
// Edges are numbered row by row. An undirected graph's matrix is symmetric, and its upper half counts.
IgraStatus igra_graph_create_from_matrix(uint32_t node_count,
                                         const float *matrix,
                                         const IgraGraphOptions *options,
                                         IgraGraph *out);

// Describes the graph. A reader.
IgraStatus igra_graph_info(IgraGraph graph, IgraGraphInfo *out);

// Writes every edge, with the weight that it has now. A reader.
IgraStatus igra_graph_edges(IgraGraph graph, IgraGraphEdge *edges, uint32_t capacity, uint32_t *needed);

// Writes the position of each node, or nothing if there are none. A reader.
IgraStatus igra_graph_positions(IgraGraph graph,
                                IgraVec3 *positions,
                                uint32_t capacity,
                                uint32_t *needed);

// Appends edges. This lists all edges again, so add many at once, and close and open doors by their weights.
// A writer.
IgraStatus igra_graph_add_edges(IgraGraph graph, const IgraGraphEdge *edges, uint32_t edge_count);

// Gives each edge, by its index, a new weight, in order. Infinity closes an edge. A writer.
IgraStatus igra_graph_set_weights(IgraGraph graph, const uint32_t *edges, const float *weights, uint32_t count);

// Gives every node a position, or with a count of 0 takes them away. They guide A* and walkers, and never change a
// cost. A writer.
IgraStatus igra_graph_set_positions(IgraGraph graph,
                                    const IgraVec3 *positions,
                                    uint32_t stride,
                                    uint32_t count);

// Writes the graph's edges and positions as bytes that load on any machine. A reader.
IgraStatus igra_graph_save(IgraGraph graph, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a graph from a save of `size` bytes.
IgraStatus igra_graph_load(const uint8_t *bytes, uint32_t size, IgraGraph *out);

// Frees the graph.
IgraStatus igra_graph_destroy(IgraGraph graph);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_graph_search_options_init(IgraGraphSearchOptions *options, uint32_t size);

// Finds the cheapest path for each request. With IGRA_NEGATIVE_CYCLE a path's nodes and cost are those of the cycle,
// which ends where it starts. With IGRA_BUFFER_TOO_SMALL, `paths` is still complete. A reader.
IgraStatus igra_graph_find_paths(IgraGraph graph,
                                 const IgraGraphRequest *requests,
                                 uint32_t count,
                                 const IgraGraphSearchOptions *options,
                                 IgraPath *paths,
                                 uint32_t *nodes,
                                 uint32_t capacity,
                                 uint32_t *needed);

// Writes every node's cost from the nearest source, infinite if there is no path, and the node before it, or
// IGRA_NO_ID. `previous` may be NULL. Both arrays have room for `capacity` nodes. The outcome is IGRA_FOUND, or
// IGRA_NEGATIVE_CYCLE with nothing written. A reader.
IgraStatus igra_graph_costs_from(IgraGraph graph,
                                 const uint32_t *sources,
                                 uint32_t source_count,
                                 const IgraGraphSearchOptions *options,
                                 IgraOutcome *outcome,
                                 float *costs,
                                 uint32_t *previous,
                                 uint32_t capacity,
                                 uint32_t *needed);

// Looks for a negative cycle anywhere; it ends where it starts. The outcome is IGRA_NEGATIVE_CYCLE or IGRA_NONE.
// In an undirected graph, every negative edge is one. A reader.
IgraStatus igra_graph_find_negative_cycle(IgraGraph graph,
                                          IgraPath *cycle,
                                          uint32_t *nodes,
                                          uint32_t capacity,
                                          uint32_t *needed);

// Makes a search with no request.
IgraStatus igra_graph_search_create(IgraGraphSearch *out);

// Drops any earlier request, and takes a new one. A writer, and a reader of the graph.
IgraStatus igra_graph_search_start(IgraGraphSearch search,
                                   IgraGraph graph,
                                   uint32_t start,
                                   uint32_t goal,
                                   const IgraGraphSearchOptions *options);

// Expands up to `max_nodes` nodes, or with 0 as many as it takes. The outcome is IGRA_IN_PROGRESS until the search
// ends. An unfinished search starts again if the graph has changed. A writer, and a reader of the graph.
IgraStatus igra_graph_search_advance(IgraGraphSearch search,
                                     IgraGraph graph,
                                     uint64_t max_nodes,
                                     IgraPath *path);

// Writes the nodes of the finished path. A reader.
IgraStatus igra_graph_search_nodes(IgraGraphSearch search, uint32_t *nodes, uint32_t capacity, uint32_t *needed);

// Frees the search.
IgraStatus igra_graph_search_destroy(IgraGraphSearch search);

// Runs Johnson's algorithm, or on a dense graph Floyd-Warshall. It takes negative weights; a negative cycle fails the
// call. A reader of the graph.
IgraStatus igra_all_pairs_create(IgraGraph graph, IgraAllPairs *out);

// Writes the cost from a to b at a * node_count + b, infinite where there is no path. A reader.
IgraStatus igra_all_pairs_costs(IgraAllPairs table, float *costs, uint32_t capacity, uint32_t *needed);

// Reads off the path for each request, as `igra_graph_find_paths` would write it. A reader.
IgraStatus igra_all_pairs_paths(IgraAllPairs table,
                                const IgraGraphRequest *requests,
                                uint32_t count,
                                IgraPath *paths,
                                uint32_t *nodes,
                                uint32_t capacity,
                                uint32_t *needed);

// Frees the table.
IgraStatus igra_all_pairs_destroy(IgraAllPairs table);

/* ---- Paths that follow changes, and paths through a world ---- */

// The most waypoints that can be linked at once. The time grows with the square of their number.
#define IGRA_MAX_WAYPOINTS 16384

// The capsule for which a grid or a waypoint graph is made from a collision world.
typedef struct IgraWalkOptions {
    // Set by `igra_walk_options_init`.
    uint32_t struct_size;
    // Its radius. Default 0.5.
    float radius;
    // Its height. Default 2.
    float height;
    // The steepest ground that it can stand on, in radians, up to 1.5. Default pi / 4.
    float max_slope;
    // The highest step that it can take, up or down. Default 0.3, as a character's.
    float step_height;
    // The layers of its ground and obstacles. Default all. Sensors never count.
    uint32_t layers;
    // Whether positions are those of its feet on the ground. If not, as in 2D or in flight, they are of its centre.
    // Default 1.
    uint32_t on_ground;
} IgraWalkOptions;

// The two ends of a route through a world, or on a navigation mesh.
typedef struct IgraRouteRequest {
    // Where the route begins.
    IgraVec3 start;
    // Where it ends.
    IgraVec3 goal;
} IgraRouteRequest;

// Keeps one unit's cheapest path on a grid up to date, by D* Lite. It takes 20 bytes a cell.
typedef struct IgraGridWalker {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGridWalker;

// Keeps one walker's cheapest path on a graph up to date, by D* Lite. It takes 20 bytes a node.
typedef struct IgraGraphWalker {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGraphWalker;

// Makes a walker with no goal.
IgraStatus igra_grid_walker_create(IgraGridWalker *out);

// Forgets the plan, and takes a new goal. It reads all options but `partial`. A writer, and a reader of the grid.
IgraStatus igra_grid_walker_set_goal(IgraGridWalker walker,
                                     IgraGrid grid,
                                     const IgraCell *goal,
                                     const IgraPathOptions *options);

// Plans from where the walker is now, catching up with the grid's edits; after more than 1,024 it starts afresh.
// It expands up to `max_nodes` nodes, or with 0 as many as it takes, and the outcome is IGRA_IN_PROGRESS until it is
// done. A writer, and a reader of the grid.
IgraStatus igra_grid_walker_plan(IgraGridWalker walker,
                                 IgraGrid grid,
                                 const IgraCell *start,
                                 uint64_t max_nodes,
                                 IgraPath *path);

// Writes the cells of the last plan. A reader.
IgraStatus igra_grid_walker_cells(IgraGridWalker walker,
                                  IgraCell *cells,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Frees the walker.
IgraStatus igra_grid_walker_destroy(IgraGridWalker walker);

// Makes a walker with no plan.
IgraStatus igra_graph_walker_create(IgraGraphWalker *out);

// Plans from where the walker is now, catching up with the graph's edits. After more than 1,024, or for a new goal,
// it starts afresh. It expands up to `max_nodes` nodes, or with 0 as many as it takes, and the outcome is
// IGRA_IN_PROGRESS until it is done. A negative weight fails the call. A writer, and a reader of the graph.
IgraStatus igra_graph_walker_plan(IgraGraphWalker walker,
                                  IgraGraph graph,
                                  uint32_t start,
                                  uint32_t goal,
                                  uint64_t max_nodes,
                                  IgraPath *path);

// Writes the nodes of the last plan. A reader.
IgraStatus igra_graph_walker_nodes(IgraGraphWalker walker, uint32_t *nodes, uint32_t capacity, uint32_t *needed);

// Frees the walker.
IgraStatus igra_graph_walker_destroy(IgraGraphWalker walker);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_walk_options_init(IgraWalkOptions *options, uint32_t size);

// Covers a box of a world with cells, from its lowest corner, which replaces the options' origin. A cell lies on the
// highest surface in the box, and keeps its height. It costs 1 if the unit can stand at its centre, and is otherwise
// a wall. Where the unit cannot walk between two neighbours, the higher is a wall too. A reader of the world.
IgraStatus igra_grid_create_from_world(IgraWorld world,
                                       const IgraAabb *bounds,
                                       const IgraWalkOptions *walk,
                                       const IgraGridOptions *options,
                                       IgraGrid *out);

// Writes the centres of the open cells at the outer corners of walls, row by row. Every tight path bends only there.
// A reader.
IgraStatus igra_grid_waypoints(IgraGrid grid, IgraVec3 *waypoints, uint32_t capacity, uint32_t *needed);

// Links every two waypoints within `max_length`, which may be infinite, that the unit can walk straight between, by
// an edge that weighs their distance. Each is first set on the ground below it, with y as up; one where the unit
// cannot stand gets no edges. A reader of the world.
IgraStatus igra_graph_create_from_waypoints(IgraWorld world,
                                            const IgraVec3 *waypoints,
                                            uint32_t stride,
                                            uint32_t count,
                                            float max_length,
                                            const IgraWalkOptions *walk,
                                            IgraGraph *out);

// Finds the cheapest route for each request: straight if the unit can, and otherwise by the graph's edges from and to
// waypoints that it can walk to. Its points include both ends, set on the ground. With IGRA_BUFFER_TOO_SMALL, `paths`
// is still complete. A reader of the graph and the world.
IgraStatus igra_graph_find_routes(IgraGraph graph,
                                  IgraWorld world,
                                  const IgraRouteRequest *requests,
                                  uint32_t count,
                                  const IgraWalkOptions *walk,
                                  IgraPath *paths,
                                  IgraVec3 *points,
                                  uint32_t capacity,
                                  uint32_t *needed);

/* ---- Navigation meshes ---- */

// The most tiles in a navigation mesh.
#define IGRA_MAX_NAVMESH_TILES 262144

// The drops and jumps that a bake finds have link ids from here on.
#define IGRA_FIRST_BAKED_LINK 1073741824

// Part of the outline.
#define IGRA_NAV_EDGE_WALL 0

// A join between two polygons.
#define IGRA_NAV_EDGE_PORTAL 1

// One way over a link.
#define IGRA_NAV_EDGE_LINK 2

// The most triangles in a navigation mesh, and the most links.
#define IGRA_MAX_NAVMESH_TRIANGLES 4194304

// A navigation mesh's areas are numbered below this, as Unity's are.
#define IGRA_NAVMESH_AREAS 32

// A point of a path on a navigation mesh.
typedef struct IgraNavStep {
    // On the mesh.
    IgraVec3 point;
    // The link that leads from here to the next step, or IGRA_NO_ID for a walk.
    uint32_t link;
} IgraNavStep;

// Where agents can walk: floors, with their obstacles, volumes and links.
typedef struct IgraNavMesh {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraNavMesh;

// How a navigation mesh is baked. Sizes of 0 follow from the walker's, so the defaults suit any unit of length.
typedef struct IgraBakeOptions {
    // Set by `igra_bake_options_init`.
    uint32_t struct_size;
    // The plane that the floors roughly lie on. One of IGRA_GRID_PLANE_*. Default XZ.
    uint32_t plane;
    // How far apart the level is sampled. Default 0, which is half the walker's radius.
    float cell_size;
    // How many cells lie along a tile's side, from 8 to 256. Default 64.
    uint32_t tile_cells;
    // How far the mesh's heights may be from the ground's. Default 0, which is 7% of the walker's height.
    float height_error;
    // Islands smaller than this many times the square of the walker's radius are left out. Default 8.
    float island_size;
    // Links are made down ledges up to this high. Default 0.
    float max_drop;
    // Links are made over gaps up to this wide. Default 0.
    float max_jump;
    // The area of those links. Default 0.
    uint32_t link_area;
    // The area of the floor on each layer's colliders, or IGRA_NO_ID for no floor. The highest counts. Default 0.
    uint32_t layer_areas[32];
} IgraBakeOptions;

// A bake that runs across frames, or on another thread, while the mesh and the world stay in use.
typedef struct IgraNavBaker {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraNavBaker;

// How far a bake has come.
typedef struct IgraBakeProgress {
    // The tiles that are baked.
    uint32_t done;
    // The tiles that there are to bake.
    uint32_t total;
} IgraBakeProgress;

// Who is walking on a navigation mesh.
typedef struct IgraNavPathOptions {
    // Set by `igra_nav_path_options_init`.
    uint32_t struct_size;
    // How far from the mesh an end may be. Default 2.
    float snap_distance;
    // Whether to go as near as can be to a goal that is out of reach. Default 0.
    uint32_t partial;
    // What a unit of length costs in each area, from 1/1024 to 1024. 0 closes the area. Default 1.
    float area_costs[32];
    // How much wider the walker's radius is than the one that the mesh was made for. Default 0.
    float clearance;
    // Whether to leave out the steps at changes of slope. Default 0.
    uint32_t corners_only;
} IgraNavPathOptions;

// A triangle of a navigation mesh's surface. (b - a) x (c - a) points up.
typedef struct IgraNavFace {
    // The first corner.
    IgraVec3 a;
    // The second corner.
    IgraVec3 b;
    // The third corner.
    IgraVec3 c;
    // Its area.
    uint32_t area;
} IgraNavFace;

// A line of a navigation mesh.
typedef struct IgraNavEdge {
    // Where it starts.
    IgraVec3 from;
    // Where it ends.
    IgraVec3 to;
    // One of IGRA_NAV_EDGE_*.
    uint32_t kind;
    // The link's id, or IGRA_NO_ID.
    uint32_t link;
} IgraNavEdge;

// A jump, a ladder or a door between two points of a navigation mesh.
typedef struct IgraNavLink {
    // Where it starts.
    IgraVec3 from;
    // Where it lands.
    IgraVec3 to;
    // Crossing it costs its length times this area's cost.
    uint32_t area;
    // Whether it can also be crossed backwards.
    uint32_t two_way;
} IgraNavLink;

// How the triangles of a navigation mesh are joined. The defaults suit Unity's own triangulation.
typedef struct IgraNavMeshOptions {
    // Set by `igra_navmesh_options_init`.
    uint32_t struct_size;
    // The plane that the floors roughly lie on. One of IGRA_GRID_PLANE_*. Default XZ.
    uint32_t plane;
    // Edges that run together within this distance, seen from above, are joined. Default 0.01.
    float weld_distance;
    // The most that joined edges may differ in height. A lower obstacle is stepped over. Default 0.4.
    float step_height;
    // A link with an end farther than this from the mesh is skipped. Default 1.
    float link_reach;
    // The radius by which the triangles were shrunk, and by which obstacles are grown. Default 0.
    float radius;
    // An obstacle that is this far above a floor leaves it whole. Default 2.
    float height;
} IgraNavMeshOptions;

// What became of the input of a navigation mesh.
typedef struct IgraNavMeshInfo {
    // Triangles in use.
    uint32_t triangle_count;
    // Triangles left out for having no area when seen from above.
    uint32_t skipped_triangles;
    // Links that are switched on, but left out for having an end too far from the mesh.
    uint32_t skipped_links;
} IgraNavMeshInfo;

// A point, and the polygon that it is on. Where that is 0, or its tile has changed, the point is found anew.
typedef struct IgraNavPlace {
    // A reference, with its tile's generation in it.
    uint64_t polygon;
    // At the height of the ground.
    IgraVec3 point;
    // IGRA_FOUND, or why there is no place.
    IgraOutcome outcome;
    // The area there.
    uint32_t area;
    // Zero.
    uint32_t reserved;
} IgraNavPlace;

// Where a move along a navigation mesh ended, or where the nearest wall is.
typedef struct IgraNavHit {
    // After a move, the outcome is IGRA_PARTIAL if a wall was met.
    IgraNavPlace end;
    // The wall's level normal, or zero.
    IgraVec3 normal;
    // From the start, seen from above.
    float distance;
} IgraNavHit;

// A polygon that can be reached.
typedef struct IgraNavReach {
    // Its reference.
    uint64_t polygon;
    // Of the path to its nearest point.
    float cost;
    // Its area.
    uint32_t area;
} IgraNavReach;

// A point on a navigation mesh.
typedef struct IgraNavPoint {
    // IGRA_NONE where no part of the mesh is near enough.
    IgraOutcome outcome;
    // Zero if there is none.
    IgraVec3 point;
    // The index in the input of the triangle that it is on. It is IGRA_NO_ID on a baked mesh.
    uint32_t triangle;
    // The area there.
    uint32_t area;
} IgraNavPoint;

// How a straight walk went.
typedef struct IgraNavWalk {
    // Where it ended. The outcome is IGRA_FOUND at the goal, and IGRA_PARTIAL if something stopped it.
    IgraNavPoint end;
    // The level normal of what stopped it, or zero.
    IgraVec3 normal;
} IgraNavWalk;

// A search on a navigation mesh that can stop and carry on. Slicing never changes its path.
typedef struct IgraNavSearch {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraNavSearch;

// A part of a navigation mesh.
typedef struct IgraNavTile {
    // The same for as long as the mesh lives, and in every mesh that was baked with the same bounds and options.
    uint32_t id;
    // How many convex polygons it has now.
    uint32_t polygon_count;
    // All that it can hold.
    IgraAabb bounds;
} IgraNavTile;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_bake_options_init(IgraBakeOptions *options, uint32_t size);

// Where the walker can stand on the world's static colliders within the bounds, shrunk by its radius. A level with no
// floor gives an empty mesh. A reader of the world.
IgraStatus igra_navmesh_bake(IgraWorld world,
                             const IgraAabb *bounds,
                             const IgraWalkOptions *walk,
                             const IgraBakeOptions *options,
                             IgraNavMesh *out);

// Makes a mesh whose tiles are yet to be baked or loaded.
IgraStatus igra_navmesh_create_empty(const IgraAabb *bounds,
                                     const IgraWalkOptions *walk,
                                     const IgraBakeOptions *options,
                                     IgraNavMesh *out);

// Bakes again the tiles that a change within the boxes can affect. A writer of the mesh, and a reader of the world.
IgraStatus igra_navmesh_rebake(IgraNavMesh mesh,
                               IgraWorld world,
                               const IgraAabb *changed,
                               uint32_t count);

// Prepares to bake the tiles that a change within the boxes can affect, from the static colliders as they are now. It
// needs neither object afterwards. A reader of both.
IgraStatus igra_nav_baker_create(IgraNavMesh mesh,
                                 IgraWorld world,
                                 const IgraAabb *changed,
                                 uint32_t count,
                                 IgraNavBaker *out);

// Bakes up to `max_tiles` more tiles, or all that are left if that is 0. A writer.
IgraStatus igra_nav_baker_advance(IgraNavBaker baker, uint32_t max_tiles, IgraBakeProgress *out);

// Makes the call that is baking, if there is one, return once its present tiles are done. Never busy.
IgraStatus igra_nav_baker_cancel(IgraNavBaker baker);

// Gives the mesh all the tiles of a finished bake at once. A writer of the mesh, and a reader of the baker.
IgraStatus igra_navmesh_apply(IgraNavMesh mesh, IgraNavBaker baker);

// Frees the baker. What it has baked is dropped, unless it was applied.
IgraStatus igra_nav_baker_destroy(IgraNavBaker baker);

// Writes the surface as it is now, with its heights: three corners a triangle. `capacity` and `needed` count corners.
// A reader.
IgraStatus igra_navmesh_triangles(IgraNavMesh mesh,
                                  IgraVec3 *corners,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Like `igra_navmesh_triangles`, with each triangle's area, and for any clearance. A reader.
IgraStatus igra_navmesh_faces(IgraNavMesh mesh,
                              const IgraNavPathOptions *options,
                              IgraNavFace *faces,
                              uint32_t capacity,
                              uint32_t *needed);

// Writes the walls, each join between polygons once, and the links that are in use. A reader.
IgraStatus igra_navmesh_edges(IgraNavMesh mesh,
                              const IgraNavPathOptions *options,
                              IgraNavEdge *edges,
                              uint32_t capacity,
                              uint32_t *needed);

// Writes the corners of a polygon in order. A reference is good until its tile changes, and for one clearance. A
// reader.
IgraStatus igra_navmesh_polygon(IgraNavMesh mesh,
                                uint64_t polygon,
                                const IgraNavPathOptions *options,
                                IgraVec3 *corners,
                                uint32_t capacity,
                                uint32_t *needed);

// Cuts convex bodies, or compounds of them, out of the floors on which they are in the walker's way. They are grown by
// its radius, and may overlap. The next query sees the change. A writer.
IgraStatus igra_navmesh_add_obstacles(IgraNavMesh mesh,
                                      const IgraBody *bodies,
                                      uint32_t count,
                                      uint32_t *ids);

// Gives the floor inside each body an area, in place of cutting it. Where volumes overlap, the highest area wins. They
// share their ids with obstacles, and are moved and removed as those are. A writer.
IgraStatus igra_navmesh_add_volumes(IgraNavMesh mesh,
                                    const IgraBody *bodies,
                                    const uint32_t *areas,
                                    uint32_t count,
                                    uint32_t *ids);

// Gives obstacles or volumes new bodies. A writer.
IgraStatus igra_navmesh_move_obstacles(IgraNavMesh mesh,
                                       const uint32_t *ids,
                                       const IgraBody *bodies,
                                       uint32_t count);

// Removes obstacles or volumes. A writer.
IgraStatus igra_navmesh_remove_obstacles(IgraNavMesh mesh, const uint32_t *ids, uint32_t count);

// Adds links, switched on. Their ids count on from those that the mesh was made with. A link is in use while both of
// its ends are within reach of the mesh. A writer.
IgraStatus igra_navmesh_add_links(IgraNavMesh mesh,
                                  const IgraNavLink *links,
                                  uint32_t count,
                                  uint32_t *ids);

// Switches links on or off. They keep their ids. A writer.
IgraStatus igra_navmesh_switch_links(IgraNavMesh mesh, const uint32_t *ids, uint32_t count, uint32_t on);

// Removes links. A writer.
IgraStatus igra_navmesh_remove_links(IgraNavMesh mesh, const uint32_t *ids, uint32_t count);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_navmesh_options_init(IgraNavMeshOptions *options, uint32_t size);

// Joins walkable triangles into a mesh. Vertices may repeat, corners may lie on other triangles' edges, and winding is
// free. `areas` holds one per triangle, or is NULL for area 0.
IgraStatus igra_navmesh_create(const IgraVec3 *vertices,
                               uint32_t stride,
                               uint32_t vertex_count,
                               const uint32_t *indices,
                               uint32_t triangle_count,
                               const uint32_t *areas,
                               const IgraNavLink *links,
                               uint32_t link_count,
                               const IgraNavMeshOptions *options,
                               IgraNavMesh *out);

// Counts what was used and what was skipped. A reader.
IgraStatus igra_navmesh_info(IgraNavMesh mesh, IgraNavMeshInfo *out);

// Writes the mesh as bytes that load on any machine. A reader.
IgraStatus igra_navmesh_save(IgraNavMesh mesh, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a mesh from a save of `size` bytes, with the same ids and paths.
IgraStatus igra_navmesh_load(const uint8_t *bytes, uint32_t size, IgraNavMesh *out);

// Frees the mesh, once no search uses it.
IgraStatus igra_navmesh_destroy(IgraNavMesh mesh);

// Where each position is on the mesh, with the height of the ground there: straight above or below if there is floor,
// and otherwise the nearest point within the snap distance. A reader.
IgraStatus igra_navmesh_locate(IgraNavMesh mesh,
                               const IgraVec3 *positions,
                               uint32_t stride,
                               uint32_t count,
                               const IgraNavPathOptions *options,
                               IgraNavPlace *places);

// Like `igra_navmesh_walk`, from known places and by displacements, which is faster. A reader.
IgraStatus igra_navmesh_raycast(IgraNavMesh mesh,
                                const IgraNavPlace *starts,
                                const IgraVec3 *displacements,
                                uint32_t count,
                                const IgraNavPathOptions *options,
                                IgraNavHit *hits);

// Like `igra_navmesh_raycast`, but carries on along the walls that it meets. A reader.
IgraStatus igra_navmesh_slide(IgraNavMesh mesh,
                              const IgraNavPlace *starts,
                              const IgraVec3 *displacements,
                              uint32_t count,
                              const IgraNavPathOptions *options,
                              IgraNavHit *hits);

// The nearest wall to each place on its own floor, within `max_distance`, which may be infinite. Closed areas count as
// walls. A reader.
IgraStatus igra_navmesh_nearest_walls(IgraNavMesh mesh,
                                      const IgraNavPlace *places,
                                      uint32_t count,
                                      float max_distance,
                                      const IgraNavPathOptions *options,
                                      IgraNavHit *hits);

// Points spread evenly over the floor that can be walked to from `start` without leaving a circle round it. The radius
// may be infinite. A reader.
IgraStatus igra_navmesh_random_points_near(IgraNavMesh mesh,
                                           const IgraNavPlace *start,
                                           float radius,
                                           const IgraNavPathOptions *options,
                                           IgraRandom *random,
                                           uint32_t count,
                                           IgraNavPlace *out);

// Writes the polygons that can be reached from a place within a cost, links included, cheapest first. There are none
// if the place is off the mesh. A reader.
IgraStatus igra_navmesh_reachable(IgraNavMesh mesh,
                                  const IgraNavPlace *start,
                                  float max_cost,
                                  const IgraNavPathOptions *options,
                                  IgraNavReach *reached,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_nav_path_options_init(IgraNavPathOptions *options, uint32_t size);

// The nearest point of the mesh to each position, within `max_distance`, which may be infinite. A reader.
IgraStatus igra_navmesh_nearest(IgraNavMesh mesh,
                                const IgraVec3 *positions,
                                uint32_t stride,
                                uint32_t count,
                                float max_distance,
                                IgraNavPoint *points);

// Points spread evenly over the whole surface. A reader.
IgraStatus igra_navmesh_random_points(IgraNavMesh mesh,
                                      IgraRandom *random,
                                      uint32_t count,
                                      IgraNavPoint *out);

// Walks straight from each start toward its goal, over open areas and without links. A walk stays on the start's
// floor, so it ends above or below a goal that is on another. A reader.
IgraStatus igra_navmesh_walk(IgraNavMesh mesh,
                             const IgraRouteRequest *requests,
                             uint32_t count,
                             const IgraNavPathOptions *options,
                             IgraNavWalk *walks);

// Finds the shortest paths, with a step at each corner and each change of slope. An end far from the mesh gives
// IGRA_START_OUTSIDE or IGRA_GOAL_OUTSIDE. With IGRA_BUFFER_TOO_SMALL, `paths` is still complete. A reader.
IgraStatus igra_navmesh_find_paths(IgraNavMesh mesh,
                                   const IgraRouteRequest *requests,
                                   uint32_t count,
                                   const IgraNavPathOptions *options,
                                   IgraPath *paths,
                                   IgraNavStep *steps,
                                   uint32_t capacity,
                                   uint32_t *needed);

// Like `igra_navmesh_find_paths`, giving each path as references to the polygons that it crosses. A reader.
IgraStatus igra_navmesh_find_corridors(IgraNavMesh mesh,
                                       const IgraRouteRequest *requests,
                                       uint32_t count,
                                       const IgraNavPathOptions *options,
                                       IgraPath *paths,
                                       uint64_t *polygons,
                                       uint32_t capacity,
                                       uint32_t *needed);

// The path to whichever goal is the cheapest to reach. `chosen` gets its index, or IGRA_NO_ID. Goals off the mesh are
// passed over. A reader.
IgraStatus igra_navmesh_find_path_to_nearest(IgraNavMesh mesh,
                                             const IgraVec3 *start,
                                             const IgraVec3 *goals,
                                             uint32_t count,
                                             const IgraNavPathOptions *options,
                                             IgraPath *path,
                                             uint32_t *chosen,
                                             IgraNavStep *steps,
                                             uint32_t capacity,
                                             uint32_t *needed);

// Whether a building would cut a route: the index of the first request that has a path now but would have none with
// the bodies as obstacles, or IGRA_NO_ID. A route with an end under a body has none. It changes nothing. A reader.
IgraStatus igra_navmesh_would_block(IgraNavMesh mesh,
                                    const IgraBody *bodies,
                                    uint32_t body_count,
                                    const IgraRouteRequest *requests,
                                    uint32_t count,
                                    const IgraNavPathOptions *options,
                                    uint32_t *first_cut_off);

// Makes a search with nothing to do yet. It keeps the mesh alive.
IgraStatus igra_nav_search_create(IgraNavMesh mesh, IgraNavSearch *out);

// Begins a new search, in place of any earlier one. A writer.
IgraStatus igra_nav_search_start(IgraNavSearch search,
                                 const IgraRouteRequest *request,
                                 const IgraNavPathOptions *options);

// Expands at most `max_nodes` nodes, or any number if that is 0. The outcome is IGRA_IN_PROGRESS until it is done.
// It starts again if the mesh has changed where it has been. A writer of the search, and a reader of its mesh.
IgraStatus igra_nav_search_advance(IgraNavSearch search, uint64_t max_nodes, IgraPath *out);

// Writes the finished path's steps. A reader.
IgraStatus igra_nav_search_steps(IgraNavSearch search,
                                 IgraNavStep *steps,
                                 uint32_t capacity,
                                 uint32_t *needed);

// Frees the search.
IgraStatus igra_nav_search_destroy(IgraNavSearch search);

// A number that rises with each change. A reader.
IgraStatus igra_navmesh_revision(IgraNavMesh mesh, uint64_t *revision);

// Writes the tiles whose floor or links have changed after a revision. After 0, that is all that ever had any. A
// reader.
IgraStatus igra_navmesh_changed_tiles(IgraNavMesh mesh,
                                      uint64_t since_revision,
                                      IgraNavTile *tiles,
                                      uint32_t capacity,
                                      uint32_t *needed);

// Empties tiles of a baked mesh. Obstacles and links there stay, for when the floor comes back. A writer.
IgraStatus igra_navmesh_remove_tiles(IgraNavMesh mesh, const uint32_t *ids, uint32_t count);

// Writes one tile of a baked mesh as it was baked, without obstacles or added links. A reader.
IgraStatus igra_navmesh_save_tile(IgraNavMesh mesh,
                                  uint32_t id,
                                  uint8_t *bytes,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Puts a saved tile of `size` bytes in its place, and writes its id. The mesh must have the bounds and options of the
// tile's own. A writer.
IgraStatus igra_navmesh_load_tile(IgraNavMesh mesh, const uint8_t *bytes, uint32_t size, uint32_t *id);

/* ---- Crowds ---- */

// The most agents in a crowd.
#define IGRA_MAX_AGENTS 4194304

// Reciprocal velocity obstacles: agents see collisions coming, and barely overlap.
#define IGRA_AVOIDANCE_ORCA 0

// Agents that touch push apart. It is cheaper, and a horde may squeeze.
#define IGRA_AVOIDANCE_SEPARATION 1

// The most sets of costs in a crowd.
#define IGRA_MAX_CROWD_PROFILES 32

// The most points in a path that an agent is given.
#define IGRA_MAX_CROWD_PATH_POINTS 65536

// Drop the goal, and stand.
#define IGRA_CROWD_COMMAND_STOP 0

// Find a path, and walk to within `distance` of `vector`. Repeating the current order changes nothing.
#define IGRA_CROWD_COMMAND_MOVE_TO 1

// Follow the step's flow field of index `field`, until its cost times the cell size is within `distance`.
#define IGRA_CROWD_COMMAND_FOLLOW 2

// Keep to the velocity `vector`, as far as the top speed, walls and others allow.
#define IGRA_CROWD_COMMAND_SET_VELOCITY 3

// Add `vector` to the velocity. The agent recovers at its acceleration, and keeps its orders.
#define IGRA_CROWD_COMMAND_KNOCK 4

// Jump to `vector`, at rest, and make for the same goal from there.
#define IGRA_CROWD_COMMAND_TELEPORT 5

// Freeze. Others walk round, and nothing pushes it.
#define IGRA_CROWD_COMMAND_PAUSE 6

// Carry on after a pause.
#define IGRA_CROWD_COMMAND_RESUME 7

// Leave the crowd, and free the id.
#define IGRA_CROWD_COMMAND_REMOVE 8

// Drop the goal, and stand firm. Others route round, and only a knock moves it. The next order ends this.
#define IGRA_CROWD_COMMAND_HOLD 9

// Keep within `distance` of the agent whose id is `field`, rim to rim. If that one is removed, this one stops with
// IGRA_AGENT_NO_PATH.
#define IGRA_CROWD_COMMAND_CHASE 10

// Land at the end of the link that the agent is on, if any, and carry on.
#define IGRA_CROWD_COMMAND_FINISH_LINK 11

// Turn to the direction `vector`, until it has somewhere else to look.
#define IGRA_CROWD_COMMAND_FACE 12

// Stand at `vector`, which is nearby, and keep the velocity and the path, as for root motion. Not while on a link.
#define IGRA_CROWD_COMMAND_REPOSITION 13

// As the group stands now.
#define IGRA_FORMATION_PRESENT 0

// Side by side.
#define IGRA_FORMATION_LINE 1

// One behind another.
#define IGRA_FORMATION_COLUMN 2

// In about as many rows as columns.
#define IGRA_FORMATION_BOX 3

// It has no goal: it stands, or holds its position.
#define IGRA_AGENT_IDLE 0

// It is on its way.
#define IGRA_AGENT_MOVING 1

// It has reached its goal, or the group that stands round it.
#define IGRA_AGENT_ARRIVED 2

// It has made no headway for the crowd's stuck time, and keeps trying.
#define IGRA_AGENT_STUCK 3

// Its goal is out of reach, so it goes as near as it can.
#define IGRA_AGENT_NO_PATH 4

// It is crossing a link.
#define IGRA_AGENT_ON_LINK 5

// It is paused.
#define IGRA_AGENT_PAUSED 6

// It is waiting for a path. Meanwhile it follows its old one, or makes straight for its goal.
#define IGRA_AGENT_PLANNING 7

// It has no goal.
#define IGRA_PROGRESS_NO_GOAL 0

// It is getting on.
#define IGRA_PROGRESS_UNDER_WAY 1

// It waits for others who are on the move, and will get on when they do.
#define IGRA_PROGRESS_QUEUED 2

// Agents that are paused or hold their positions close every way. It tries again when they or the map change.
#define IGRA_PROGRESS_TRAPPED 3

// The map has no way to its goal.
#define IGRA_PROGRESS_OUT_OF_REACH 4

// It stands behind others who have arrived, and closes in when they leave.
#define IGRA_PROGRESS_BEHIND_OTHERS 5

// It is within the order's distance of its goal, or as near as walls let it come.
#define IGRA_PROGRESS_IN_RANGE 6

// It holds its position.
#define IGRA_PROGRESS_HOLDING 7

// The most flow fields in a crowd's step.
#define IGRA_MAX_CROWD_FIELDS 64

// It reached its goal, or the group that stands round it.
#define IGRA_CROWD_EVENT_ARRIVED 0

// It has made no headway for the crowd's stuck time.
#define IGRA_CROWD_EVENT_STUCK 1

// Its goal turned out to be out of reach.
#define IGRA_CROWD_EVENT_NO_PATH 2

// It began to cross a link.
#define IGRA_CROWD_EVENT_LINK 3

// What an agent is like. Start from `igra_crowd_agent_init`.
typedef struct IgraCrowdAgent {
    // Where its feet are. Coordinates are within 1e7.
    IgraVec3 position;
    // From 0.001 to 1e6. Default 0.5.
    float radius;
    // From 0 to 1e6. Default 3.5.
    float max_speed;
    // How fast it changes velocity of its own accord, from 0.001 to 1e9. It may brake harder to avoid a collision.
    // Default 20.
    float acceleration;
    // Agents make way for those with a higher priority. Default 0.
    uint32_t priority;
    // The layers that it is on. Default 1.
    uint32_t layers;
    // The layers that it keeps away from. Default all.
    uint32_t avoids;
} IgraCrowdAgent;

// The settings that most agents leave as they are. Start from `igra_agent_traits_init`.
typedef struct IgraAgentTraits {
    // From 0.001 to 1e9. A knock is shared by mass with those that it throws the agent against. Default 1.
    float mass;
    // In radians a second, from 0.001 up. It walks only roughly the way that it faces. Default infinity, which turns
    // at once.
    float turn_rate;
    // Which of the crowd's sets of costs it walks by, below 32. Default 0.
    uint32_t profile;
    // Whether it waits at the start of each link, until the game finishes the link. Default no.
    uint32_t manual_links;
} IgraAgentTraits;

// Agents that walk to their goals and keep out of each other's way.
typedef struct IgraCrowd {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraCrowd;

// How a crowd behaves. Lengths and times are from 0.001 to 1e6.
typedef struct IgraCrowdOptions {
    // Set by `igra_crowd_options_init`.
    uint32_t struct_size;
    // How agents keep out of each other's way. One of IGRA_AVOIDANCE_*. Default ORCA.
    uint32_t avoidance;
    // The plane that they walk in, which a grid or mesh must share. One of IGRA_GRID_PLANE_*. Default XZ.
    uint32_t plane;
    // How many of its nearest neighbours an agent considers, at most 16. 0 turns avoidance off. Default 10.
    uint32_t max_neighbors;
    // How far an agent looks under ORCA, between centres. It is raised to four times the usual radius. Default 3.
    float neighbor_distance;
    // How many seconds ahead ORCA looks. Default 1.
    float time_horizon;
    // Agents further apart in height than this are on different floors. Default 1.5.
    float floor_gap;
    // A longer step is shortened to this many seconds. Default 0.1.
    float max_seconds;
    // The seconds without headway after which an agent is stuck. Default 3.
    float stuck_time;
    // The most nodes that path searches expand in a step, or 0 for any number. Default 8192.
    uint32_t max_nodes;
} IgraCrowdOptions;

// How a group moves.
typedef struct IgraGroupOptions {
    // Set by `igra_group_options_init`.
    uint32_t struct_size;
    // Its shape. One of IGRA_FORMATION_*. Default PRESENT.
    uint32_t formation;
    // Between the centres of neighbours in a line, column or box. It is raised to 2.4 times the largest radius.
    // Default 0.
    float spacing;
    // The way that a line, column or box faces. Default zero, which is from the group to its goal.
    IgraVec3 facing;
    // How near to its slot is near enough for a member. Default 0.
    float distance;
} IgraGroupOptions;

// An order for one agent.
typedef struct IgraCrowdCommand {
    // The agent's id.
    uint32_t agent;
    // An IGRA_CROWD_COMMAND_ constant. Leave the fields that it does not use at 0.
    uint32_t kind;
    // A position, a velocity or a direction.
    IgraVec3 vector;
    // How near to the goal is near enough.
    float distance;
    // An index into the step's flow fields, or the id of an agent to chase.
    uint32_t field;
} IgraCrowdCommand;

// An agent as it is now.
typedef struct IgraAgentState {
    // Where its feet are.
    IgraVec3 position;
    // In the crowd's plane.
    IgraVec3 velocity;
    // What it is doing. One of IGRA_AGENT_*.
    uint32_t status;
    // About how far it has to go, or the cost on a flow field. 0 without a goal or a way to it.
    float remaining;
} IgraAgentState;

// More about an agent than its state.
typedef struct IgraAgentDetails {
    // A unit vector in the crowd's plane.
    IgraVec3 facing;
    // The point of its goal that is nearest, or its own position if it has none or follows a field.
    IgraVec3 goal;
    // The next point of its path. On a link, that is where the link ends.
    IgraVec3 next;
    // How it stands with its order. One of IGRA_PROGRESS_*.
    uint32_t progress;
} IgraAgentDetails;

// Something that happened in a step.
typedef struct IgraCrowdEvent {
    // The agent's id.
    uint32_t agent;
    // What happened. One of IGRA_CROWD_EVENT_*. More may follow.
    uint32_t kind;
    // The link's index, or IGRA_NO_ID.
    uint32_t link;
} IgraCrowdEvent;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_crowd_options_init(IgraCrowdOptions *options, uint32_t size);

// Makes a crowd with no agents.
IgraStatus igra_crowd_create(const IgraCrowdOptions *options, IgraCrowd *out);

// Sets what a unit of length costs in an area of a navigation mesh, from 1/1024 to 1024, for profile 0, which agents
// start with. 0 closes the area, and its links. A writer.
IgraStatus igra_crowd_set_area_cost(IgraCrowd crowd, uint32_t area, float cost);

// Like `igra_crowd_set_area_cost`, for the agents of any profile. Each profile starts with every cost at 1. A writer.
IgraStatus igra_crowd_set_profile_area_cost(IgraCrowd crowd, uint32_t profile, uint32_t area, float cost);

// Sets what a grid's terrain byte costs the agents of a profile, from 1/256 to 1024. 0 makes it a wall to them. Each
// byte starts as its own cost. A writer.
IgraStatus igra_crowd_set_profile_terrain_cost(IgraCrowd crowd, uint32_t profile, uint32_t terrain, float cost);

// Writes the crowd as bytes that load on any machine. The ground is saved apart. A reader.
IgraStatus igra_crowd_save(IgraCrowd crowd, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a crowd that carries on exactly as the saved one would, on equal ground.
IgraStatus igra_crowd_load(const uint8_t *bytes, uint32_t size, IgraCrowd *out);

// Frees the crowd.
IgraStatus igra_crowd_destroy(IgraCrowd crowd);

// Writes a person at the origin.
IgraStatus igra_crowd_agent_init(IgraCrowdAgent *out);

// Writes the traits that a new agent has.
IgraStatus igra_agent_traits_init(IgraAgentTraits *out);

// Adds agents that stand still, and writes their ids. Each takes the lowest id that is free. A writer.
IgraStatus igra_crowd_add(IgraCrowd crowd, const IgraCrowdAgent *agents, uint32_t count, uint32_t *ids);

// Gives agents new sizes, speeds, priorities and layers. The positions are not used. A writer.
IgraStatus igra_crowd_set(IgraCrowd crowd,
                          const uint32_t *ids,
                          const IgraCrowdAgent *agents,
                          uint32_t count);

// Gives agents new masses, turn rates and profiles, and says who crosses links by hand. A writer.
IgraStatus igra_crowd_set_traits(IgraCrowd crowd,
                                 const uint32_t *ids,
                                 const IgraAgentTraits *traits,
                                 uint32_t count);

// Writes one more than the highest id so far: the length that a step's arrays need. A reader.
IgraStatus igra_crowd_id_count(IgraCrowd crowd, uint32_t *out);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_group_options_init(IgraGroupOptions *options, uint32_t size);

// Carries out commands in order, or none if one is bad. A writer.
IgraStatus igra_crowd_command(IgraCrowd crowd, const IgraCrowdCommand *commands, uint32_t count);

// Sends agents to slots round a goal, with one search. They keep to the pace of the slowest, close up where the way is
// narrow, and form again beyond. A writer.
IgraStatus igra_crowd_move_group(IgraCrowd crowd,
                                 const uint32_t *ids,
                                 uint32_t count,
                                 const IgraVec3 *goal,
                                 const IgraGroupOptions *options);

// Sends agents to within `gap` of a box, from their rims. `rotation` turns the box about its centre, and may be NULL.
// A writer.
IgraStatus igra_crowd_approach(IgraCrowd crowd,
                               const uint32_t *ids,
                               uint32_t count,
                               const IgraAabb *bounds,
                               const IgraQuat *rotation,
                               float gap);

// Sends an agent by some points in turn, to within `distance` of the last. It finds its own way round what lies between
// two of them. A writer.
IgraStatus igra_crowd_set_path(IgraCrowd crowd,
                               uint32_t id,
                               const IgraVec3 *points,
                               uint32_t count,
                               float distance);

// Writes where agents are and what they are doing. An id that is not in the crowd fails the call. A reader.
IgraStatus igra_crowd_states(IgraCrowd crowd,
                             const uint32_t *ids,
                             uint32_t count,
                             IgraAgentState *states);

// Writes how agents stand with their orders, and which way they face.
// An id that is not in the crowd fails the call. A reader.
IgraStatus igra_crowd_details(IgraCrowd crowd,
                              const uint32_t *ids,
                              uint32_t count,
                              IgraAgentDetails *details);

// Writes what agents are like, with their present positions.
// An id that is not in the crowd fails the call. A reader.
IgraStatus igra_crowd_settings(IgraCrowd crowd,
                               const uint32_t *ids,
                               uint32_t count,
                               IgraCrowdAgent *agents);

// Writes the traits of agents. An id that is not in the crowd fails the call. A reader.
IgraStatus igra_crowd_traits(IgraCrowd crowd,
                             const uint32_t *ids,
                             uint32_t count,
                             IgraAgentTraits *traits);

// Writes the serial number of the agent that has each id, or 0 where none has. An id has been reused if its serial
// number has changed. A reader.
IgraStatus igra_crowd_serials(IgraCrowd crowd, const uint32_t *ids, uint32_t count, uint32_t *serials);

// Writes every agent's state at its id, as a step writes positions. `count` is the array's length, at least
// `igra_crowd_id_count`; elements of free ids are left as they are. A reader.
IgraStatus igra_crowd_write_states(IgraCrowd crowd,
                                   IgraAgentState *states,
                                   uint32_t stride,
                                   uint32_t count);

// Writes an agent's way, from where it is to where it will stop. It is empty for one without a goal, or on a field.
// A reader.
IgraStatus igra_crowd_path(IgraCrowd crowd,
                           uint32_t id,
                           IgraNavStep *steps,
                           uint32_t capacity,
                           uint32_t *needed);

// Writes the agents on its floor whose rims are within `gap` of an agent's, nearest first. It sees those that a step
// has put on the ground. A reader.
IgraStatus igra_crowd_neighbors(IgraCrowd crowd,
                                uint32_t id,
                                float gap,
                                uint32_t *ids,
                                uint32_t capacity,
                                uint32_t *needed);

// Moves everyone on open ground, and writes each agent's position and velocity at its id. `count` is the arrays'
// length, at least `igra_crowd_id_count`; elements of free ids are left as they are. `velocities` may be NULL.
// A step of 0 seconds only puts agents on the ground, one past `max_seconds` is shortened to it, and one that is negative
// or NaN is an error. One that runs out of memory may be partly taken; the next carries on. A writer.
IgraStatus igra_crowd_step(IgraCrowd crowd,
                           float seconds,
                           IgraVec3 *positions,
                           uint32_t position_stride,
                           IgraVec3 *velocities,
                           uint32_t velocity_stride,
                           uint32_t count);

// Like `igra_crowd_step`, on a grid with the flow fields that agents may follow. When the grid changes, agents whose
// paths it touches find them again; advancing the fields is the caller's job. `velocities` may be NULL.
// A writer of the crowd, and a reader of the grid and fields.
IgraStatus igra_crowd_step_on_grid(IgraCrowd crowd,
                                   IgraGrid grid,
                                   const IgraFlowField *fields,
                                   uint32_t field_count,
                                   float seconds,
                                   IgraVec3 *positions,
                                   uint32_t position_stride,
                                   IgraVec3 *velocities,
                                   uint32_t velocity_stride,
                                   uint32_t count);

// Like `igra_crowd_step`, on a navigation mesh. Given another mesh, or one that has changed, agents move onto it,
// and those whose paths it touches find them again. `velocities` may be NULL. A writer of the crowd, and a reader of the mesh.
IgraStatus igra_crowd_step_on_mesh(IgraCrowd crowd,
                                   IgraNavMesh mesh,
                                   float seconds,
                                   IgraVec3 *positions,
                                   uint32_t position_stride,
                                   IgraVec3 *velocities,
                                   uint32_t velocity_stride,
                                   uint32_t count);

// Writes what happened in the last step, in order of id. A reader.
IgraStatus igra_crowd_events(IgraCrowd crowd,
                             IgraCrowdEvent *events,
                             uint32_t capacity,
                             uint32_t *needed);

/* ---- Board games and opponents ---- */

// The greatest width or height of a k-in-a-row board.
#define IGRA_MAX_BOARD_SIDE 19

// The most memory that a search's table may be given, in bytes.
#define IGRA_MAX_TABLE_BYTES 1073741824

// The most nodes in a game tree.
#define IGRA_MAX_GAME_TREE_NODES 16777216

// The move of a Reversi player who can place no disc.
#define IGRA_REVERSI_PASS 64

// k in a row.
#define IGRA_GAME_IN_A_ROW 0

// English draughts.
#define IGRA_GAME_DRAUGHTS 1

// Reversi.
#define IGRA_GAME_REVERSI 2

// Whist.
#define IGRA_GAME_WHIST 3

// A tree given as arrays.
#define IGRA_GAME_TREE 4

// Alpha-beta with a table. It is paranoid search with more than two players, and expectimax where there is chance.
#define IGRA_GAME_SEARCH_ALPHA_BETA 0

// Plain minimax: the same values, with nothing pruned.
#define IGRA_GAME_SEARCH_MINIMAX 1

// Max^n: each player takes what is best for themselves.
#define IGRA_GAME_SEARCH_MAX_N 2

// Monte Carlo tree search, which needs scores only at the end.
#define IGRA_GAME_SEARCH_MONTE_CARLO 3

// No search looks further ahead than this many moves, so a game need not end.
#define IGRA_MAX_SEARCH_DEPTH 500

// The most deals in one search.
#define IGRA_MAX_DEALS 65536

// A flag of a decision: a deeper search would give the same value.
#define IGRA_DECISION_EXACT 1

// A flag of a decision: this slice was cancelled.
#define IGRA_DECISION_CANCELLED 2

// The turn of a game that has ended.
#define IGRA_TURN_OVER (-1)

// The turn of a die or a shuffled deck.
#define IGRA_TURN_CHANCE (-2)

// The score of a player who has won. A search reports a win after n more moves as IGRA_SCORE_WIN - n.
#define IGRA_SCORE_WIN 1000000

// The score of a player who has lost.
#define IGRA_SCORE_LOSS (-1000000)

// The greatest size of any other score.
#define IGRA_MAX_SCORE 900000

// The most players in a game.
#define IGRA_MAX_PLAYERS 8

// The most legal moves in one position.
#define IGRA_MAX_MOVES 4096

// A built-in game and its position.
typedef struct IgraGame {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGame;

// A computer player for any game. Each search starts afresh, so a position, options and seed always give one move.
typedef struct IgraOpponent {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraOpponent;

// How to make a game.
typedef struct IgraGameOptions {
    // Set by `igra_game_options_init`.
    uint32_t struct_size;
    // The most memory for the solver's table, which the first solve allocates. Default 16 MiB.
    uint32_t table_bytes;
} IgraGameOptions;

// One position of a game tree. Children come after their parent, and may have several parents.
typedef struct IgraGameTreeNode {
    // The player who chooses a child, or IGRA_TURN_CHANCE. A node without children ignores it.
    int32_t turn;
    // The children are this node and those that follow it.
    uint32_t first_child;
    // 0 where the game is over, and at most IGRA_MAX_MOVES.
    uint32_t child_count;
    // How likely a parent of chance is to choose this node, against its other children.
    uint32_t weight;
    // For player 0. The others score its negative, unless the tree has an array of scores.
    int32_t score;
} IgraGameTreeNode;

// The result of perfect play, for the side to move.
typedef struct IgraSolution {
    // IGRA_FOUND, or IGRA_NONE if the budget ran out first.
    IgraOutcome outcome;
    // 1 wins, 0 draws and -1 loses.
    int32_t value;
    // The moves until a win or loss, with the winner hurrying and the loser delaying. Otherwise 0.
    uint32_t plies;
    // A move that achieves the value, the same one after the same calls. While unsolved, any legal one.
    // IGRA_NO_ID where the game is over.
    uint32_t move;
    // The positions that this call visited.
    uint64_t nodes;
} IgraSolution;

// How an opponent searches.
typedef struct IgraOpponentOptions {
    // Set by `igra_opponent_options_init`.
    uint32_t struct_size;
    // The kind of search. One of IGRA_GAME_SEARCH_*. Default alpha-beta.
    uint32_t algorithm;
    // Varies mistakes, playouts, deals and the choice among equal moves. With the default of 0, equal moves go by what
    // shallower searches found, and then by the game's order.
    uint64_t seed;
    // The positions to visit for one decision, over all its slices. 0 sets no limit. Default 500,000.
    uint64_t max_nodes;
    // How many moves to look ahead. The default of 0 is IGRA_MAX_SEARCH_DEPTH.
    uint32_t max_depth;
    // From 0, a beginner, to the default of 1, full strength.
    float difficulty;
    // The memory for the transposition table, or for the Monte Carlo tree. Default 4 MiB.
    uint32_t table_bytes;
    // In a game with secrets, how many guesses at them share the nodes. Default 32.
    uint32_t deals;
    // Whether to find a value for every legal move, for hints. The search is then less deep. Default 0.
    uint32_t values_every_move;
    // Padding, which is ignored.
    uint32_t reserved;
} IgraOpponentOptions;

// Where a search stands after a slice.
typedef struct IgraDecision {
    // IGRA_FOUND once the search has ended. After IGRA_IN_PROGRESS, another call carries on.
    IgraOutcome outcome;
    // The move to play: legal after any slice, and IGRA_NO_ID only where the game is over.
    uint32_t move;
    // Its value for the player to move, on the scale of the game's scores.
    int32_t value;
    // The moves until the win or loss that `value` stands for. Otherwise 0.
    uint32_t plies;
    // How many moves ahead every line was searched.
    uint32_t depth;
    // IGRA_DECISION_EXACT and IGRA_DECISION_CANCELLED.
    uint32_t flags;
    // The positions visited, over all slices.
    uint64_t nodes;
} IgraDecision;

// A turn-based game of your own. Start from zeros. A move is any number but IGRA_NO_ID; a player may move twice in a
// row, and a pass is a move like any other. Callbacks run on the calling thread, during the call, and must not throw.
typedef struct IgraGameRules {
    // Set it to `sizeof(IgraGameRules)`.
    uint32_t struct_size;
    // From 1 to IGRA_MAX_PLAYERS.
    uint32_t players;
    // Passed to every callback.
    void *user;
    // The player to move, from 0, or IGRA_TURN_OVER or IGRA_TURN_CHANCE.
    int32_t (*turn)(void *user);
    // Writes the legal moves, the likely best first, and returns how many: from 1 to IGRA_MAX_MOVES, for which there
    // is room. Not called after the end.
    uint32_t (*moves)(void *user, uint32_t *moves);
    // Makes a legal move.
    void (*play)(void *user, uint32_t chosen);
    // Takes back the last move, which was `chosen`.
    void (*undo)(void *user, uint32_t chosen);
    // How good the position is for a player, within IGRA_MAX_SCORE of 0. After the end it may be IGRA_SCORE_WIN or
    // IGRA_SCORE_LOSS.
    int32_t (*score)(void *user, uint32_t player);
    // Optional. A number that differs between positions, whose turn it is included. Without it there is no table.
    uint64_t (*hash)(void *user);
    // Optional. How likely chance is to make this move, against the weights of the others: from 1 to INT32_MAX.
    uint32_t (*weight)(void *user, uint32_t chosen);
    // Optional, for secrets. Sets aside all that `observer` cannot see, and puts in its place a guess that depends
    // only on what they have seen and on `seed`.
    void (*deal)(void *user, uint32_t observer, uint64_t seed);
    // Given together with `deal`. Puts back what it set aside.
    void (*undeal)(void *user);
    // Optional. A callback sets this to nonzero to fail the call, which then only takes back its moves.
    // A `play` or `deal` that fails must change nothing.
    const uint32_t *failed;
} IgraGameRules;

// A search of the current position to a fixed depth. The fields from `is_done` on are the answer, and start at 0.
typedef struct IgraSubtree {
    // Memory for a transposition table, aligned to 8. It holds zeros, or what earlier calls left there.
    void *table;
    // Room for `depth` expected moves.
    uint32_t *line;
    // The size of `table`, which may be 0.
    uint64_t table_bytes;
    // The positions left in the slice. A search that visits more makes the slice run long.
    uint64_t max_nodes;
    // The kind of search, which is never Monte Carlo. One of IGRA_GAME_SEARCH_*.
    uint32_t algorithm;
    // Whose value is wanted.
    uint32_t player;
    // The move that the opponent has played to reach the position.
    uint32_t first_move;
    // How many moves to look ahead. With 0, the value is the score.
    uint32_t depth;
    // The depth that the last round will ask for, or 0 if the nodes may run out before that.
    uint32_t last_depth;
    // A value of this or less need only be an upper bound.
    int32_t low;
    // A value of this or more need only be a lower bound.
    int32_t high;
    // Whether this begins a decision or a deal, so that all earlier findings must be forgotten.
    uint32_t is_first;
    // Whether the last call left this same subtree unfinished.
    uint32_t is_resumed;
    // Whether the search has ended. If not, a later call carries on.
    uint32_t is_done;
    // The value, once it has ended. A win after n more moves is IGRA_SCORE_WIN - n.
    int32_t value;
    // How many moves were written to `line`.
    uint32_t line_count;
    // Whether the value rests on ended games alone, and so holds at any greater depth.
    uint32_t is_exact;
    // Whether the search passed a turn of chance, which makes a win uncertain.
    uint32_t has_met_chance;
    // The positions that this call visited: at least 1.
    uint64_t nodes;
} IgraSubtree;

// The inner loop of a search, for `igra_opponent_think_subtrees`.
typedef struct IgraSubtreeSearch {
    // Searches the subtree, and leaves the game as it found it. `user` is that of the rules. It may pause at any
    // node, and a cancellation takes effect when it returns.
    void (*search)(void *user, IgraSubtree *subtree);
} IgraSubtreeSearch;

// A legal move, and what it is worth to the player who makes it.
typedef struct IgraMoveValue {
    // The move.
    uint32_t move;
    // On the scale of the game's scores.
    int32_t value;
} IgraMoveValue;

// Which game this is, and how it stands.
typedef struct IgraGameInfo {
    // Which game it is. One of IGRA_GAME_*.
    uint32_t kind;
    // Cells in a row of the board. A tree has none, and whist has a row for each suit.
    uint32_t width;
    // The number of rows.
    uint32_t height;
    // How many play.
    uint32_t players;
    // The player to move, from 0, or IGRA_TURN_OVER or IGRA_TURN_CHANCE.
    int32_t turn;
    // The player who ended with the highest score. IGRA_NO_ID for a draw, and until the end.
    uint32_t winner;
    // How many moves can be taken back.
    uint32_t moves_played;
} IgraGameInfo;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_game_options_init(IgraGameOptions *options, uint32_t size);

// k in a row, where k fits the board. A move is a cell, y * width + x, or with gravity (1) a column.
// (3, 3, 3, 0) is tic-tac-toe, (7, 6, 4, 1) Connect Four and (15, 15, 5, 0) Gomoku.
IgraStatus igra_game_create_in_a_row(uint32_t width,
                                     uint32_t height,
                                     uint32_t k,
                                     uint32_t gravity,
                                     const IgraGameOptions *options,
                                     IgraGame *out);

// English draughts. Take moves from `igra_game_legal_moves`, and their paths from `igra_game_move_cells`.
IgraStatus igra_game_create_draughts(const IgraGameOptions *options, IgraGame *out);

// Reversi. A move is a cell, y * 8 + x, or IGRA_REVERSI_PASS.
IgraStatus igra_game_create_reversi(const IgraGameOptions *options, IgraGame *out);

// A deal of whist for 3 or 4 players, with 8 cards each. A move is a card, suit * 8 + rank, and suit 3 is trumps.
IgraStatus igra_game_create_whist(uint32_t players,
                                  uint64_t seed,
                                  const IgraGameOptions *options,
                                  IgraGame *out);

// A game given as a tree, which is copied. It starts at node 0, and a move is a child's index.
// `scores` holds every player's score of every node, at node * players + player, or is NULL.
IgraStatus igra_game_create_tree(const IgraGameTreeNode *nodes,
                                 uint32_t count,
                                 uint32_t players,
                                 const int32_t *scores,
                                 const IgraGameOptions *options,
                                 IgraGame *out);

// Makes the game that `igra_game_save` saved, with its history.
IgraStatus igra_game_load(const uint8_t *bytes,
                          uint32_t size,
                          const IgraGameOptions *options,
                          IgraGame *out);

// Writes the game, its position and its history, as bytes that load on any platform and in later releases. A reader.
IgraStatus igra_game_save(IgraGame game, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a move. An illegal one, or one after the end, is refused with the reason. A writer.
IgraStatus igra_game_play(IgraGame game, uint32_t move);

// Takes back the last move. A writer.
IgraStatus igra_game_undo(IgraGame game);

// Goes back to the position that the game was made with, and forgets what earlier solves learned. A writer.
IgraStatus igra_game_reset(IgraGame game);

// Works out the result of perfect play of a board game.
// A `max_nodes` of 0 sets no limit. A spent budget or a cancellation gives
// IGRA_NONE; the move is then still legal, and another call carries on. A writer.
IgraStatus igra_game_solve(IgraGame game, uint64_t max_nodes, IgraSolution *out);

// Stops the solve or search of this game that is running on another thread, if there is one. Never busy.
IgraStatus igra_game_cancel(IgraGame game);

// Frees the game.
IgraStatus igra_game_destroy(IgraGame game);

// Says which game this is, whose turn it is and who has won. A reader.
IgraStatus igra_game_info(IgraGame game, IgraGameInfo *out);

// Writes the legal moves, lowest first. There are none after the end. A reader.
IgraStatus igra_game_legal_moves(IgraGame game, uint32_t *moves, uint32_t capacity, uint32_t *needed);

// Writes the moves played since the first position, or since the one that was set up. A reader.
IgraStatus igra_game_history(IgraGame game, uint32_t *moves, uint32_t capacity, uint32_t *needed);

// Writes a byte per cell, at y * width + x, with row 0 at the bottom: 0 if empty, or 1 + its player. A king adds 2.
// In whist, a card is 0 if it was not dealt, or its player plus 1 in the hand, 5 on the table and 9 in a won trick.
// A reader.
IgraStatus igra_game_board(IgraGame game, uint8_t *cells, uint32_t capacity, uint32_t *needed);

// Writes the cells of every line of k in a row, lowest first. Other games have none. A reader.
IgraStatus igra_game_winning_line(IgraGame game, uint32_t *cells, uint32_t capacity, uint32_t *needed);

// Writes the cells of a legal move: where a stone lands, a disc and those that it flips, a piece's path from start
// to end, or the card. A reader.
IgraStatus igra_game_move_cells(IgraGame game,
                                uint32_t move,
                                uint32_t *cells,
                                uint32_t capacity,
                                uint32_t *needed);

// Starts from another position, with `player` to move. `cells` is a whole board, as `igra_game_board` writes it.
// An impossible position is refused with the reason. A writer.
IgraStatus igra_game_set_up(IgraGame game, const uint8_t *cells, uint32_t count, uint32_t player);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_opponent_options_init(IgraOpponentOptions *options, uint32_t size);

// Makes a computer player, and allocates its table.
IgraStatus igra_opponent_create(const IgraOpponentOptions *options, IgraOpponent *out);

// Changes the options. If they differ, an unfinished search starts again. A writer.
IgraStatus igra_opponent_set_options(IgraOpponent opponent, const IgraOpponentOptions *options);

// Writes the options in use. `size` is `sizeof *options`. A reader.
IgraStatus igra_opponent_get_options(IgraOpponent opponent, IgraOpponentOptions *options, uint32_t size);

// Searches a built-in game for up to `slice_nodes` positions, or with 0 to the end. It carries on with an unfinished
// search of the same position, and otherwise starts one. A writer of both objects, which leaves the game as it was.
IgraStatus igra_opponent_think(IgraOpponent opponent,
                               IgraGame game,
                               uint64_t slice_nodes,
                               IgraDecision *out);

// Like `igra_opponent_think`, for a game of your own. The game ends up where it started, even after a failure.
// A writer, so a callback that uses this opponent gets IGRA_BUSY, unless it cancels or destroys it.
IgraStatus igra_opponent_think_custom(IgraOpponent opponent,
                                      const IgraGameRules *rules,
                                      uint64_t slice_nodes,
                                      IgraDecision *out);

// Like `igra_opponent_think_custom`, but calls `search` once below each first move, where that calls the rules at
// every node. It suits a language that is slow to call back into. Monte Carlo search still calls the rules. A writer.
IgraStatus igra_opponent_think_subtrees(IgraOpponent opponent,
                                        const IgraGameRules *rules,
                                        const IgraSubtreeSearch *search,
                                        uint64_t slice_nodes,
                                        IgraDecision *out);

// Writes the expected moves, starting with the chosen one. It stops at chance, at secrets and after a mistake.
// A reader.
IgraStatus igra_opponent_line(IgraOpponent opponent, uint32_t *moves, uint32_t capacity, uint32_t *needed);

// Writes every legal move and its value, best first. There are none unless the options ask for them. A reader.
IgraStatus igra_opponent_move_values(IgraOpponent opponent,
                                     IgraMoveValue *values,
                                     uint32_t capacity,
                                     uint32_t *needed);

// Drops an unfinished search. Needed only when rules without a hash have changed position since the last slice.
// A writer.
IgraStatus igra_opponent_restart(IgraOpponent opponent);

// Stops the slice that is running, if there is one. It returns its best move so far. Never busy.
IgraStatus igra_opponent_cancel(IgraOpponent opponent);

// Frees the opponent.
IgraStatus igra_opponent_destroy(IgraOpponent opponent);

// Plays `games` random games from the current position, and returns to it. Fails with the callback and the moves at
// fault if an undo, a hash or a deal is wrong.
IgraStatus igra_game_rules_check(const IgraGameRules *rules, uint64_t seed, uint32_t games);

/* ---- Dungeons and mazes ---- */

// The greatest width or height of a maze, in cells.
#define IGRA_MAX_MAZE_SIDE 16384

// Rooms in the leaves of a quadtree, joined by corridors.
#define IGRA_MAZE_DUNGEON 0

// A perfect maze of long, winding passages with few dead ends.
#define IGRA_MAZE_WINDING 1

// A perfect maze by Wilson's method: every possible maze is equally likely.
#define IGRA_MAZE_UNBIASED 2

// Natural caverns, joined by tunnels.
#define IGRA_MAZE_CAVES 3

// Solid rock that no floor touches.
#define IGRA_TILE_VOID 0

// Solid, and touches floor at an edge or a corner.
#define IGRA_TILE_WALL 1

// The floor of a room or a cavern.
#define IGRA_TILE_ROOM 2

// The floor of a corridor, a passage or a tunnel.
#define IGRA_TILE_CORRIDOR 3

// Floor where a corridor passes through a room's wall.
#define IGRA_TILE_DOOR 4

// Where a level lies in the world, and how its mesh and boxes are made.
typedef struct IgraMazeGeometryOptions {
    // Set by `igra_maze_geometry_options_init`.
    uint32_t struct_size;
    // The side of a cell. Default 1.
    float cell_size;
    // How far walls rise from the floor. Default 2.
    float wall_height;
    // The outer corner of cell (0, 0), on the floor. Default (0, 0, 0).
    IgraVec3 origin;
    // Where the floor lies. One of IGRA_GRID_PLANE_*. Walls rise along y from XZ, the default, and towards -z from XY.
    uint32_t plane;
    // Whether flat faces merge into large quads. Otherwise each cell has its own, for lighting by vertex. Default
    // 1.
    uint32_t merge_faces;
    // If above 0, the boxes end with one that lies under the whole level. Default 0.
    float floor_thickness;
} IgraMazeGeometryOptions;

// How to draw a minimap. Colours are 0xRRGGBBAA.
typedef struct IgraMinimapOptions {
    // Set by `igra_minimap_options_init`.
    uint32_t struct_size;
    // Pixels along the side of a cell, from 1 to 64. Default 1.
    uint32_t scale;
    // The colour of void. Default 0x00000000.
    uint32_t void_color;
    // The colour of walls. Default 0x2B3042FF.
    uint32_t wall_color;
    // The colour of rooms. Default 0xE8DFC8FF.
    uint32_t room_color;
    // The colour of corridors. Default 0xB5AB94FF.
    uint32_t corridor_color;
    // The colour of doors. Default 0xC8702EFF.
    uint32_t door_color;
    // The colour of the entrance. Default 0x2EB85CFF.
    uint32_t entrance_color;
    // The colour of the exit. Default 0xE03C3CFF.
    uint32_t exit_color;
} IgraMinimapOptions;

// A generated level. It never changes, so every call on it is a reader.
typedef struct IgraMaze {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraMaze;

// A rectangle of cells.
typedef struct IgraCellRect {
    // The first column.
    uint32_t x;
    // The first row.
    uint32_t y;
    // The number of columns.
    uint32_t width;
    // The number of rows.
    uint32_t height;
} IgraCellRect;

// How large a level's mesh is.
typedef struct IgraMazeMeshSize {
    // The number of positions, and so of normals and UVs.
    uint32_t vertex_count;
    // Three for each triangle.
    uint32_t index_count;
    // How many of the first indices are the floor's. The rest are the walls'.
    uint32_t floor_index_count;
} IgraMazeMeshSize;

// How to generate a level. The default is a quadtree dungeon that, from 24 cells a side, is 10% to 80% floor.
typedef struct IgraMazeOptions {
    // Set by `igra_maze_options_init`.
    uint32_t struct_size;
    // Dungeons: the shortest side of a room, in cells. Default 4.
    uint32_t min_room_size;
    // Dungeons: the longest side of a room, in cells. Default 14.
    uint32_t max_room_size;
    // The method of generation. One of IGRA_MAZE_*. Default IGRA_MAZE_DUNGEON.
    uint32_t kind;
    // Dungeons: how many times the area may be split. Fewer splits give fewer rooms. Default 32.
    uint32_t max_depth;
    // Dungeons and caves: the width of corridors and tunnels, in cells. Default 1.
    uint32_t corridor_width;
    // Dungeons: the share, from 0 to 1, of neighbouring rooms that get a corridor which they do not need. Default
    // 0.15.
    float loops;
    // Perfect mazes: the share, from 0 to 1, of dead ends that are opened into loops. Default 0.
    float braid;
    // Caves: the share of rock before smoothing, from 0 to 0.7. Default 0.47.
    float cave_fill;
    // Caves: passes of smoothing, at most 32. Default 5.
    uint32_t cave_smoothing;
} IgraMazeOptions;

// Where spawn points may lie. They never lie on a door, the entrance or the exit.
typedef struct IgraSpawnOptions {
    // Set by `igra_spawn_options_init`.
    uint32_t struct_size;
    // The least distance between two points, in cells, in a straight line. Default 4.
    uint32_t spacing;
    // The fewest steps from the entrance to a point. Default 0.
    uint32_t entrance_distance;
    // Whether to keep out of the corridors of a level that has rooms or caverns. Default 1.
    uint32_t rooms_only;
} IgraSpawnOptions;

// A corridor between two rooms: an edge of the graph of rooms.
typedef struct IgraRoomLink {
    // The index of one room.
    uint32_t from;
    // The index of the other, which is greater.
    uint32_t to;
    // Whether it is an extra corridor, and not one of the spanning tree.
    uint32_t is_loop;
} IgraRoomLink;

// A cell of a dungeon's quadtree.
typedef struct IgraMazePartition {
    // The cells that it covers.
    IgraCellRect area;
    // 0 for the whole level.
    uint32_t depth;
    // The index of a leaf's room, or IGRA_NO_ID for a cell that was split.
    uint32_t room;
} IgraMazePartition;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_maze_options_init(IgraMazeOptions *options, uint32_t size);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_spawn_options_init(IgraSpawnOptions *options, uint32_t size);

// Generates a level. A seed with the same size and options gives the same level everywhere.
IgraStatus igra_maze_create(uint64_t seed,
                            uint32_t width,
                            uint32_t height,
                            const IgraMazeOptions *options,
                            IgraMaze *out);

// Gives the level's size in cells. A reader.
IgraStatus igra_maze_size(IgraMaze maze, uint32_t *width, uint32_t *height);

// Writes width * height bytes, ready for `igra_grid_create`: 1 for floor, 0 otherwise.
// The border is solid, and all floor is connected through shared edges. A reader.
IgraStatus igra_maze_terrain(IgraMaze maze, uint8_t *terrain, uint32_t capacity, uint32_t *needed);

// Writes one IGRA_TILE_* for each cell, at y * width + x. A reader.
IgraStatus igra_maze_tiles(IgraMaze maze, uint8_t *tiles, uint32_t capacity, uint32_t *needed);

// Writes a dungeon's rooms, without their walls. Other kinds have none. A reader.
IgraStatus igra_maze_rooms(IgraMaze maze, IgraCellRect *rooms, uint32_t capacity, uint32_t *needed);

// Writes a dungeon's graph of rooms: the spanning tree first, then the loops. A reader.
IgraStatus igra_maze_links(IgraMaze maze, IgraRoomLink *links, uint32_t capacity, uint32_t *needed);

// Writes the cells of a dungeon's quadtree, each before its children. A reader.
IgraStatus igra_maze_partitions(IgraMaze maze,
                                IgraMazePartition *partitions,
                                uint32_t capacity,
                                uint32_t *needed);

// Gives an entrance and an exit that are far apart, and the steps between them. The first call that needs them works
// them out, and the level then keeps four more bytes a cell. A reader.
IgraStatus igra_maze_route(IgraMaze maze,
                           IgraCell *entrance,
                           IgraCell *exit_cell,
                           uint32_t *steps);

// Writes each cell's steps from the entrance, across edges, or IGRA_NO_ID where it is solid. A reader.
IgraStatus igra_maze_distances(IgraMaze maze, uint32_t *distances, uint32_t capacity, uint32_t *needed);

// Picks up to `count` seeded, spaced floor cells. `*found` says how many there was room for. A reader.
IgraStatus igra_maze_spawn_points(IgraMaze maze,
                                  uint64_t seed,
                                  uint32_t count,
                                  const IgraSpawnOptions *options,
                                  IgraCell *points,
                                  uint32_t *found);

// Writes the level as bytes that load on any machine. A reader.
IgraStatus igra_maze_save(IgraMaze maze, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a level from what `igra_maze_save` wrote.
IgraStatus igra_maze_load(const uint8_t *bytes, uint32_t size, IgraMaze *out);

// Frees the level.
IgraStatus igra_maze_destroy(IgraMaze maze);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_maze_geometry_options_init(IgraMazeGeometryOptions *options, uint32_t size);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_minimap_options_init(IgraMinimapOptions *options, uint32_t size);

// Makes a path grid on which floor costs 1. It does not depend on the level afterwards. A reader.
IgraStatus igra_maze_path_grid(IgraMaze maze, const IgraGridOptions *options, IgraGrid *out);

// Writes few rectangles that cover every wall tile exactly once. A reader.
IgraStatus igra_maze_wall_rects(IgraMaze maze, IgraCellRect *rects, uint32_t capacity, uint32_t *needed);

// Writes colliders: a box for each wall rectangle, then the floor's if it has a thickness. A reader.
IgraStatus igra_maze_boxes(IgraMaze maze,
                           const IgraMazeGeometryOptions *options,
                           IgraAabb *boxes,
                           uint32_t capacity,
                           uint32_t *needed);

// Writes one mesh for the level, without hidden faces, wound for Unity. UVs repeat once a cell. `normals` and `uvs`
// may be NULL. `*needed` is written even when a capacity is too small. At most 134,217,728 vertices. A reader.
IgraStatus igra_maze_mesh(IgraMaze maze,
                          const IgraMazeGeometryOptions *options,
                          IgraVec3 *positions,
                          IgraVec3 *normals,
                          IgraVec2 *uvs,
                          uint32_t vertex_capacity,
                          uint32_t *indices,
                          uint32_t index_capacity,
                          IgraMazeMeshSize *needed);

// Writes a picture of the level as red, green, blue and alpha bytes, from row 0: at most 1 GiB. A reader.
IgraStatus igra_maze_minimap(IgraMaze maze,
                             const IgraMinimapOptions *options,
                             uint8_t *pixels,
                             uint32_t capacity,
                             uint32_t *needed);

// Gives the middle of each cell's floor, where these options put a level.
IgraStatus igra_maze_cells_to_world(const IgraCell *cells,
                                    uint32_t count,
                                    const IgraMazeGeometryOptions *options,
                                    IgraVec3 *positions,
                                    uint32_t stride);

// Gives the cell under each position, where these options put a level. It may be outside the level, and a
// position that is not finite gives (INT32_MIN, INT32_MIN).
IgraStatus igra_maze_world_to_cells(const IgraVec3 *positions,
                                    uint32_t stride,
                                    uint32_t count,
                                    const IgraMazeGeometryOptions *options,
                                    IgraCell *cells);

/* ---- Match-3 ---- */

// Nothing: a plain piece.
#define IGRA_MATCH3_BONUS_NONE 0

// Clears its row. Four in a row leave one.
#define IGRA_MATCH3_BONUS_ROW 1

// Clears its column. Four in a column leave one.
#define IGRA_MATCH3_BONUS_COLUMN 2

// Clears the square round it. An L or a T leaves one.
#define IGRA_MATCH3_BONUS_BOMB 3

// Has no colour, and clears all the pieces of one. Five in a line leave one.
#define IGRA_MATCH3_BONUS_COLOR_BOMB 4

// Points.
#define IGRA_MATCH3_GOAL_SCORE 0

// Cleared pieces of one colour.
#define IGRA_MATCH3_GOAL_COLOR 1

// Layers of blocker removed.
#define IGRA_MATCH3_GOAL_BLOCKERS 2

// Layers of ice removed.
#define IGRA_MATCH3_GOAL_ICE 3

// There is a move to make.
#define IGRA_MATCH3_STATE_PLAYING 0

// Every goal is met.
#define IGRA_MATCH3_STATE_WON 1

// The moves ran out first.
#define IGRA_MATCH3_STATE_LOST 2

// No swap is legal. A shuffle or a booster may help.
#define IGRA_MATCH3_STATE_STUCK 3

// The player moved the piece. A swap gives two of these.
#define IGRA_MATCH3_EVENT_SWAPPED 0

// The piece left the board.
#define IGRA_MATCH3_EVENT_CLEARED 1

// A new piece appeared in place: a bonus, or one that the host set.
#define IGRA_MATCH3_EVENT_CREATED 2

// The piece fell.
#define IGRA_MATCH3_EVENT_FELL 3

// A new piece fell in from a negative row, above the board.
#define IGRA_MATCH3_EVENT_SPAWNED 4

// A match or a blast earned `value` points.
#define IGRA_MATCH3_EVENT_SCORED 5

// The piece's bonus went off.
#define IGRA_MATCH3_EVENT_TRIGGERED 6

// A blocker now has `value` layers.
#define IGRA_MATCH3_EVENT_BLOCKER_HIT 7

// The ice now has `value` layers.
#define IGRA_MATCH3_EVENT_ICE_HIT 8

// A shuffle moved the piece, and may have changed its colour.
#define IGRA_MATCH3_EVENT_SHUFFLED 9

// The greatest width or height of a match-3 board.
#define IGRA_MAX_MATCH3_SIDE 256

// The rules and the scoring of a board.
typedef struct IgraMatch3Options {
    // Set by `igra_match3_options_init`.
    uint32_t struct_size;
    // How many colours there are, from 3 to 64. Default 6.
    uint32_t colors;
    // The moves that the player has, or 0 for no limit. Default 0.
    uint32_t move_limit;
    // Whether four in a line leave a piece that clears a row or a column. Default 1.
    uint32_t line_bonuses;
    // Whether an L or a T leaves a bomb. Default 1.
    uint32_t bombs;
    // Whether five in a line leave a colour bomb. Default 1.
    uint32_t color_bombs;
    // Whether two neighbouring bonuses can be swapped to combine. Default 1.
    uint32_t combos;
    // How many cells a bomb reaches each way, at most 256. Default 1.
    uint32_t bomb_radius;
    // Points for each cleared piece. Default 10.
    uint32_t piece_score;
    // Points for making a bonus. Default 50.
    uint32_t bonus_score;
    // Points for each layer of blocker or ice. Default 20.
    uint32_t layer_score;
    // How much each further wave of a cascade adds to its points, in per cent. Default 100.
    uint32_t cascade_percent;
    // Whether a board with no move shuffles itself. Default 1.
    uint32_t auto_shuffle;
    // After this many waves, from 1 to 1000, a shuffle ends a cascade. Default 100.
    uint32_t max_waves;
    // How many changes can be undone, at most 1000. Default 16.
    uint32_t undo_depth;
} IgraMatch3Options;

// A match-3 board and the game on it. Row 0 is the top, and pieces fall towards greater y.
typedef struct IgraMatch3 {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraMatch3;

// What a cell of a board holds. As input, start from `igra_match3_square_init`.
typedef struct IgraMatch3Square {
    // The piece's id, which no other piece of the game has, or IGRA_NO_ID without a piece. Ignored as input.
    uint32_t piece;
    // The piece's colour, from 0, or IGRA_NO_ID for none. As input, IGRA_NO_ID draws one.
    uint32_t color;
    // The piece's bonus. One of IGRA_MATCH3_BONUS_*.
    uint32_t bonus;
    // Layers of a blocker that fills the cell. A match beside it or a blast removes one.
    uint32_t blocker;
    // Layers of ice under the piece. Clearing a piece here removes one.
    uint32_t ice;
    // Whether the cell is left out of the board.
    uint32_t hole;
} IgraMatch3Square;

// Something that the player must do to win.
typedef struct IgraMatch3Goal {
    // What to count. One of IGRA_MATCH3_GOAL_*.
    uint32_t kind;
    // The colour, for a goal that counts one.
    uint32_t color;
    // The count to reach. For blockers and ice, 0 stands for every layer of the layout.
    uint32_t target;
    // The count so far, which stops at the target. Ignored as input.
    uint32_t progress;
} IgraMatch3Goal;

// A board's size and standing.
typedef struct IgraMatch3Info {
    // The points so far.
    uint64_t score;
    // Cells in a row.
    uint32_t width;
    // The number of rows.
    uint32_t height;
    // The swaps so far.
    uint32_t moves_played;
    // The swaps that remain, or IGRA_NO_ID with no limit.
    uint32_t moves_left;
    // How the game stands. One of IGRA_MATCH3_STATE_*.
    uint32_t state;
    // How many changes can be undone now.
    uint32_t undo_count;
} IgraMatch3Info;

// One thing to animate.
typedef struct IgraMatch3Event {
    // What happened. One of IGRA_MATCH3_EVENT_*.
    uint32_t kind;
    // Never decreases. Events of one step can be animated together.
    uint32_t step;
    // The piece's id, or IGRA_NO_ID.
    uint32_t piece;
    // The piece's colour, or IGRA_NO_ID.
    uint32_t color;
    // The piece's bonus. One of IGRA_MATCH3_BONUS_*.
    uint32_t bonus;
    // Where the piece was.
    IgraCell from;
    // Where it is now, or where the event happened.
    IgraCell to;
    // Points or layers, where the kind says so.
    uint32_t value;
} IgraMatch3Event;

// A swap of two neighbours.
typedef struct IgraMatch3Move {
    // The upper or left cell.
    IgraCell from;
    // The other cell.
    IgraCell to;
} IgraMatch3Move;

// How one automatic game ended.
typedef struct IgraMatch3Playthrough {
    // The final score.
    uint64_t score;
    // The moves that it made.
    uint32_t moves;
    // Whether it met every goal.
    uint32_t won;
} IgraMatch3Playthrough;

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_match3_options_init(IgraMatch3Options *options, uint32_t size);

// Deals a board with no match and at least one move.
IgraStatus igra_match3_create(uint64_t seed,
                              uint32_t width,
                              uint32_t height,
                              const IgraMatch3Options *options,
                              IgraMatch3 *out);

// Deals an authored level. Each count may be 0. Otherwise `layout` has a square for each cell at y * width + x, with
// at most 255 layers; `weights` has one for each colour, up to 65,535, three of them above 0; and there are at most
// 256 `goals`.
IgraStatus igra_match3_create_level(uint64_t seed,
                                    uint32_t width,
                                    uint32_t height,
                                    const IgraMatch3Square *layout,
                                    uint32_t layout_count,
                                    const uint32_t *weights,
                                    uint32_t weight_count,
                                    const IgraMatch3Goal *goals,
                                    uint32_t goal_count,
                                    const IgraMatch3Options *options,
                                    IgraMatch3 *out);

// Gives the board's size and standing. A reader.
IgraStatus igra_match3_info(IgraMatch3 board, IgraMatch3Info *out);

// Gives what a cell holds. Outside the board there are holes. A reader.
IgraStatus igra_match3_square(IgraMatch3 board, int32_t x, int32_t y, IgraMatch3Square *out);

// Writes every square, at y * width + x. A reader.
IgraStatus igra_match3_squares(IgraMatch3 board,
                               IgraMatch3Square *squares,
                               uint32_t capacity,
                               uint32_t *needed);

// Writes the goals, with their progress. A reader.
IgraStatus igra_match3_goals(IgraMatch3 board,
                             IgraMatch3Goal *goals,
                             uint32_t capacity,
                             uint32_t *needed);

// Writes what the last change did, in order. A reader.
IgraStatus igra_match3_events(IgraMatch3 board,
                              IgraMatch3Event *events,
                              uint32_t capacity,
                              uint32_t *needed);

// Writes every legal swap, once, in reading order. A reader.
IgraStatus igra_match3_legal_moves(IgraMatch3 board,
                                   IgraMatch3Move *moves,
                                   uint32_t capacity,
                                   uint32_t *needed);

// Swaps two neighbours and plays out the cascade. `*played` is 0, and there are no events, if that is not a legal
// move or the game is over. A writer.
IgraStatus igra_match3_swap(IgraMatch3 board,
                            int32_t from_x,
                            int32_t from_y,
                            int32_t to_x,
                            int32_t to_y,
                            uint32_t *played);

// Gives the swap whose first clearing does most for the goals, then for the score. `*found` is 0 if there is none.
// A writer, though it changes nothing that can be seen.
IgraStatus igra_match3_hint(IgraMatch3 board, IgraMatch3Move *hint, uint32_t *found);

// Strikes cells as a blast does, and plays out the cascade. It costs no move. A writer.
IgraStatus igra_match3_clear_cells(IgraMatch3 board, const IgraCell *cells, uint32_t count);

// Replaces what cells hold, layers included, and plays out any cascade. No cell may come twice, or become or stop
// being a hole. It costs no move. What it removes earns no points, but layers count towards the goals. A writer.
IgraStatus igra_match3_set_cells(IgraMatch3 board,
                                 const IgraCell *cells,
                                 const IgraMatch3Square *squares,
                                 uint32_t count);

// Raises the move limit, which lets a lost game go on. Undo does not take it back. A writer.
IgraStatus igra_match3_add_moves(IgraMatch3 board, uint32_t moves);

// Rearranges the pieces to have no match and a move. Colours change only if no arrangement is found. A writer.
IgraStatus igra_match3_shuffle(IgraMatch3 board);

// Takes back the last change, and leaves no events. `*undone` is 0 if there is none to take back. A writer.
IgraStatus igra_match3_undo(IgraMatch3 board, uint32_t *undone);

// Plays `count` games from this position, each for at most `max_moves` (up to 100,000). `skill` is the share of moves,
// from 0 to 1, that follow the hint; the others are random. A reader.
IgraStatus igra_match3_playthroughs(IgraMatch3 board,
                                    uint64_t seed,
                                    float skill,
                                    uint32_t max_moves,
                                    uint32_t count,
                                    IgraMatch3Playthrough *results);

// Writes the board with its rules and random state, but not its undo history. A reader.
IgraStatus igra_match3_save(IgraMatch3 board, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a board from what `igra_match3_save` wrote.
IgraStatus igra_match3_load(const uint8_t *bytes, uint32_t size, IgraMatch3 *out);

// Frees the board.
IgraStatus igra_match3_destroy(IgraMatch3 board);

// Writes a plain piece, whose colour the board draws.
IgraStatus igra_match3_square_init(IgraMatch3Square *out);

/* ---- Inventories ---- */

// The most kinds in a catalogue.
#define IGRA_MAX_ITEM_KINDS 1048576

// The most slots in an inventory.
#define IGRA_MAX_INVENTORY_SLOTS 16384

// The greatest id, rarity, price, stack size or weight of an item, and the most items that one call names.
#define IGRA_MAX_ITEM_AMOUNT 2147483647

// The most stacks on either side of an exchange.
#define IGRA_MAX_EXCHANGE_STACKS 1024

// As a destination: stacks of the same item first, then empty slots, each in order.
#define IGRA_ANY_SLOT 4294967295

// As an amount to take from a slot: all that it holds.
#define IGRA_WHOLE_STACK 4294967295

// A change that cannot be done in full changes nothing.
#define IGRA_CHANGE_MODE_ALL_OR_NOTHING 0

// A change does as much as it can, and says what was left over.
#define IGRA_CHANGE_MODE_PARTIAL 1

// The change did not fall short.
#define IGRA_ITEM_OBSTACLE_NONE 0

// The slots that take the item are full, or hold something else.
#define IGRA_ITEM_OBSTACLE_NO_ROOM 1

// It would pass the weight limit.
#define IGRA_ITEM_OBSTACLE_TOO_HEAVY 2

// No slot in question takes the item's type.
#define IGRA_ITEM_OBSTACLE_WRONG_TYPE 3

// There are fewer items than the change asked for.
#define IGRA_ITEM_OBSTACLE_NOT_ENOUGH 4

// A save names an item that the catalogue no longer has.
#define IGRA_ITEM_OBSTACLE_UNKNOWN_ITEM 5

// The items came from the host.
#define IGRA_INVENTORY_EVENT_ADDED 0

// The items went to the host.
#define IGRA_INVENTORY_EVENT_REMOVED 1

// The items were used up.
#define IGRA_INVENTORY_EVENT_USED 2

// The items went from one slot to another.
#define IGRA_INVENTORY_EVENT_MOVED 3

// The items went to another inventory.
#define IGRA_INVENTORY_EVENT_SENT 4

// The items came from another inventory.
#define IGRA_INVENTORY_EVENT_RECEIVED 5

// The lowest type first, and within it the rarest.
#define IGRA_ITEM_ORDER_TYPE 0

// The rarest first.
#define IGRA_ITEM_ORDER_RARITY 1

// The costliest first.
#define IGRA_ITEM_ORDER_PRICE 2

// The heaviest first.
#define IGRA_ITEM_ORDER_WEIGHT 3

// The lowest id first.
#define IGRA_ITEM_ORDER_ID 4

// What all items of one id share.
typedef struct IgraItemKind {
    // Saves name items by it, so it must keep its meaning between releases.
    uint32_t id;
    // From 0 to 31. Slots choose what they take by it.
    uint32_t item_type;
    // Greater is rarer.
    uint32_t rarity;
    // The price of one.
    uint32_t price;
    // How many one slot holds, at least 1.
    uint32_t stack_size;
    // The weight of one, in a whole unit such as grams.
    uint32_t weight;
} IgraItemKind;

// A fixed set of item kinds. Their names, descriptions and icons stay with the host.
typedef struct IgraItemCatalog {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraItemCatalog;

// A grid of slots, numbered y * width + x. Each change keeps its events in the inventory.
typedef struct IgraInventory {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraInventory;

// What came of a change. Its counts stop at IGRA_MAX_ITEM_AMOUNT.
typedef struct IgraInventoryChange {
    // The items that were added, removed or moved.
    uint32_t done;
    // The rest of those asked for.
    uint32_t left_over;
    // Why there is a rest. One of IGRA_ITEM_OBSTACLE_*.
    uint32_t obstacle;
} IgraInventoryChange;

// Some items of one kind and value.
typedef struct IgraItemStack {
    // The id of their kind, or IGRA_NO_ID in an empty slot.
    uint32_t item;
    // How many there are.
    uint32_t count;
    // The host's own, such as wear or an enchantment. It stays with the items, and only equal ones stack.
    uint64_t value;
} IgraItemStack;

// An inventory's size and totals.
typedef struct IgraInventoryInfo {
    // The weight of all that it holds.
    uint64_t weight;
    // The weight limit.
    uint64_t max_weight;
    // The price of all that it holds.
    uint64_t price;
    // Slots in a row.
    uint32_t width;
    // The number of rows.
    uint32_t height;
    // The slots that hold something.
    uint32_t used_slots;
    // How many stacks of its save found no place.
    uint32_t misfit_count;
} IgraInventoryInfo;

// One step of a change. To replay a change, take the items of all its events out of `from`, then put them in `to`.
typedef struct IgraInventoryEvent {
    // The items.
    IgraItemStack stack;
    // What happened to them. One of IGRA_INVENTORY_EVENT_*.
    uint32_t kind;
    // The slot of this inventory that they left, or IGRA_NO_ID.
    uint32_t from;
    // The slot of this inventory that they entered, or IGRA_NO_ID.
    uint32_t to;
    // For items sent or received, their slot in the other inventory. Otherwise IGRA_NO_ID.
    uint32_t other_slot;
} IgraInventoryEvent;

// Items of a save that have no place under today's catalogue.
typedef struct IgraItemMisfit {
    // The items.
    IgraItemStack stack;
    // The slot that they were saved in.
    uint32_t slot;
    // Why they do not fit. One of IGRA_ITEM_OBSTACLE_*.
    uint32_t obstacle;
} IgraItemMisfit;

// Copies the kinds, whose ids must all differ.
IgraStatus igra_item_catalog_create(const IgraItemKind *kinds, uint32_t count, IgraItemCatalog *out);

// Gives the kind with an id. If there is none, `*found` is 0 and `*kind` is zeroed. A reader.
IgraStatus igra_item_catalog_find(IgraItemCatalog catalog,
                                  uint32_t item,
                                  IgraItemKind *kind,
                                  uint32_t *found);

// Writes every kind, by rising id. A reader.
IgraStatus igra_item_catalog_kinds(IgraItemCatalog catalog,
                                   IgraItemKind *kinds,
                                   uint32_t capacity,
                                   uint32_t *needed);

// Frees the catalogue. Its inventories keep the kinds alive.
IgraStatus igra_item_catalog_destroy(IgraItemCatalog catalog);

// Makes an empty inventory with no weight limit, whose slots take every type. A reader of `catalog`.
IgraStatus igra_inventory_create(IgraItemCatalog catalog,
                                 uint32_t width,
                                 uint32_t height,
                                 IgraInventory *out);

// Sets the weight limit. INT64_MAX, the greatest, stands for none. Below the present weight nothing falls out, but
// nothing that adds weight gets in. A writer.
IgraStatus igra_inventory_set_max_weight(IgraInventory inventory, uint64_t max_weight);

// Makes a slot take only some types, with bit n set for type n. It must still take what it holds. A writer.
IgraStatus igra_inventory_set_slot_types(IgraInventory inventory, uint32_t slot, uint32_t types);

// Gives the types that a slot takes, with bit n set for type n. A reader.
IgraStatus igra_inventory_slot_types(IgraInventory inventory, uint32_t slot, uint32_t *types);

// Gives its size and totals. A reader.
IgraStatus igra_inventory_info(IgraInventory inventory, IgraInventoryInfo *out);

// Gives what a slot holds. A reader.
IgraStatus igra_inventory_slot(IgraInventory inventory, uint32_t slot, IgraItemStack *out);

// Gives how many of an item it holds, whatever their values. A reader.
IgraStatus igra_inventory_count_of(IgraInventory inventory, uint32_t item, uint64_t *total);

// Gives how many more of an item with this value would fit in a slot, or with IGRA_ANY_SLOT in all. A reader.
IgraStatus igra_inventory_room_for(IgraInventory inventory,
                                   uint32_t item,
                                   uint64_t value,
                                   uint32_t slot,
                                   uint64_t *room);

// Writes what every slot holds. A reader.
IgraStatus igra_inventory_slots(IgraInventory inventory,
                                IgraItemStack *slots,
                                uint32_t capacity,
                                uint32_t *needed);

// Writes what the last change did. A reader.
IgraStatus igra_inventory_events(IgraInventory inventory,
                                 IgraInventoryEvent *events,
                                 uint32_t capacity,
                                 uint32_t *needed);

// Writes what `igra_inventory_load` found no place for. A reader.
IgraStatus igra_inventory_misfits(IgraInventory inventory,
                                  IgraItemMisfit *misfits,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Writes the slots, their types and the weight limit. A reader.
IgraStatus igra_inventory_save(IgraInventory inventory, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes an inventory from what `igra_inventory_save` wrote. Items keep their slots where today's catalogue allows,
// others move to where there is room, and `igra_inventory_misfits` lists the rest. A reader of `catalog`.
IgraStatus igra_inventory_load(IgraItemCatalog catalog,
                               const uint8_t *bytes,
                               uint32_t size,
                               IgraInventory *out);

// Frees the inventory.
IgraStatus igra_inventory_destroy(IgraInventory inventory);

// Adds items to a slot, or to IGRA_ANY_SLOT. Here and in the other changes, `mode` is one of IGRA_CHANGE_MODE_*. A
// writer.
IgraStatus igra_inventory_add(IgraInventory inventory,
                              uint32_t item,
                              uint32_t amount,
                              uint64_t value,
                              uint32_t slot,
                              uint32_t mode,
                              IgraInventoryChange *change);

// Removes items of a kind, whatever their values, from the last slots first. A writer.
IgraStatus igra_inventory_remove(IgraInventory inventory,
                                 uint32_t item,
                                 uint32_t amount,
                                 uint32_t mode,
                                 IgraInventoryChange *change);

// Removes items from one slot. A writer.
IgraStatus igra_inventory_remove_at(IgraInventory inventory,
                                    uint32_t slot,
                                    uint32_t amount,
                                    uint32_t mode,
                                    IgraInventoryChange *change);

// Uses up items of one slot. The event says which, and the host gives them their effect. A writer.
IgraStatus igra_inventory_use(IgraInventory inventory,
                              uint32_t slot,
                              uint32_t amount,
                              uint32_t mode,
                              IgraInventoryChange *change);

// Gives the items of a slot another value, as when they wear. They are removed and added, as events. A writer.
IgraStatus igra_inventory_set_value(IgraInventory inventory, uint32_t slot, uint64_t value);

// Moves items to a slot that is empty or holds their like, or with IGRA_ANY_SLOT to any others. A writer.
IgraStatus igra_inventory_move(IgraInventory inventory,
                               uint32_t from,
                               uint32_t to,
                               uint32_t amount,
                               uint32_t mode,
                               IgraInventoryChange *change);

// Moves a whole stack onto another. A writer.
IgraStatus igra_inventory_merge(IgraInventory inventory,
                                uint32_t from,
                                uint32_t to,
                                uint32_t mode,
                                IgraInventoryChange *change);

// Moves a part of a stack to the first empty slot that takes it. A writer.
IgraStatus igra_inventory_split(IgraInventory inventory,
                                uint32_t slot,
                                uint32_t amount,
                                uint32_t mode,
                                IgraInventoryChange *change);

// Removes some items and adds others, all or nothing: a recipe or a purchase. A removed stack takes items of its
// value, and one of value 0 then takes any others. The change counts both sides. A writer.
IgraStatus igra_inventory_exchange(IgraInventory inventory,
                                   const IgraItemStack *removed,
                                   uint32_t removed_count,
                                   const IgraItemStack *added,
                                   uint32_t added_count,
                                   IgraInventoryChange *change);

// Merges stacks and puts them in one of IGRA_ITEM_ORDER_*, with ties by id and then by value. Slots that take the same
// types are sorted among themselves. A writer.
IgraStatus igra_inventory_sort(IgraInventory inventory, uint32_t order);

// Swaps what two slots hold, if both can take the other's. `target` may be the same inventory, or one with the same
// kinds. A writer of both.
IgraStatus igra_inventory_swap(IgraInventory inventory,
                               uint32_t first,
                               IgraInventory target,
                               uint32_t second,
                               IgraInventoryChange *change);

// Moves items to a slot of `target`, or to IGRA_ANY_SLOT. What does not fit stays. `target` may be the same inventory,
// or one with the same kinds. A writer of both.
IgraStatus igra_inventory_transfer(IgraInventory inventory,
                                   uint32_t from,
                                   IgraInventory target,
                                   uint32_t to,
                                   uint32_t amount,
                                   uint32_t mode,
                                   IgraInventoryChange *change);

// Moves every stack to another inventory with the same kinds, in the order of their slots. A writer of both.
IgraStatus igra_inventory_transfer_all(IgraInventory inventory,
                                       IgraInventory target,
                                       uint32_t mode,
                                       IgraInventoryChange *change);

/* ---- Bit vectors ---- */

// The most bits in a bit vector.
#define IGRA_MAX_BIT_VECTOR_LENGTH 268435456

// The bits set in either.
#define IGRA_SET_OPERATION_UNION 0

// The bits set in both.
#define IGRA_SET_OPERATION_INTERSECTION 1

// The bits set in the first alone.
#define IGRA_SET_OPERATION_DIFFERENCE 2

// The bits set in just one.
#define IGRA_SET_OPERATION_SYMMETRIC_DIFFERENCE 3

// Flags such as "chest opened", at one bit each.
typedef struct IgraBitVector {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraBitVector;

// Makes a vector with no bit set.
IgraStatus igra_bit_vector_create(uint32_t length, IgraBitVector *out);

// Gives how many bits it has, set or not. A reader.
IgraStatus igra_bit_vector_length(IgraBitVector vector, uint32_t *length);

// Adds clear bits at the end, or drops the last ones. A writer.
IgraStatus igra_bit_vector_resize(IgraBitVector vector, uint32_t length);

// Gives a bit, as 0 or 1. A reader.
IgraStatus igra_bit_vector_get(IgraBitVector vector, uint32_t index, uint32_t *value);

// Sets a bit to 0 or 1. A writer.
IgraStatus igra_bit_vector_set(IgraBitVector vector, uint32_t index, uint32_t value);

// Sets several bits to 0 or 1. A writer.
IgraStatus igra_bit_vector_set_many(IgraBitVector vector,
                                    const uint32_t *indices,
                                    uint32_t count,
                                    uint32_t value);

// Sets every bit to 0 or 1. A writer.
IgraStatus igra_bit_vector_fill(IgraBitVector vector, uint32_t value);

// Flips every bit. A writer.
IgraStatus igra_bit_vector_invert(IgraBitVector vector);

// Gives how many bits are set. A reader.
IgraStatus igra_bit_vector_count_ones(IgraBitVector vector, uint32_t *ones);

// Gives how many bits are set in both vectors: 0 if they are disjoint, and the other's count if the first holds it. A
// reader of both.
IgraStatus igra_bit_vector_count_common(IgraBitVector vector, IgraBitVector other, uint32_t *ones);

// Writes the indices of the set bits, rising. A reader.
IgraStatus igra_bit_vector_ones(IgraBitVector vector, uint32_t *indices, uint32_t capacity, uint32_t *needed);

// Moves bit i to i + distance. Bits that leave either end are lost, and clear ones come in. A writer.
IgraStatus igra_bit_vector_shift(IgraBitVector vector, int32_t distance);

// Joins `other` into `vector`, which first grows to the other's length if that is greater. `operation` is one of
// IGRA_SET_OPERATION_*. The two may be the same. A writer of `vector`, and a reader of `other`.
IgraStatus igra_bit_vector_combine(IgraBitVector vector, IgraBitVector other, uint32_t operation);

// Writes the vector: a byte for every eight bits, and at most 29 more. A reader.
IgraStatus igra_bit_vector_save(IgraBitVector vector, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a vector from what `igra_bit_vector_save` wrote.
IgraStatus igra_bit_vector_load(const uint8_t *bytes, uint32_t size, IgraBitVector *out);

// Frees the vector.
IgraStatus igra_bit_vector_destroy(IgraBitVector vector);

/* ---- Copies, hashes and saves of every object that changes ---- */

// Makes `world` the same as `source`, keeping its handle. A snapshot can be queried as it is, and shares static
// colliders and meshes. A writer, and a reader of `source`.
IgraStatus igra_world_copy(IgraWorld world, IgraWorld source);

// Makes `crowd` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_crowd_copy(IgraCrowd crowd, IgraCrowd source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_grid_copy(IgraGrid object, IgraGrid source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_flow_field_copy(IgraFlowField object, IgraFlowField source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_fog_copy(IgraFog object, IgraFog source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_grid_search_copy(IgraGridSearch object, IgraGridSearch source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_grid_walker_copy(IgraGridWalker object, IgraGridWalker source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_graph_copy(IgraGraph object, IgraGraph source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_graph_search_copy(IgraGraphSearch object, IgraGraphSearch source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_graph_walker_copy(IgraGraphWalker object, IgraGraphWalker source);

// Makes `object` the same as `source`, keeping its handle. They share their tiles. A writer, and a reader of `source`.
IgraStatus igra_navmesh_copy(IgraNavMesh object, IgraNavMesh source);

// Makes `object` the same as `source`, keeping its handle. It stays on its own mesh. A writer, and a reader of
// `source`.
IgraStatus igra_nav_search_copy(IgraNavSearch object, IgraNavSearch source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_nav_baker_copy(IgraNavBaker object, IgraNavBaker source);

// Makes `object` the same as `source`, keeping its handle. Both have the same dimensions. A writer, and a reader of
// `source`.
IgraStatus igra_kdtree_copy(IgraKdTree object, IgraKdTree source);

// Makes `object` the same as `source`, keeping its handle. Both have the same dimensions. A writer, and a reader of
// `source`.
IgraStatus igra_boxtree_copy(IgraBoxTree object, IgraBoxTree source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_inventory_copy(IgraInventory object, IgraInventory source);

// Makes `object` the same as `source`, keeping its handle. It takes the undo history too. A writer, and a reader of
// `source`.
IgraStatus igra_match3_copy(IgraMatch3 object, IgraMatch3 source);

// Makes `object` the same as `source`, keeping its handle. It keeps its own table for solving. A writer, and a reader
// of `source`.
IgraStatus igra_game_copy(IgraGame object, IgraGame source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_opponent_copy(IgraOpponent object, IgraOpponent source);

// Makes `object` the same as `source`, keeping its handle. A writer, and a reader of `source`.
IgraStatus igra_bit_vector_copy(IgraBitVector object, IgraBitVector source);

// Writes a hash of all that decides the world's later answers, which is the same on every platform. A reader.
IgraStatus igra_world_hash(IgraWorld object, uint64_t *out);

// Writes a hash of all that decides the crowd's later answers, which is the same on every platform. A reader.
IgraStatus igra_crowd_hash(IgraCrowd object, uint64_t *out);

// Writes a hash of all that decides the grid's later answers, which is the same on every platform. A reader.
IgraStatus igra_grid_hash(IgraGrid object, uint64_t *out);

// Writes a hash of all that decides the field's later answers, which is the same on every platform. A reader.
IgraStatus igra_flow_field_hash(IgraFlowField object, uint64_t *out);

// Writes a hash of all that decides the fog's later answers, which is the same on every platform. A reader.
IgraStatus igra_fog_hash(IgraFog object, uint64_t *out);

// Writes a hash of all that decides the search's later answers, which is the same on every platform. A reader.
IgraStatus igra_grid_search_hash(IgraGridSearch object, uint64_t *out);

// Writes a hash of all that decides the walker's later answers, which is the same on every platform. A reader.
IgraStatus igra_grid_walker_hash(IgraGridWalker object, uint64_t *out);

// Writes a hash of all that decides the graph's later answers, which is the same on every platform. A reader.
IgraStatus igra_graph_hash(IgraGraph object, uint64_t *out);

// Writes a hash of all that decides the search's later answers, which is the same on every platform. A reader.
IgraStatus igra_graph_search_hash(IgraGraphSearch object, uint64_t *out);

// Writes a hash of all that decides the walker's later answers, which is the same on every platform. A reader.
IgraStatus igra_graph_walker_hash(IgraGraphWalker object, uint64_t *out);

// Writes a hash of all that decides the mesh's later answers, which is the same on every platform. A reader.
IgraStatus igra_navmesh_hash(IgraNavMesh object, uint64_t *out);

// Writes a hash of all that decides the search's later answers, which is the same on every platform. A reader.
IgraStatus igra_nav_search_hash(IgraNavSearch object, uint64_t *out);

// Writes a hash of all that decides the baker's later answers, which is the same on every platform. A reader.
IgraStatus igra_nav_baker_hash(IgraNavBaker object, uint64_t *out);

// Writes a hash of all that decides the tree's later answers, which is the same on every platform. A reader.
IgraStatus igra_kdtree_hash(IgraKdTree object, uint64_t *out);

// Writes a hash of all that decides the tree's later answers, which is the same on every platform. A reader.
IgraStatus igra_boxtree_hash(IgraBoxTree object, uint64_t *out);

// Writes a hash of all that decides the inventory's later answers, which is the same on every platform. A reader.
IgraStatus igra_inventory_hash(IgraInventory object, uint64_t *out);

// Writes a hash of all that decides the board's later answers, which is the same on every platform. A reader.
IgraStatus igra_match3_hash(IgraMatch3 object, uint64_t *out);

// Writes a hash of all that decides the game's later answers, which is the same on every platform. A reader.
IgraStatus igra_game_hash(IgraGame object, uint64_t *out);

// Writes a hash of all that decides the opponent's later answers, which is the same on every platform. A reader.
IgraStatus igra_opponent_hash(IgraOpponent object, uint64_t *out);

// Writes a hash of all that decides the vector's later answers, which is the same on every platform. A reader.
IgraStatus igra_bit_vector_hash(IgraBitVector object, uint64_t *out);

// Writes the field as bytes that load on any machine. A reader.
IgraStatus igra_flow_field_save(IgraFlowField object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a field from a save of `size` bytes. It carries on exactly as the saved one would.
IgraStatus igra_flow_field_load(const uint8_t *bytes, uint32_t size, IgraFlowField *out);

// Writes the search as bytes that load on any machine. A reader.
IgraStatus igra_grid_search_save(IgraGridSearch object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a search from a save of `size` bytes. It carries on exactly as the saved one would.
IgraStatus igra_grid_search_load(const uint8_t *bytes, uint32_t size, IgraGridSearch *out);

// Writes the walker as bytes that load on any machine. A reader.
IgraStatus igra_grid_walker_save(IgraGridWalker object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a walker from a save of `size` bytes. It carries on exactly as the saved one would.
IgraStatus igra_grid_walker_load(const uint8_t *bytes, uint32_t size, IgraGridWalker *out);

// Writes the search as bytes that load on any machine. A reader.
IgraStatus igra_graph_search_save(IgraGraphSearch object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a search from a save of `size` bytes. It carries on exactly as the saved one would.
IgraStatus igra_graph_search_load(const uint8_t *bytes, uint32_t size, IgraGraphSearch *out);

// Writes the walker as bytes that load on any machine. A reader.
IgraStatus igra_graph_walker_save(IgraGraphWalker object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a walker from a save of `size` bytes. It carries on exactly as the saved one would.
IgraStatus igra_graph_walker_load(const uint8_t *bytes, uint32_t size, IgraGraphWalker *out);

// Writes the search as bytes that load on any machine. A reader.
IgraStatus igra_nav_search_save(IgraNavSearch object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a search from a save of `size` bytes. It carries on exactly as the saved one would. It keeps the mesh alive.
IgraStatus igra_nav_search_load(IgraNavMesh mesh,
                                const uint8_t *bytes,
                                uint32_t size,
                                IgraNavSearch *out);

// Writes the baker as bytes that load on any machine. A reader.
IgraStatus igra_nav_baker_save(IgraNavBaker object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a baker from a save of `size` bytes, and bakes again the tiles that were done.
IgraStatus igra_nav_baker_load(const uint8_t *bytes, uint32_t size, IgraNavBaker *out);

// Writes the tree as bytes that load on any machine. A reader.
IgraStatus igra_kdtree_save(IgraKdTree object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a tree from a save of `size` bytes, with the dimensions that it had.
IgraStatus igra_kdtree_load(const uint8_t *bytes, uint32_t size, IgraKdTree *out);

// Writes the tree as bytes that load on any machine. A reader.
IgraStatus igra_boxtree_save(IgraBoxTree object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a tree from a save of `size` bytes, with the dimensions that it had.
IgraStatus igra_boxtree_load(const uint8_t *bytes, uint32_t size, IgraBoxTree *out);

// Writes the opponent as bytes that load on any machine. A reader.
IgraStatus igra_opponent_save(IgraOpponent object, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes an opponent from a save of `size` bytes. It carries on exactly as the saved one would.
IgraStatus igra_opponent_load(const uint8_t *bytes, uint32_t size, IgraOpponent *out);

/* ---- Rollback and replays ---- */

// The most ticks in a history, and the most objects.
#define IGRA_MAX_HISTORY 65536

// The most bytes of the game's own data in a tick.
#define IGRA_MAX_HISTORY_DATA 268435456

// The last ticks of some objects, and of a block of the game's own data.
typedef struct IgraHistory {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraHistory;

// What a history holds.
typedef struct IgraHistoryInfo {
    // The number of ticks.
    uint32_t tick_count;
    // The oldest of them, or IGRA_NO_ID.
    uint32_t oldest;
    // The newest of them, or IGRA_NO_ID.
    uint32_t newest;
    // The number of objects.
    uint32_t object_count;
} IgraHistoryInfo;

// Where two states first differ.
typedef struct IgraDifference {
    // Whether they differ at all. If not, the rest is zeros.
    uint32_t found;
    // The first tick that is known to differ.
    uint32_t tick;
    // The object's place in the order of adding, or IGRA_NO_ID if it is in none, as for the game's own data.
    uint32_t object_index;
    // The id or index of the agent, collider or other item, or the offset of a byte of data, or IGRA_NO_ID.
    uint32_t item;
    // A sentence that names the object, the item, the field and both values. It ends in a 0.
    char text[240];
} IgraDifference;

// What a save of a whole state says of itself.
typedef struct IgraStateInfo {
    // The hash of the tick.
    uint64_t hash;
    // The tick that was saved.
    uint32_t tick;
    // The number of objects.
    uint32_t object_count;
    // The bytes of the game's own data.
    uint32_t data_size;
    // Always 0.
    uint32_t reserved;
} IgraStateInfo;

// A record of a match. The inputs of a tick are those that lead from it to the next, and its hash is from before them.
typedef struct IgraReplay {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraReplay;

// Makes a history, with no objects yet, of the last `length` ticks that it is given.
IgraStatus igra_history_create(uint32_t length, IgraHistory *out);

// Adds any object that has a copy and a hash, by the `bits` of its handle, and forgets all ticks. Peers add theirs in the
// same order. The history does not keep it alive. A writer.
IgraStatus igra_history_add(IgraHistory history,
                            uint64_t object);

// Takes an object out, even one that has been destroyed, and forgets all ticks. A writer.
IgraStatus igra_history_remove(IgraHistory history, uint64_t object);

// Keeps the objects and `size` bytes of the game's own data as a tick, and writes their hash. It replaces that tick and
// all later ones. A writer, and a reader of the objects.
IgraStatus igra_history_keep(IgraHistory history,
                             uint32_t tick,
                             const uint8_t *data,
                             uint32_t size,
                             uint64_t *hash);

// Makes the objects as they were at a tick, and writes the game's data then. If that does not fit, nothing changes. Later
// ticks stay until one is kept. If memory runs out, another call finishes the job. A writer, and of the objects too.
IgraStatus igra_history_roll_back(IgraHistory history,
                                  uint32_t tick,
                                  uint8_t *data,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Writes the hash of all the objects and the game's data at a tick. A reader.
IgraStatus igra_history_hash(IgraHistory history, uint32_t tick, uint64_t *out);

// Writes the game's data at a tick. A writer.
IgraStatus igra_history_data(IgraHistory history,
                             uint32_t tick,
                             uint8_t *data,
                             uint32_t capacity,
                             uint32_t *needed);

// Says which ticks it holds. A reader.
IgraStatus igra_history_info(IgraHistory history, IgraHistoryInfo *out);

// Makes `into` as `object` was at a tick, so that it can be queried, as a world is for lag compensation. Both are the
// `bits` of handles of one kind. A writer, and of `into` too.
IgraStatus igra_history_recall(IgraHistory history, uint32_t tick, uint64_t object, uint64_t into);

// Writes the whole state at a tick as one save, for a late joiner or for `igra_state_difference`. A writer.
IgraStatus igra_history_save_tick(IgraHistory history,
                                  uint32_t tick,
                                  uint8_t *bytes,
                                  uint32_t capacity,
                                  uint32_t *needed);

// Loads a whole state of `size` bytes into the objects, which must be of the same kinds and sizes, and writes its tick.
// That is then the only one in the history, and `igra_history_data` has the game's data. If memory runs out, some objects
// may be left as they were. A writer, and of the objects too.
IgraStatus igra_history_load_tick(IgraHistory history,
                                  const uint8_t *bytes,
                                  uint32_t size,
                                  uint32_t *tick);

// Finds the first difference between a kept tick and the objects and `size` bytes of data as they are now. After a
// rollback, this checks that a tick has repeated. A writer, and a reader of the objects.
IgraStatus igra_history_compare(IgraHistory history,
                                uint32_t tick,
                                const uint8_t *data,
                                uint32_t size,
                                IgraDifference *out);

// Frees the history, and none of its objects.
IgraStatus igra_history_destroy(IgraHistory history);

// Reads what a save of a whole state, of `size` bytes, says of itself.
IgraStatus igra_state_info(const uint8_t *bytes, uint32_t size, IgraStateInfo *out);

// Finds the first difference between two peers' saves of one tick.
IgraStatus igra_state_difference(const uint8_t *ours,
                                 uint32_t our_size,
                                 const uint8_t *theirs,
                                 uint32_t their_size,
                                 IgraDifference *out);

// Makes an empty replay, which will hold a whole state every `keyframe_interval` ticks.
IgraStatus igra_replay_create(uint32_t keyframe_interval, IgraReplay *out);

// Records a tick that the history holds, with `size` bytes of inputs. It follows the last, or replaces one and all after
// it. A writer of both.
IgraStatus igra_replay_record(IgraReplay replay,
                              IgraHistory history,
                              uint32_t tick,
                              const uint8_t *inputs,
                              uint32_t size);

// Writes its first tick, and the one after its last. A reader.
IgraStatus igra_replay_ticks(IgraReplay replay, uint32_t *first, uint32_t *end);

// Writes the inputs that lead from a tick to the next. A reader.
IgraStatus igra_replay_inputs(IgraReplay replay,
                              uint32_t tick,
                              uint8_t *inputs,
                              uint32_t capacity,
                              uint32_t *needed);

// Writes the last whole state at or before a tick. To seek, give that to `igra_history_load_tick`, and play the inputs
// from there. A reader.
IgraStatus igra_replay_keyframe(IgraReplay replay,
                                uint32_t tick,
                                uint8_t *bytes,
                                uint32_t capacity,
                                uint32_t *needed);

// Finds how a tick that the history holds differs from the recorded one. Only at a keyframe does that go further than
// the object. A reader of the replay, and a writer of the history.
IgraStatus igra_replay_verify(IgraReplay replay,
                              IgraHistory history,
                              uint32_t tick,
                              IgraDifference *out);

// Finds the first of the ticks that both hold whose hashes or inputs differ. The first keyframe that they share from then
// on gives the field and the values. A reader of both.
IgraStatus igra_replay_difference(IgraReplay ours,
                                  IgraReplay theirs,
                                  IgraDifference *out);

// Writes the replay as bytes that load on any machine with this Igra. A reader.
IgraStatus igra_replay_save(IgraReplay replay, uint8_t *bytes, uint32_t capacity, uint32_t *needed);

// Makes a replay from a save of `size` bytes. Another Igra's is refused, since the same inputs may play out otherwise.
IgraStatus igra_replay_load(const uint8_t *bytes, uint32_t size, IgraReplay *out);

// Frees the replay.
IgraStatus igra_replay_destroy(IgraReplay replay);

#ifdef __cplusplus
}
#endif

#endif
