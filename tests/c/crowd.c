#include "check.h"

static void swap_places(void) {
    IgraCrowdAgent agents[2] = {{{-3, 0, 0}, 0.5f, 2, 20, 0, 1, 1}, {{3, 0, 0}, 0.5f, 2, 20, 0, 1, 1}};
    IgraCrowdCommand orders[2] = {{0, IGRA_CROWD_COMMAND_MOVE_TO, {3, 0, 0}, 0.1f, 0},
                                  {1, IGRA_CROWD_COMMAND_MOVE_TO, {-3, 0, 0}, 0.1f, 0}};
    IgraVec3 at[2];
    IgraCrowdEvent events[2];
    IgraAgentState states[2];
    uint32_t ids[2], count, arrived = 0;
    IgraCrowd crowd;
    CHECK_OK(igra_crowd_create(NULL, &crowd));
    CHECK_OK(igra_crowd_add(crowd, agents, 2, ids));
    CHECK_OK(igra_crowd_command(crowd, orders, 2));
    for (int step = 0; step < 200; step++) {
        CHECK_OK(igra_crowd_step(crowd, 0.05f, at, sizeof *at, NULL, 0, 2));
        CHECK(hypot(at[0].x - at[1].x, at[0].z - at[1].z) > 0.95);
        CHECK_OK(igra_crowd_events(crowd, events, 2, &count));
        for (uint32_t i = 0; i < count; i++) arrived += events[i].kind == IGRA_CROWD_EVENT_ARRIVED;
    }
    CHECK_OK(igra_crowd_states(crowd, ids, 2, states));
    CHECK(arrived == 2 && at[0].x > 2.8f && states[1].status == IGRA_AGENT_ARRIVED);
    CHECK_FAILS(igra_crowd_step(crowd, 0.05f, at, sizeof *at, NULL, 0, 1), IGRA_INVALID_ARGUMENT, "arrays of 2");
    CHECK_OK(igra_crowd_destroy(crowd));
}

static void walk(IgraCrowd crowd, IgraGrid grid, IgraAgentState states[4]) {
    for (int step = 0; step < 300; step++)
        CHECK_OK(igra_crowd_step_on_grid(crowd, grid, NULL, 0, 0.05f, &states->position, sizeof *states, NULL, 0, 4));
    CHECK_OK(igra_crowd_write_states(crowd, states, sizeof *states, 4));
}

/* A river runs across the map, and only agent 3 cannot swim. */
static void give_orders(void) {
    uint8_t terrain[20 * 20];
    for (int at = 0; at < 20 * 20; at++) terrain[at] = at % 20 == 10 ? 2 : 1;
    IgraGrid grid;
    IgraCrowd crowd;
    IgraCrowdAgent agent;
    IgraAgentTraits traits, read;
    IgraGroupOptions line;
    IgraAgentState states[4];
    IgraAgentDetails details[4];
    IgraNavStep steps[4];
    uint32_t ids[4], near[3], serials[2], needed;
    CHECK_OK(igra_grid_create(20, 20, terrain, NULL, &grid));
    CHECK_OK(igra_crowd_create(NULL, &crowd));
    CHECK_OK(igra_crowd_agent_init(&agent));
    for (int i = 0; i < 4; i++) {
        agent.position = (IgraVec3){2.0f + 2.0f * (float)i, 0, 3};
        CHECK_OK(igra_crowd_add(crowd, &agent, 1, &ids[i]));
    }
    CHECK_OK(igra_agent_traits_init(&traits));
    traits.profile = 1;
    CHECK_OK(igra_crowd_set_traits(crowd, &ids[3], &traits, 1));
    CHECK_OK(igra_crowd_set_profile_terrain_cost(crowd, 1, 2, 0));
    CHECK_OK(igra_crowd_set_profile_area_cost(crowd, 1, 2, 0));
    CHECK_FAILS(igra_crowd_set_profile_terrain_cost(crowd, 1, 256, 0), IGRA_LIMIT_EXCEEDED, "terrain");
    CHECK_OK(igra_crowd_traits(crowd, &ids[3], 1, &read));
    CHECK_OK(igra_crowd_settings(crowd, &ids[0], 1, &agent));
    CHECK(read.profile == 1 && agent.position.x == 2);
    agent.max_speed = 5;
    CHECK_OK(igra_crowd_set(crowd, &ids[0], &agent, 1));

    CHECK_OK(igra_group_options_init(&line, sizeof line));
    line.formation = IGRA_FORMATION_LINE, line.spacing = 2, line.facing = (IgraVec3){1, 0, 0};
    CHECK_OK(igra_crowd_move_group(crowd, ids, 3, &(IgraVec3){15, 0, 10}, &line));
    CHECK_OK(igra_crowd_approach(crowd, &ids[3], 1, &(IgraAabb){{16, 0, 16}, {18, 2, 18}}, NULL, 0.2f));
    walk(crowd, grid, states);
    CHECK_OK(igra_crowd_details(crowd, ids, 4, details));
    for (int i = 0; i < 3; i++) CHECK(details[i].progress == IGRA_PROGRESS_IN_RANGE && fabs(states[i].position.x - 15) < 0.1);
    CHECK(states[3].status == IGRA_AGENT_NO_PATH && states[3].position.x < 10);
    CHECK_OK(igra_crowd_neighbors(crowd, 0, 3.5f, near, 3, &needed));
    CHECK(needed == 2);

    IgraVec3 patrol[2] = {{2, 0, 17}, {2, 0, 2}};
    CHECK_OK(igra_crowd_set_path(crowd, 3, patrol, 2, 0.1f));
    CHECK_OK(igra_crowd_path(crowd, 3, steps, 4, &needed));
    CHECK(needed == 3 && steps[1].point.z == 17);
    IgraCrowdCommand orders[2] = {{0, IGRA_CROWD_COMMAND_CHASE, {0, 0, 0}, 0.5f, 3}, {1, IGRA_CROWD_COMMAND_REMOVE, {0, 0, 0}, 0, 0}};
    CHECK_OK(igra_crowd_command(crowd, orders, 2));
    walk(crowd, grid, states);
    CHECK(hypot(states[0].position.x - 2, states[0].position.z - 2) < 1.8);
    CHECK_OK(igra_crowd_serials(crowd, ids, 2, serials));
    CHECK(serials[0] == 1 && serials[1] == 0);
    CHECK_OK(igra_crowd_destroy(crowd));
    CHECK_OK(igra_grid_destroy(grid));
}

int main(void) {
    swap_places();
    give_orders();
    return 0;
}
