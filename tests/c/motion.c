/* Particles and ballistics. */
#include "check.h"

int main(void) {
    struct { IgraVec3 position; float age; IgraVec3 velocity; } sparks[2] = {{{0, 0, 0}, 7, {4, 3, 0}}, {{1, 0, 0}, 8, {0, 0, 0}}};
    IgraVec3 gravity = {0, -10, 0};
    IgraShot shot = {{0, 0, 0}, 25, {40, 10, 0}, {0, 0, 0}, {0, -10, 0}};
    IgraLaunch launch = {{0, 0, 0}, {4, 3, 0}, {0, -10, 0}, 8};
    IgraImpact impact = {{4, 0, 0}, 1, {0, 0, 0}, 3, {1, 0, 0}, 0, 0};
    IgraAim aim;
    IgraTrajectory trajectory;
    IgraOutcome outcome;
    CHECK_OK(igra_particles_step(&sparks->position, sizeof *sparks, &sparks->velocity, sizeof *sparks, 2, 1.6f, &gravity, 0,
                                 NULL, NULL, NULL, NULL));
    CHECK_OK(igra_ballistics_trajectories(&launch, 1, &trajectory));
    CHECK_NEAR(sparks[0].position.x, trajectory.range);
    CHECK_NEAR(sparks[0].position.y, -8);
    CHECK(sparks[0].age == 7 && sparks[1].velocity.y == -16);
    CHECK_OK(igra_ballistics_aim(&shot, 1, &aim));
    CHECK(aim.outcome == IGRA_FOUND && aim.time == 2 && aim.velocity.y == 15);
    CHECK_OK(igra_particles_collide(&impact, 1, &outcome));
    CHECK(outcome == IGRA_FOUND && impact.velocity_a.x == 1 && impact.velocity_b.x == 1);
    return 0;
}
