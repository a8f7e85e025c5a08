// igra.h is clean C++11, and the first calls keep the signatures, layouts and values that programs are written against.
#include "check.h"
#include <cstddef>
#include <type_traits>

#define SIGNATURE(function, ...) static_assert(std::is_same<decltype(function), __VA_ARGS__>::value, #function)
#define LAYOUT(type, size, last, offset) static_assert(sizeof(type) == size && offsetof(type, last) == offset, #type)
using u32 = uint32_t;
using S = IgraStatus;

static_assert(IGRA_OK == 0 && IGRA_INVALID_ARGUMENT == 1 && IGRA_INVALID_HANDLE == 2 && IGRA_BUFFER_TOO_SMALL == 3, "");
static_assert(IGRA_LIMIT_EXCEEDED == 4 && IGRA_BUSY == 5 && IGRA_OUT_OF_MEMORY == 6 && IGRA_INTERNAL_ERROR == 7, "");
static_assert(IGRA_INVALID_ITEM == -1 && IGRA_NONE == 0 && IGRA_FOUND == 1 && IGRA_NO_ID == 0xFFFFFFFFu, "");
static_assert(IGRA_HIT_STARTED_INSIDE == 1 && IGRA_HIT_BACK_FACE == 2, "");

LAYOUT(IgraVec3, 12, z, 8);
LAYOUT(IgraQuat, 16, w, 12);
LAYOUT(IgraMat4, 64, m, 0);
LAYOUT(IgraAabb, 24, max, 12);
LAYOUT(IgraPair, 8, b, 4);
LAYOUT(IgraRay, 32, layers, 28);
LAYOUT(IgraHit, 52, id, 32);
LAYOUT(IgraNeighbor, 8, distance_squared, 4);
LAYOUT(IgraPathRequest, 16, goal, 8);
LAYOUT(IgraPath, 16, offset, 8);
LAYOUT(IgraSolution, 24, move, 12);

SIGNATURE(igra_abi_version, u32());
SIGNATURE(igra_last_error, u32(char *, u32));
SIGNATURE(igra_set_thread_count, S(u32));
SIGNATURE(igra_transform_points, S(const IgraMat4 *, const IgraVec3 *, u32, u32, IgraVec3 *, u32));
SIGNATURE(igra_transform_compose, S(const IgraVec3 *, const IgraQuat *, const IgraVec3 *, u32, IgraMat4 *));
SIGNATURE(igra_aabb_pairs, S(const IgraAabb *, u32, IgraPair *, u32, u32 *));
SIGNATURE(igra_mesh_create, S(const IgraVec3 *, u32, u32, const u32 *, u32, const IgraMeshOptions *, IgraMesh *));
SIGNATURE(igra_mesh_raycast, S(IgraMesh, const IgraRay *, u32, const IgraCastOptions *, IgraHit *));
SIGNATURE(igra_mesh_destroy, S(IgraMesh));
SIGNATURE(igra_kdtree_create, S(u32, IgraKdTree *));
SIGNATURE(igra_kdtree_rebuild, S(IgraKdTree, const float *, u32, u32, const u32 *));
SIGNATURE(igra_kdtree_nearest, S(IgraKdTree, const float *, u32, u32, u32, const IgraNearestOptions *, IgraNeighbor *, int32_t *));
SIGNATURE(igra_kdtree_destroy, S(IgraKdTree));
SIGNATURE(igra_grid_create, S(u32, u32, const uint8_t *, const IgraGridOptions *, IgraGrid *));
SIGNATURE(igra_grid_find_paths, S(IgraGrid, const IgraPathRequest *, u32, const IgraPathOptions *, IgraPath *, IgraCell *, u32, u32 *));
SIGNATURE(igra_grid_destroy, S(IgraGrid));
SIGNATURE(igra_game_create_in_a_row, S(u32, u32, u32, u32, const IgraGameOptions *, IgraGame *));
SIGNATURE(igra_game_play, S(IgraGame, u32));
SIGNATURE(igra_game_reset, S(IgraGame));
SIGNATURE(igra_game_solve, S(IgraGame, uint64_t, IgraSolution *));
SIGNATURE(igra_game_destroy, S(IgraGame));
SIGNATURE(igra_maze_create, S(uint64_t, u32, u32, const IgraMazeOptions *, IgraMaze *));
SIGNATURE(igra_maze_terrain, S(IgraMaze, uint8_t *, u32, u32 *));
SIGNATURE(igra_maze_destroy, S(IgraMaze));

int main() { CHECK(igra_abi_version() == IGRA_ABI_VERSION); }
