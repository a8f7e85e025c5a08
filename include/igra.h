/* Igra's C ABI. Generated from src/ffi by `cargo xtask bindings`; do not edit.
 *
 * Rules that every call shares:
 * - A failed call returns a status, changes nothing, and leaves its cause for igra_last_error.
 * - In a batch of queries, a bad item spoils its own slot only.
 * - Buffers belong to the caller, and no pointer is kept. NULL is valid with a count or capacity of 0.
 *   Input and output overlap only where a call says that they may.
 * - A result of unknown size takes a buffer, its capacity in elements, and `needed`, which gets the full size.
 * - A stride is the distance between elements in bytes, at least their size. The bytes between are never touched.
 * - NULL options mean the defaults. Otherwise start from igra_X_options_init(&options, sizeof options).
 * - An object takes many readers or one writer at a time; a conflict returns IGRA_BUSY at once.
 *   Destroy is never busy: the handle is invalid at once, and the last running call frees the object.
 * - Angles are radians. Shapes are closed, so touching counts. Ties go to the lowest id. */

#ifndef IGRA_H
#define IGRA_H

#include <stdint.h>

// The greatest size of a coordinate or a length in a mesh, a shape, a pose or a ray's origin.
#define IGRA_MAX_COORDINATE 1000000000

// A hit's flag: the query began inside a solid, or touching it.
#define IGRA_HIT_STARTED_INSIDE 1u

// A hit's flag: the ray runs along (b - a) x (c - a), not against it.
#define IGRA_HIT_BACK_FACE 2u

// The most triangles in a mesh or a heightfield.
#define IGRA_MAX_TRIANGLES 67108864

// The version of this header: major << 16 | minor.
#define IGRA_ABI_VERSION 65536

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

// The greatest width or height of a maze, in cells.
#define IGRA_MAX_MAZE_SIDE 16384

// The greatest width or height of a k-in-a-row board.
#define IGRA_MAX_BOARD_SIDE 19

// The most memory that a search's table may be given, in bytes.
#define IGRA_MAX_TABLE_BYTES 1073741824

// Stands where an id does not apply.
#define IGRA_NO_ID 4294967295u

// The most elements in any one array. Some calls state a lower limit.
#define IGRA_MAX_COUNT 268435456

// The greatest stride, in bytes.
#define IGRA_MAX_STRIDE 1048576

// The most bytes in a save.
#define IGRA_MAX_SAVE_BYTES 1073741824

// Did the call work? After a failure, `igra_last_error` has the cause. More codes may follow.
typedef int32_t IgraStatus;

// What counts as a hit. The default is the closest, on either face of a triangle. Each choice is 0 or 1.
typedef struct IgraCastOptions {
    // Set by `igra_cast_options_init`.
    uint32_t struct_size;
    // Stop at the first hit, as for a line of sight. Only the hit's outcome is set. Default 0.
    uint32_t any_hit;
    // Pass through triangles from behind. Default 0.
    uint32_t skip_back_faces;
    // Pass through whatever the cast starts inside. Default 0.
    uint32_t skip_started_inside;
    // Meet a world's sensors too. Default 0.
    uint32_t include_sensors;
} IgraCastOptions;

// How to build a mesh. There is nothing to choose yet.
typedef struct IgraMeshOptions {
    // Set by `igra_mesh_options_init`.
    uint32_t struct_size;
} IgraMeshOptions;

// A point or direction, laid out as Unity's Vector3.
typedef struct IgraVec3 {
    // The first coordinate.
    float x;
    // The second coordinate.
    float y;
    // The third coordinate.
    float z;
} IgraVec3;

// A triangle mesh, a heightfield or a convex hull. It never changes, so every call on it is a reader.
typedef struct IgraMesh {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraMesh;

// A ray, or the path of a swept shape.
typedef struct IgraRay {
    // Where it starts.
    struct IgraVec3 origin;
    // Any length but zero; distances are in world units whatever it is.
    struct IgraVec3 direction;
    // Inclusive, and may be infinite.
    float max_distance;
    // Selects colliders in a world; a lone mesh or shape ignores it.
    uint32_t layers;
} IgraRay;

// What did one item of a batch come to? More outcomes may follow; negative ones mean that the item was invalid.
typedef int32_t IgraOutcome;

// What a query met. `id` and `triangle` are IGRA_NO_ID where they do not apply, and other such fields are 0.
typedef struct IgraHit {
    // IGRA_FOUND, IGRA_NONE for a miss, or IGRA_INVALID_ITEM.
    IgraOutcome outcome;
    // How far the ray or shape went.
    float distance;
    // Where it touched.
    struct IgraVec3 point;
    // Unit length, facing the ray.
    struct IgraVec3 normal;
    // The collider.
    uint32_t id;
    // The triangle of a mesh or heightfield, or the part of a compound.
    uint32_t triangle;
    // For a ray, the weight of the triangle's second corner.
    float u;
    // For a ray, the weight of the triangle's third corner.
    float v;
    // IGRA_HIT_STARTED_INSIDE and IGRA_HIT_BACK_FACE.
    uint32_t flags;
} IgraHit;

// An axis-aligned box, its faces included.
typedef struct IgraAabb {
    // The lowest corner.
    struct IgraVec3 min;
    // The highest corner.
    struct IgraVec3 max;
} IgraAabb;

// Two ids or indices, with a < b.
typedef struct IgraPair {
    // The lower one.
    uint32_t a;
    // The higher one.
    uint32_t b;
} IgraPair;

// How to generate a level. The default is a quadtree dungeon, from 24 cells a side, that is 10% to 80% floor.
typedef struct IgraMazeOptions {
    // Set by `igra_maze_options_init`.
    uint32_t struct_size;
    // The shortest side of a room, in cells. Default 4.
    uint32_t min_room_size;
    // The longest side of a room, in cells. Default 14.
    uint32_t max_room_size;
} IgraMazeOptions;

// A generated level. It never changes, so every call on it is a reader.
typedef struct IgraMaze {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraMaze;

// How to make a game.
typedef struct IgraGameOptions {
    // Set by `igra_game_options_init`.
    uint32_t struct_size;
    // The most memory for the table of `igra_game_solve`, which the first solve allocates. Default 16 MiB.
    uint32_t table_bytes;
} IgraGameOptions;

// A built-in game and its position.
typedef struct IgraGame {
    // Opaque; 0 is the null handle.
    uint64_t bits;
} IgraGame;

// The result of perfect play, for the side to move.
typedef struct IgraSolution {
    // IGRA_FOUND, or IGRA_NONE if the budget ran out first.
    IgraOutcome outcome;
    // 1 wins, 0 draws and -1 loses.
    int32_t value;
    // The moves until a win or loss, with the winner hurrying and the loser delaying. Otherwise 0.
    uint32_t plies;
    // A move that achieves the value, the same one after the same calls. IGRA_NO_ID where the game is over.
    uint32_t move;
    // The positions that this call visited.
    uint64_t nodes;
} IgraSolution;

// A 4 x 4 matrix that multiplies column vectors.
typedef struct IgraMat4 {
    // Column-major: the translation is elements 12 to 14.
    float m[16];
} IgraMat4;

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

// The item broke a rule, such as a query that is not finite or a ray with a zero direction.
#define IGRA_INVALID_ITEM (-1)

// A miss, no path, or not solved within the budget.
#define IGRA_NONE 0

// The item has an answer.
#define IGRA_FOUND 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_cast_options_init(struct IgraCastOptions *options, uint32_t size);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_mesh_options_init(struct IgraMeshOptions *options, uint32_t size);

// Copies a triangle mesh, with three indices per triangle. A triangle's id is its place among them.
IgraStatus igra_mesh_create(const struct IgraVec3 *vertices,
                            uint32_t stride,
                            uint32_t vertex_count,
                            const uint32_t *indices,
                            uint32_t triangle_count,
                            const struct IgraMeshOptions *options,
                            struct IgraMesh *out);

// Copies a terrain that faces up. Sample (x, z) lies at (x, heights[z * columns + x], z) times `scale`.
// `solid` has a byte per cell, at z * (columns - 1) + x, with 0 for a hole, or is NULL for no holes.
// Cell c has triangles 2c and 2c + 1, which meet on the diagonal from its lowest x and z to its highest.
IgraStatus igra_mesh_create_heightfield(uint32_t columns,
                                        uint32_t rows,
                                        const float *heights,
                                        const uint8_t *solid,
                                        const struct IgraVec3 *scale,
                                        const struct IgraMeshOptions *options,
                                        struct IgraMesh *out);

// Writes a hit for each ray. No ray slips between triangles that share an edge or a corner; one that lies in a
// triangle's plane misses it. A reader.
IgraStatus igra_mesh_raycast(struct IgraMesh mesh,
                             const struct IgraRay *rays,
                             uint32_t count,
                             const struct IgraCastOptions *options,
                             struct IgraHit *hits);

// Gives up the handle. Colliders and compounds that use the mesh keep it alive.
IgraStatus igra_mesh_destroy(struct IgraMesh mesh);

// Every pair of boxes that overlap or touch, once, sorted by a and then b. A NaN or inside-out box fails the call.
// With IGRA_BUFFER_TOO_SMALL, the buffer's contents are unspecified.
IgraStatus igra_aabb_pairs(const struct IgraAabb *boxes,
                           uint32_t count,
                           struct IgraPair *pairs,
                           uint32_t capacity,
                           uint32_t *needed);

// major << 16 | minor. A library suits a header of the same major and no greater minor.
uint32_t igra_abi_version(void);

// Copies the UTF-8 message of this thread's last failed call, cut to fit and NUL-terminated.
// Returns its full length without the NUL. A `buffer` of NULL asks for that alone.
uint32_t igra_last_error(char *buffer, uint32_t capacity);

// 0: one thread per core (the default). 1: all work stays on the calling thread. At most IGRA_MAX_THREADS.
// Waits for batches that are using the pool.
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

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_maze_options_init(struct IgraMazeOptions *options, uint32_t size);

// Generates a level. A seed with the same size and options gives the same level everywhere.
IgraStatus igra_maze_create(uint64_t seed,
                            uint32_t width,
                            uint32_t height,
                            const struct IgraMazeOptions *options,
                            struct IgraMaze *out);

// Writes width * height bytes, ready for `igra_grid_create`: 1 for floor, 0 otherwise.
// The border is solid, and all floor is connected through shared edges. A reader.
IgraStatus igra_maze_terrain(struct IgraMaze maze, uint8_t *terrain, uint32_t capacity, uint32_t *needed);

// Frees the level.
IgraStatus igra_maze_destroy(struct IgraMaze maze);

// Fills in the defaults. `size` is `sizeof *options`.
IgraStatus igra_game_options_init(struct IgraGameOptions *options, uint32_t size);

// k in a row, where k fits the board. A move is a cell, y * width + x, or with gravity (1) a column.
// (3, 3, 3, 0) is tic-tac-toe, (7, 6, 4, 1) Connect Four and (15, 15, 5, 0) Gomoku.
IgraStatus igra_game_create_in_a_row(uint32_t width,
                                     uint32_t height,
                                     uint32_t k,
                                     uint32_t gravity,
                                     const struct IgraGameOptions *options,
                                     struct IgraGame *out);

// Makes a move. An illegal one, or one after the end, is refused with the reason. A writer.
IgraStatus igra_game_play(struct IgraGame game, uint32_t move);

// Goes back to the first position, and forgets what earlier solves learned. A writer.
IgraStatus igra_game_reset(struct IgraGame game);

// Works out the result of perfect play. A `max_nodes` of 0 sets no limit. A spent budget or a cancellation gives
// IGRA_NONE; the move is then still legal, and another call carries on. A writer.
IgraStatus igra_game_solve(struct IgraGame game, uint64_t max_nodes, struct IgraSolution *out);

// Stops the `igra_game_solve` that is running on another thread, if there is one. Never busy.
IgraStatus igra_game_cancel(struct IgraGame game);

// Frees the game.
IgraStatus igra_game_destroy(struct IgraGame game);

// Applies the affine part of the matrix. Strides are in bytes. `out` may be `points` itself, with the same stride.
IgraStatus igra_transform_points(const struct IgraMat4 *matrix,
                                 const struct IgraVec3 *points,
                                 uint32_t stride,
                                 uint32_t count,
                                 struct IgraVec3 *out,
                                 uint32_t out_stride);

// Builds matrices that scale, then rotate, then translate. The arrays are packed.
IgraStatus igra_transform_compose(const struct IgraVec3 *positions,
                                  const struct IgraQuat *rotations,
                                  const struct IgraVec3 *scales,
                                  uint32_t count,
                                  struct IgraMat4 *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* IGRA_H */
