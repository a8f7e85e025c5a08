#include "check.h"

int main(void) {
    IgraMaze maze;
    IgraGrid grid;
    IgraCell entrance, goal;
    uint32_t steps, needed, distances[40 * 30];
    CHECK_OK(igra_maze_create(5, 40, 30, NULL, &maze));
    CHECK_OK(igra_maze_route(maze, &entrance, &goal, &steps));
    CHECK_OK(igra_maze_distances(maze, distances, 40 * 30, &needed));
    CHECK(distances[entrance.y * 40 + entrance.x] == 0 && distances[goal.y * 40 + goal.x] == steps);
    CHECK_OK(igra_maze_path_grid(maze, NULL, &grid));
    CHECK_OK(igra_grid_destroy(grid));
    CHECK_OK(igra_maze_destroy(maze));
    return 0;
}
