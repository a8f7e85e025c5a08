// DetourCrowd behind a few C calls, with the settings that its own demo starts with.
#include <recastnavigation/DetourCrowd.h>

#include <algorithm>
#include <cstdlib>

extern "C" {

// `trips` holds a start and a goal for each agent. Of the demo's four grades of avoidance, it starts with the finest.
dtCrowd *peer_crowd(dtNavMesh *mesh, const float *trips, int count, float radius, float speed, float acceleration, bool is_coarse) {
    auto *crowd = new dtCrowd;
    if (!crowd->init(count, radius, mesh)) std::abort();
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f, avoidance.adaptiveDivs = 7, avoidance.adaptiveRings = 3, avoidance.adaptiveDepth = 3;
    if (is_coarse) avoidance.adaptiveDivs = 5, avoidance.adaptiveRings = 2, avoidance.adaptiveDepth = 1;
    crowd->setObstacleAvoidanceParams(0, &avoidance);
    dtCrowdAgentParams agent{};
    agent.radius = radius, agent.height = 2, agent.maxSpeed = speed, agent.maxAcceleration = acceleration;
    agent.collisionQueryRange = 12 * radius, agent.pathOptimizationRange = 30 * radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    for (const float *trip = trips; trip < trips + 6 * count; trip += 6) {
        dtPolyRef polygon = 0;
        float goal[3];
        crowd->getNavMeshQuery()->findNearestPoly(trip + 3, crowd->getQueryExtents(), crowd->getFilter(0), &polygon, goal);
        if (!crowd->requestMoveTarget(crowd->addAgent(trip, &agent), polygon, goal)) std::abort();
    }
    return crowd;
}

void peer_crowd_step(dtCrowd *crowd, float seconds, float *positions) {
    crowd->update(seconds, nullptr);
    for (int id = 0; id < crowd->getAgentCount(); id++) std::copy_n(crowd->getAgent(id)->npos, 3, positions + 3 * id);
}

void peer_crowd_remove(dtCrowd *crowd, int id) { crowd->removeAgent(id); }

void peer_crowd_free(dtCrowd *crowd) { delete crowd; }
}
