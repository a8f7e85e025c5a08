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
    colliders[0].body.kind = IGRA_SHAPE_HALF_SPACE;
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
    IgraCharacterTouch touch;
    IgraProjectile bullet;
    IgraProjectileEvent event;
    IgraCollider collider;
    IgraPair pair;
    uint8_t bytes[1024];
    uint32_t hero = 1, shot, needed, fits;
    CHECK_OK(igra_projectile_init(&bullet));
    bullet.position.y = 9;
    CHECK_OK(igra_world_add_projectiles(world, &bullet, 1, &shot));
    CHECK_OK(igra_world_create(&snapshot));
    CHECK_OK(igra_world_copy(snapshot, world));
    CHECK_OK(igra_world_move_characters(world, &hero, &fall, 1, NULL, &move));
    CHECK(move.flags == IGRA_CHARACTER_GROUNDED && move.ground == 0);
    CHECK_OK(igra_world_character_touches(world, &touch, 1, &needed));
    CHECK(needed == 1 && touch.character == hero && touch.collider == 0 && touch.flags == IGRA_CHARACTER_GROUNDED);
    CHECK_OK(igra_world_get(world, &hero, 1, &collider));
    collider.body.position.y -= 0.25f;
    CHECK_OK(igra_world_reshape_character(world, hero, &collider.body, NULL, &fits));
    CHECK(!fits);
    collider.body.position.y += 1;
    CHECK_OK(igra_world_reshape_character(world, hero, &collider.body, NULL, &fits));
    CHECK(fits);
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
    CHECK(event.flags == (IGRA_PROJECTILE_EVENT_HIT | IGRA_PROJECTILE_EVENT_REMOVED) && event.collider_user == 42);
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
    CHECK_OK(igra_body_fit(points, sizeof *points, 2, IGRA_FIT_SPHERE, &fitted));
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

    /* Read back, it has no handle, and keeps its polygon through a change of layer. */
    CHECK_OK(igra_world_get(world, &id, 1, &collider));
    collider.layers = ray.layers = 2;
    CHECK_OK(igra_world_replace(world, &id, &collider, 1));
    CHECK_OK(igra_world_raycast_2d(world, &ray, NULL, 1, NULL, &hit));
    CHECK_NEAR(hit.distance, 7);
    collider.body.kind = IGRA_SHAPE_COMPOUND;
    CHECK_FAILS(igra_world_replace(world, &id, &collider, 1), IGRA_INVALID_ARGUMENT, "`colliders[0]` has a `geometry`");
    CHECK_OK(igra_world_destroy(world));
}

/* A square from (4, -1) to (6, 1), a segment at x = 9 that is a flat rectangle, and a point at (12, 0). */
static IgraWorld planar_range(void) {
    IgraBody2 flat[3] = {{IGRA_SHAPE_BOX, 0, {0, 0}, {1, 1}, {5, 0}, 0, 0, 0},
                         {IGRA_SHAPE_BOX, 0, {0, 0}, {0, 1}, {9, 0}, 0, 0, 0},
                         {IGRA_SHAPE_CAPSULE, 0, {0, 0}, {0, 0}, {12, 0}, 0, 0, 0}};
    IgraCollider collider = {0};
    IgraWorld world;
    uint32_t id;
    collider.layers = 1;
    CHECK_OK(igra_world_create(&world));
    for (int index = 0; index < 3; index++) {
        CHECK_OK(igra_bodies_from_2d(&flat[index], 1, &collider.body));
        CHECK_OK(igra_world_add(world, &collider, 1, &id));
    }
    return world;
}

static void planar_queries(void) {
    IgraWorld world = planar_range();
    IgraShapeQuery2 disc = {{IGRA_SHAPE_SPHERE, 1, {0, 0}, {0, 0}, {0, 0}, 0, 0, 0}, {3, 0}, INFINITY, 1, IGRA_NO_ID, 0};
    IgraShapeQuery2 queries[9];
    IgraRay2 ray = {{0, 0.5f}, {1, 0}, 9, 1};
    IgraSlots slots[9];
    IgraHit hits[9];
    uint32_t needed, ids[9];
    for (int index = 0; index < 9; index++) queries[index] = disc;
    queries[1].body.angle = NAN;
    queries[2].body.kind = IGRA_SHAPE_MESH;
    CHECK_OK(igra_world_cast_2d(world, queries, 3, NULL, hits));
    CHECK_NEAR(hits[0].distance, 3);
    CHECK(hits[0].normal.x == -1 && hits[1].outcome == IGRA_INVALID_ITEM && hits[2].outcome == IGRA_INVALID_ITEM);
    CHECK_OK(igra_world_nearest_2d(world, queries, 1, NULL, hits));
    CHECK(hits[0].id == 0 && hits[0].distance == 3 && hits[0].point.x == 4);
    CHECK_OK(igra_world_cast_all_2d(world, queries, 3, NULL, slots, hits, 9, &needed));
    CHECK(needed == 3 && slots[2].outcome == IGRA_INVALID_ITEM && slots[2].offset == 3 && slots[2].count == 0);
    CHECK_NEAR(hits[1].distance, 8);
    CHECK_NEAR(hits[2].distance, 11);
    CHECK_OK(igra_world_raycast_all_2d(world, &ray, NULL, 1, NULL, slots, hits, 9, &needed));
    CHECK(needed == 2 && hits[0].distance == 4 && hits[1].distance == 9);

    /* Each of these only just touches two colliders. */
    queries[3].body.position.x = 10.5f;
    queries[8].body.position.x = 7.5f;
    queries[3].body.radius = queries[8].body.radius = 1.5f;
    CHECK_FAILS(igra_world_overlap_2d(world, queries, 9, NULL, slots, ids, 3, &needed), IGRA_BUFFER_TOO_SMALL, "ids");
    CHECK(needed == 4 && ids[0] == 1 && ids[1] == 2 && ids[2] == 0 && slots[8].offset == 2 && slots[8].count == 2);
    CHECK(slots[0].outcome == IGRA_NONE && slots[1].outcome == IGRA_INVALID_ITEM && slots[2].outcome == IGRA_INVALID_ITEM);
    CHECK_OK(igra_world_overlap_2d(world, NULL, 0, NULL, NULL, NULL, 0, &needed));
    CHECK(needed == 0);
    CHECK_OK(igra_world_destroy(world));
}

static void planar_projectiles(void) {
    IgraWorld world = planar_range();
    IgraProjectile2 shots[2];
    IgraProjectile now;
    IgraProjectileEvent event;
    uint32_t ids[2], needed;
    CHECK_OK(igra_projectile_init_2d(shots));
    shots[0].gravity_scale = 0;
    shots[0].restitution = 1;
    shots[0].bounces = 1;
    shots[0].user = 7;
    shots[1] = shots[0];
    shots[1].velocity.y = NAN;
    CHECK_FAILS(igra_world_add_projectiles_2d(world, shots, 2, ids), IGRA_INVALID_ARGUMENT, "`projectiles[1]`");
    CHECK_OK(igra_world_projectiles(world, NULL, 0, &needed));
    CHECK_OK(igra_world_add_projectiles_2d(world, shots, 1, ids));
    shots[0].velocity.x = 8;
    CHECK_OK(igra_world_replace_projectiles_2d(world, ids, shots, 1));
    CHECK_OK(igra_world_step_projectiles(world, 1, NULL));
    CHECK_OK(igra_world_projectile_events(world, &event, 1, &needed));
    CHECK(needed == 1 && event.user == 7 && event.collider == 0 && event.flags == IGRA_PROJECTILE_EVENT_HIT);
    CHECK_OK(igra_world_get_projectiles(world, ids, 1, &now));
    CHECK(now.velocity.x == -8 && now.position.y == 0 && now.position.z == 0);
    CHECK_OK(igra_world_destroy(world));
}

static void groups_and_sweeps(void) {
    IgraWorld world = yard();
    IgraSweepQuery sweep;
    IgraSweepQuery2 flat;
    IgraCastOptions options;
    IgraQuat unturned = {0}, half_turn = {0, 0, 1, 0};
    IgraHit hits[2];
    IgraSlots range;
    uint32_t id = 1, group = 9, needed;
    CHECK_OK(igra_world_set_groups(world, &id, &group, 1));
    CHECK_OK(igra_world_get_groups(world, &id, 1, &needed));
    CHECK(needed == group);
    CHECK_OK(igra_sweep_query_init(&sweep));
    CHECK_OK(igra_sweep_turn(&unturned, &half_turn, &sweep.turn));
    sweep.body = ball(0, 0, 8);
    sweep.pivot.y = -5;
    CHECK_OK(igra_world_sweep(world, &sweep, 1, NULL, hits));
    CHECK(hits[0].id == 0);
    CHECK_NEAR(hits[0].point.x, -4);
    CHECK_OK(igra_sweep_query_init_2d(&flat));
    flat.body.position.y = 8;
    flat.movement.y = -10;
    CHECK_OK(igra_world_sweep_all_2d(world, &flat, 1, NULL, &range, hits, 2, &needed));
    CHECK(needed == 2 && hits[0].id == 1);
    flat.ignore = IGRA_WHOLE_GROUP + group;
    CHECK_OK(igra_world_sweep_2d(world, &flat, 1, NULL, hits));
    CHECK_NEAR(hits[0].distance, 0.8f);
    CHECK_OK(igra_cast_options_init(&options, sizeof options));
    options.ignored_count = 1;
    CHECK_OK(igra_world_sweep_2d(world, &flat, 1, &options, hits));
    CHECK(hits[0].outcome == IGRA_NONE);
    options.ignored_count = 17;
    CHECK_FAILS(igra_world_sweep_all(world, &sweep, 1, &options, &range, hits, 2, &needed), IGRA_INVALID_ARGUMENT, "ignored_count");
    CHECK_OK(igra_world_destroy(world));
}

static void a_mound(void) {
    float heights[9] = {0}, top = 2;
    IgraVec3 scale = {1, 1, 1};
    IgraRay ray = {{-5, 1, 1}, {1, 0, 0}, INFINITY, 1};
    IgraShapeQuery query = {ball(0.5f, 1, 2.25f), {0, 0, 0}, 0, 1, IGRA_NO_ID};
    IgraCollider terrain = {{0}, 1, IGRA_COLLIDER_STATIC, 0};
    IgraCastOptions options;
    IgraWorld world;
    IgraMesh mesh;
    IgraHit hits[8];
    IgraSlots range;
    uint32_t id, needed;
    CHECK_OK(igra_mesh_create_heightfield(3, 3, heights, NULL, &scale, NULL, &mesh));
    terrain.body.kind = IGRA_SHAPE_MESH;
    terrain.body.b = scale;
    terrain.body.geometry = mesh.bits;
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, &terrain, 1, &id));
    CHECK_FAILS(igra_world_edit_heightfield(world, id, 3, 1, 1, 1, &top, NULL), IGRA_INVALID_ARGUMENT, "`x` is 3");
    CHECK_OK(igra_world_edit_heightfield(world, id, 1, 1, 1, 1, &top, NULL));
    CHECK_OK(igra_world_read_heightfield(world, id, 0, 0, 3, 3, heights));
    CHECK(heights[4] == top);
    CHECK_OK(igra_cast_options_init(&options, sizeof options));
    options.every_part = 1;
    CHECK_OK(igra_world_raycast_all(world, &ray, NULL, 1, &options, &range, hits, 8, &needed));
    CHECK(needed == 2 && hits[0].distance == 5.5f && hits[1].distance == 6.5f);
    CHECK_OK(igra_mesh_raycast_all(mesh, &ray, 1, NULL, &range, hits, 8, &needed));
    CHECK(needed == 0);
    query.body.position.z = 1;
    CHECK_OK(igra_world_overlap_parts(world, &query, 1, NULL, &range, hits, 8, &needed));
    CHECK(needed == 6 && hits[5].distance == -0.25f);
    CHECK_OK(igra_world_push_out(world, &query, 1, NULL, hits));
    CHECK(fabsf(hits[0].normal.y * hits[0].distance - 0.25f) < 1e-4f);
    CHECK_OK(igra_bodies_push_out(&query.body, &terrain.body, 1, hits));
    CHECK(hits[0].outcome == IGRA_NONE);
    CHECK_OK(igra_mesh_destroy(mesh));
    CHECK_OK(igra_world_destroy(world));
}

int main(void) {
    groups_and_sweeps();
    a_mound();
    queries();
    a_tick_and_its_rollback();
    bodies();
    planar();
    planar_queries();
    planar_projectiles();
    return 0;
}
