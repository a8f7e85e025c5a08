/* The collision world, tests between bodies, and 2D. */
#include "check.h"

static IgraBody ball(float radius, float x, float y) {
    IgraBody body = {0};
    body.radius = radius;
    body.position.x = x;
    body.position.y = y;
    return body;
}

/* A floor with id 0, and a ball with id 1 above it. */
static IgraWorld yard(void) {
    IgraCollider colliders[2] = {0};
    uint32_t ids[2];
    IgraWorld world;
    colliders[0].body.kind = IGRA_SHAPE_PLANE;
    colliders[0].body.a.y = 1;
    colliders[0].flags = IGRA_COLLIDER_STATIC;
    colliders[1].body = ball(1, 0, 5);
    colliders[0].layers = colliders[1].layers = 1;
    colliders[1].user = 42;
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, colliders, 2, ids));
    CHECK(ids[0] == 0 && ids[1] == 1);
    colliders[1].body.kind = IGRA_SHAPE_MESH;
    CHECK_FAILS(igra_world_add(world, colliders, 2, ids), IGRA_INVALID_ARGUMENT, "`colliders[1]` has a `geometry`");
    return world;
}

static void queries(void) {
    IgraWorld world = yard();
    IgraRay ray = {{0, 10, 0}, {0, -1, 0}, INFINITY, 1};
    IgraShapeQuery query = {ball(1, 0, 10), {0, -1, 0}, INFINITY, 1, IGRA_NO_ID};
    IgraHit hits[2];
    IgraSlots range;
    uint32_t ignored = 1, needed, ids[2];
    CHECK_OK(igra_world_raycast(world, &ray, &ignored, 1, NULL, hits));
    CHECK(hits[0].id == 0 && hits[0].distance == 10);
    CHECK_FAILS(igra_world_raycast_all(world, &ray, NULL, 1, NULL, &range, hits, 1, &needed), IGRA_BUFFER_TOO_SMALL, "hits");
    CHECK(needed == 2 && range.count == 2 && hits[0].id == 1 && hits[0].distance == 4);
    CHECK_OK(igra_world_cast_all(world, &query, 1, NULL, &range, hits, 2, &needed));
    CHECK_NEAR(hits[1].distance, 9);
    CHECK_OK(igra_world_nearest(world, &query, 1, NULL, hits));
    CHECK(hits[0].id == 1 && hits[0].distance == 3 && hits[0].point.y == 6);
    query.body.radius = 4;
    CHECK_OK(igra_world_overlap(world, &query, 1, NULL, &range, ids, 2, &needed));
    CHECK(needed == 1 && ids[0] == 1);
    CHECK_OK(igra_world_destroy(world));
}

static void a_tick_and_its_rollback(void) {
    IgraWorld world = yard(), snapshot, loaded;
    IgraVec3 fall = {0, -9, 0}, ground = {0, 0.5f, 0};
    IgraCharacterMove move;
    IgraProjectile bullet;
    IgraProjectileEvent event;
    IgraCollider collider;
    IgraPair pair;
    uint8_t bytes[1024];
    uint32_t hero = 1, shot, needed;
    CHECK_OK(igra_projectile_init(&bullet));
    bullet.position.y = 9;
    CHECK_OK(igra_world_add_projectiles(world, &bullet, 1, &shot));
    CHECK_OK(igra_world_create(&snapshot));
    CHECK_OK(igra_world_copy(snapshot, world));
    CHECK_OK(igra_world_move_characters(world, &hero, &fall, 1, NULL, &move));
    CHECK(move.flags == IGRA_CHARACTER_GROUNDED && move.ground == 0);
    CHECK_OK(igra_world_move(world, &hero, &ground, sizeof ground, NULL, 1));
    CHECK_OK(igra_world_update_contacts(world));
    CHECK_OK(igra_world_contacts(world, IGRA_CONTACT_ENTER, &pair, 1, &needed));
    CHECK(needed == 1 && pair.a == 0 && pair.b == 1);

    CHECK_OK(igra_world_copy(world, snapshot));
    CHECK_OK(igra_world_save(world, bytes, sizeof bytes, &needed));
    CHECK_OK(igra_world_load(bytes, needed, &loaded));
    CHECK_OK(igra_world_get(loaded, &hero, 1, &collider));
    CHECK(collider.body.position.y == 5);
    CHECK_OK(igra_world_step_projectiles(loaded, 1, NULL));
    CHECK_OK(igra_world_projectile_events(loaded, &event, 1, &needed));
    CHECK(event.flags == (IGRA_PROJECTILE_HIT | IGRA_PROJECTILE_REMOVED) && event.collider_user == 42);
    CHECK_NEAR(event.time, sqrt(6 / 9.81));
    CHECK_OK(igra_world_destroy(loaded));
    CHECK_OK(igra_world_destroy(snapshot));
    CHECK_OK(igra_world_destroy(world));
}

static void bodies(void) {
    IgraBody a[2] = {ball(1, 0, 0), ball(-1, 0, 0)}, b[2] = {ball(2, 5, 0), ball(1, 0, 0)}, fitted;
    IgraVec3 movement = {8, 0, 0}, points[2] = {{1, 2, 3}, {5, 2, 3}};
    IgraContact contacts[2];
    IgraHit hit;
    CHECK_OK(igra_bodies_contact(a, b, 2, contacts));
    CHECK(contacts[0].distance == 2 && contacts[0].point_b.x == 3 && contacts[1].outcome == IGRA_INVALID_ITEM);
    CHECK_OK(igra_bodies_sweep(a, &movement, b, NULL, 1, &hit));
    CHECK_NEAR(hit.distance, 0.25);
    CHECK_OK(igra_fit_points(points, sizeof *points, 2, IGRA_FIT_SPHERE, &fitted));
    CHECK(fitted.radius == 2 && fitted.position.x == 3);
}

static void planar(void) {
    IgraVec2 corners[3] = {{0, 0}, {4, 0}, {0, 4}}, place = {10, 0};
    IgraRay2 ray = {{0, 1}, {1, 0}, INFINITY, 1};
    IgraBody2 flat = {IGRA_SHAPE_MESH, 0, {0, 0}, {1, 1}, {0, 0}, 0, 0, 0};
    IgraCollider collider = {0};
    IgraWorld world;
    IgraMesh polygon;
    IgraHit hit;
    uint32_t id;
    float quarter = 1.5707964f;
    CHECK_OK(igra_mesh_create_polygon(corners, 3, &polygon));
    flat.geometry = polygon.bits;
    collider.layers = 1;
    CHECK_OK(igra_bodies_from_2d(&flat, 1, &collider.body));
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, &collider, 1, &id));
    CHECK_OK(igra_mesh_destroy(polygon));
    CHECK_OK(igra_world_move_2d(world, &id, &place, sizeof place, &quarter, 1));
    CHECK_OK(igra_world_raycast_2d(world, &ray, NULL, 1, NULL, &hit));
    CHECK_NEAR(hit.distance, 7);
    CHECK_OK(igra_world_destroy(world));
}

int main(void) {
    queries();
    a_tick_and_its_rollback();
    bodies();
    planar();
    return 0;
}
