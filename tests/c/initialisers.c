/* A struct from its initialiser leaves nothing out, so a caller sets only what it means. */
#include "check.h"

static void collision(void) {
    IgraCollider ball;
    IgraRay ray;
    IgraRay2 flat_ray;
    IgraShapeQuery query;
    IgraShapeQuery2 flat_query;
    IgraWorld world;
    IgraHit hits[4];
    uint32_t id;
    CHECK_OK(igra_collider_init(&ball));
    ball.body.radius = 1;
    ball.body.position.x = 5;
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, &ball, 1, &id));
    CHECK_OK(igra_ray_init(&ray));
    CHECK_OK(igra_ray_init_2d(&flat_ray));
    CHECK_OK(igra_shape_query_init(&query));
    CHECK_OK(igra_shape_query_init_2d(&flat_query));
    ray.direction.x = flat_ray.direction.x = 1;
    CHECK_OK(igra_world_raycast(world, &ray, NULL, 1, NULL, &hits[0]));
    CHECK_OK(igra_world_raycast_2d(world, &flat_ray, NULL, 1, NULL, &hits[1]));
    CHECK_OK(igra_world_nearest(world, &query, 1, NULL, &hits[2]));
    CHECK_OK(igra_world_nearest_2d(world, &flat_query, 1, NULL, &hits[3]));
    for (int i = 0; i < 4; i++) CHECK(id == 0 && hits[i].outcome == IGRA_FOUND && hits[i].id == 0 && hits[i].distance == 4);
    CHECK_OK(igra_world_destroy(world));
}

static void seekers(void) {
    const float point[2] = {3, -4};
    IgraKdTree tree;
    IgraSeeker seeker;
    IgraNeighbor nearest;
    int32_t found;
    CHECK_OK(igra_kdtree_create(2, &tree));
    CHECK_OK(igra_kdtree_rebuild(tree, point, sizeof point, 1, NULL));
    CHECK_OK(igra_seeker_init(&seeker));
    CHECK_OK(igra_kdtree_nearest_to(tree, &seeker, 1, 1, &nearest, &found));
    CHECK(found == 1 && nearest.id == 0 && nearest.distance_squared == 25);
    CHECK_OK(igra_kdtree_destroy(tree));
}

static void agents_and_squares(void) {
    IgraCrowd crowd;
    IgraCrowdAgent agent;
    IgraMatch3Square square;
    uint32_t id;
    CHECK_OK(igra_crowd_create(NULL, &crowd));
    CHECK_OK(igra_crowd_agent_init(&agent));
    CHECK_OK(igra_crowd_add(crowd, &agent, 1, &id));
    CHECK(agent.radius == 0.5f && (agent.layers & agent.avoids) != 0);
    CHECK_OK(igra_crowd_destroy(crowd));
    CHECK_OK(igra_match3_square_init(&square));
    CHECK(square.color == IGRA_NO_ID && !square.hole && !square.blocker);
}

int main(void) {
    collision();
    seekers();
    agents_and_squares();
    return 0;
}
