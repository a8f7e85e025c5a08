/* Two agents swap places, head on. */
#include "check.h"

int main(void) {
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
    return 0;
}
