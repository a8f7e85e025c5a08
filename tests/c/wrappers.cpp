// igra.hpp, with an engine's own types and without exceptions.
#include "check.h"
#include <igra.hpp>
#include <vector>

struct alignas(16) PaddedVector { float X, Y, Z; };
struct Vector { float x, y, z; };
struct DoubleVector { double X, Y, Z; };
struct Enemy { int health; Vector position; };
struct Matrix { float columns[4][4]; };
struct Rotation { float x, y, z, w; };
struct Tagged { int id; float x, y, z; };
struct ScalarFirst { float w, x, y, z; };
template <> constexpr bool igra::starts_like<Matrix, IgraMat4> = true;

static_assert(!std::is_constructible_v<igra::Strided<const IgraVec3>, std::vector<DoubleVector> &>);
static_assert(!igra::starts_like<Tagged, IgraVec3> && !igra::starts_like<ScalarFirst, IgraQuat> && !igra::starts_like<PaddedVector, IgraQuat>);
static_assert(!std::is_constructible_v<igra::Span<const IgraVec3>, std::vector<PaddedVector> &>);
static_assert(!std::is_constructible_v<igra::Span<IgraVec3>, const std::vector<Vector> &>);

static void engine_types_pass_without_copying() {
    std::vector<Enemy> enemies = {{10, {9, 0, 0}}, {10, {0, 0, 4}}};
    const PaddedVector towers[] = {{0, 0, 0}, {8, 0, 0}};
    std::array<IgraNeighbor, 2> nearest;
    std::array<int32_t, 2> found;
    igra::KdTree tree;
    CHECK(bool(tree.create()) && bool(tree.rebuild({enemies, &Enemy::position})) && bool(tree.nearest(towers, 1, nearest, found)));
    CHECK(nearest[0].id == 1 && nearest[1].id == 0);
    CHECK(strstr(tree.nearest(towers, 2, nearest, found).message().data(), "too short") != nullptr);

    const Vector offset[] = {{1, 2, 3}}, scale[] = {{2, 2, 2}};
    const Rotation none[] = {{0, 0, 0, 1}};
    Matrix matrix[1];
    CHECK(bool(igra::compose(offset, none, scale, matrix)));
    IgraMat4 copy;
    memcpy(&copy, matrix, sizeof copy);
    CHECK(bool(igra::transform_points(copy, {enemies, &Enemy::position}, {enemies, &Enemy::position})));
    CHECK(enemies[0].position.x == 19 && enemies[1].position.z == 11 && enemies[1].health == 10);
}

static void the_parts_fit() {
    std::vector<uint8_t> terrain(24 * 24);
    igra::Maze maze;
    igra::Grid grid;
    CHECK(bool(maze.create(3, 24, 24)) && !maze.create(3, 0, 0));
    CHECK(bool(maze.terrain(terrain)) && bool(grid.create(24, 24, terrain)));
    std::vector<IgraCell> floor;
    for (int32_t i = 0; i < 24 * 24; i++)
        if (terrain[i]) floor.push_back({i % 24, i / 24});
    const IgraPathRequest across[] = {{floor.front(), floor.back()}};
    IgraPath path[1];
    uint32_t needed;
    CHECK(bool(grid.find_paths(across, path, floor, needed)) && path[0].outcome == IGRA_FOUND);

    const Vector corners[] = {{0, 0, 5}, {1, 0, 5}, {0, 1, 5}};
    const uint32_t triangle[] = {0, 1, 2};
    const IgraRay ray[] = {{{0, 0, 0}, {0, 0, 1}, 9, 0}};
    const IgraAabb boxes[2] = {};
    IgraHit hit[1];
    IgraPair pair[1];
    igra::Mesh mesh;
    CHECK(bool(mesh.create(corners, triangle)) && bool(mesh.raycast(ray, hit)) && hit[0].distance == 5);
    CHECK(bool(igra::aabb_pairs(boxes, pair, needed)) && pair[0].b == 1);
}

static void a_mesh_is_baked_and_carved() {
    igra::World world;
    IgraCollider ground;
    uint32_t ids[1], needed;
    CHECK(igra_world_create(world.out()) == IGRA_OK && igra_collider_init(&ground) == IGRA_OK);
    ground.body.kind = IGRA_SHAPE_BOX;
    ground.body.b = {9, 0, 9};
    ground.flags = IGRA_COLLIDER_STATIC;
    CHECK(igra_world_add(world, &ground, 1, ids) == IGRA_OK);

    const IgraAabb bounds[] = {{{-9, -1, -9}, {9, 1, 9}}};
    const IgraVec3 start[] = {{-5, 0, 0}}, shift[] = {{10, 0, 0}};
    const IgraRouteRequest across[] = {{start[0], {5, 0, 0}}};
    IgraBody ball[1] = {};
    ball[0].radius = 2;
    IgraPath path[1];
    IgraNavStep steps[32];
    IgraNavPlace place[1];
    IgraNavHit hit[1];
    igra::NavMesh mesh;
    CHECK(bool(mesh.bake(world, bounds[0])) && bool(mesh.add_obstacles(ball, ids)) && bool(mesh.rebake(world, bounds)));
    CHECK(bool(mesh.find_paths(across, path, steps, needed)) && path[0].cost > 11);
    CHECK(bool(mesh.locate(start, place)) && bool(mesh.raycast(place, shift, hit)) && hit[0].distance < 2.6f);
    ball[0].position.z = 6;
    CHECK(bool(mesh.move_obstacles(ids, ball)) && bool(mesh.slide(place, shift, hit)) && hit[0].distance == 10);
    CHECK(bool(mesh.remove_obstacles(ids)) && !mesh.remove_obstacles(ids));
    CHECK(mesh.triangles({}, needed).code == IGRA_BUFFER_TOO_SMALL && needed % 3 == 0);

    const IgraVec3 corners[] = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 30}};
    const uint32_t triangle[] = {0, 1, 2};
    CHECK(bool(mesh.create(corners, triangle)) && bool(mesh.find_paths(across, path, steps, needed)) && path[0].cost == 10);
}

static void owners_move_and_destroy_once() {
    igra::Game first, second;
    CHECK(bool(first.create_in_a_row(3, 3, 3, false)) && bool(second.create_in_a_row(3, 3, 3, false)) && bool(first.play(4)));
    second = std::move(first);
    CHECK(igra_live_objects() == 1 && first.reset().code == IGRA_INVALID_HANDLE);
    CHECK(strstr(second.play(4).message().data(), "igra_game_play") != nullptr);
    IgraSolution solution;
    CHECK(bool(second.solve(solution)) && solution.value == 0);

    igra::BoxTree octree;
    uint32_t size = 1;
    CHECK(igra_boxtree_create(3, octree.out()) == IGRA_OK && igra_boxtree_count(octree, &size) == IGRA_OK && size == 0);
}

int main() {
    engine_types_pass_without_copying();
    the_parts_fit();
    a_mesh_is_baked_and_carved();
    owners_move_and_destroy_once();
    CHECK(igra_live_objects() == 0);
}
