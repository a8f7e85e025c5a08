#include "check.h"

static const uint8_t NOTCH[] = {1, 0, 1, 1, 1, 1, 1, 1, 1};
static const IgraCell START = {0, 0}, GOAL = {2, 2};

static void paths_come_with_costs_even_when_cells_do_not_fit(IgraGrid grid) {
    const IgraPathRequest requests[] = {{{0, 0}, {2, 2}}, {{1, 0}, {2, 2}}, {{0, 0}, {3, 0}}, {{2, 0}, {2, 0}}};
    IgraPath paths[4];
    IgraCell cells[5];
    IgraPathOptions options;
    uint32_t needed;
    CHECK_FAILS(igra_grid_find_paths(grid, requests, 4, NULL, paths, NULL, 0, &needed), IGRA_BUFFER_TOO_SMALL, "`cells`");
    CHECK(needed == 5 && paths[0].outcome == IGRA_FOUND && paths[3].offset == 4 && paths[3].count == 1);
    CHECK(paths[1].outcome == IGRA_START_BLOCKED && paths[2].outcome == IGRA_GOAL_OUTSIDE);
    CHECK_NEAR(paths[0].cost, 3.414214);
    CHECK_OK(igra_grid_find_paths(grid, requests, 4, NULL, paths, cells, 5, &needed));
    CHECK(cells[1].x == 0 && cells[1].y == 1 && cells[4].x == 2 && cells[4].y == 0);

    CHECK_OK(igra_path_options_init(&options, sizeof options));
    options.shape = IGRA_PATH_SMOOTH;
    options.costs[1] = 0.5f;
    CHECK_OK(igra_grid_find_paths(grid, requests, 1, &options, paths, cells, 5, &needed));
    CHECK_NEAR(paths[0].cost, 3.236068 / 2);
    options.shape = 9;
    CHECK_FAILS(igra_grid_find_paths(grid, requests, 1, &options, paths, cells, 5, &needed), IGRA_INVALID_ARGUMENT,
                "`options.shape` is 9");
}

static void a_sliced_search_keeps_its_path(IgraGrid grid) {
    IgraGridSearch search;
    IgraPath path;
    IgraCell cells[4];
    uint32_t needed, slices = 0;
    CHECK_OK(igra_grid_search_create(&search));
    CHECK_OK(igra_grid_search_start(search, grid, &START, &GOAL, 1, NULL));
    do {
        CHECK_OK(igra_grid_search_advance(search, grid, 1, &path));
        slices++;
    } while (path.outcome == IGRA_IN_PROGRESS);
    CHECK(slices > 1 && path.count == 4);
    CHECK(igra_grid_search_cells(search, cells, 3, &needed) == IGRA_BUFFER_TOO_SMALL);
    CHECK_OK(igra_grid_search_cells(search, cells, needed, &needed));
    CHECK(cells[3].x == 2 && cells[3].y == 2);
    CHECK_OK(igra_grid_search_destroy(search));
}

static void a_flow_field_follows_an_edit(IgraGrid grid) {
    const IgraCell cells[] = {{1, 1}, {0, 3}};
    const uint8_t walls[] = {0, 0};
    IgraFlowField field;
    IgraFlowSample sample;
    IgraOutcome outcome;
    IgraVec3 position;
    uint32_t cut_off;
    CHECK_OK(igra_flow_field_create(&field));
    CHECK_OK(igra_flow_field_start(field, grid, &GOAL, 1, NULL));
    CHECK_OK(igra_grid_would_block(grid, cells, 1, &START, 1, &GOAL, NULL, &cut_off));
    CHECK(cut_off == IGRA_NO_ID);
    CHECK_FAILS(igra_grid_set_cells(grid, cells, walls, 2), IGRA_INVALID_ARGUMENT, "`cells[1]` is (0, 3)");
    CHECK_OK(igra_grid_set_cells(grid, cells, walls, 1));
    CHECK_OK(igra_flow_field_advance(field, grid, 0, &outcome));
    CHECK_OK(igra_grid_cells_to_world(grid, &START, 1, 1, &position, sizeof position));
    CHECK_OK(igra_flow_field_sample(field, &position, sizeof position, 1, &sample));
    CHECK(outcome == IGRA_FOUND && sample.cost == 4 && sample.direction.z == 1);
    CHECK_OK(igra_flow_field_destroy(field));
}

static void one_field_follows_a_goal_for_two_sizes(void) {
    const uint8_t open[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const uint32_t tank = 2;
    const IgraCell moved = {2, 1};
    const IgraVec3 position = {1, 0, 1};
    IgraGrid grid;
    IgraFlowField field;
    IgraFlowSample sample;
    IgraOutcome outcome;
    CHECK_OK(igra_grid_create(4, 4, open, NULL, &grid));
    CHECK_OK(igra_flow_field_create(&field));
    CHECK_OK(igra_flow_field_start(field, grid, &GOAL, 1, NULL));
    CHECK_FAILS(igra_flow_field_sample_for(field, &position, sizeof position, 1, tank, &sample), IGRA_INVALID_ARGUMENT,
                "`unit_size` is 2");
    CHECK_OK(igra_flow_field_set_unit_sizes(field, &tank, 1));
    CHECK_OK(igra_flow_field_advance(field, grid, 0, &outcome));
    CHECK_OK(igra_flow_field_move_goals(field, &moved, 1));
    CHECK_OK(igra_flow_field_advance(field, grid, 1, &outcome));
    CHECK_OK(igra_flow_field_sample_for(field, &position, sizeof position, 1, tank, &sample));
    CHECK(outcome == IGRA_IN_PROGRESS && sample.outcome == IGRA_FOUND);
    CHECK_OK(igra_flow_field_advance(field, grid, 0, &outcome));
    CHECK_OK(igra_flow_field_sample_for(field, &position, sizeof position, 1, tank, &sample));
    CHECK_NEAR(sample.cost, 2.414214);
    CHECK_NEAR(sample.direction.x, 2 * sample.direction.z);
    CHECK_OK(igra_flow_field_destroy(field));
    CHECK_OK(igra_grid_destroy(grid));
}

static void reach_depends_on_the_unit(IgraGrid grid) {
    const IgraPathRequest requests[] = {{{0, 1}, {2, 0}}, {{0, 0}, {2, 2}}};
    uint8_t answers[2];
    IgraCell cells[2];
    IgraPathOptions tank;
    uint32_t wide_lines;
    CHECK_OK(igra_path_options_init(&tank, sizeof tank));
    CHECK_OK(igra_grid_can_reach(grid, requests, 2, &tank, answers));
    CHECK(answers[0] && answers[1]);
    tank.unit_size = 2;
    CHECK_OK(igra_grid_can_reach(grid, requests, 2, &tank, answers));
    CHECK_OK(igra_grid_closest_reachable(grid, requests, 2, &tank, cells));
    CHECK(!answers[0] && !answers[1] && cells[0].x == 1 && cells[0].y == 1 && cells[1].x == INT32_MIN);
    CHECK_OK(igra_grid_has_wide_lines(grid, &wide_lines));
    CHECK(!wide_lines);
}

static void a_grid_too_far_away_is_refused(void) {
    const uint8_t terrain = 1;
    IgraGridOptions options;
    IgraGrid grid;
    CHECK_OK(igra_grid_options_init(&options, sizeof options));
    options.origin.x = 2e26f;
    CHECK_FAILS(igra_grid_create(1, 1, &terrain, &options, &grid), IGRA_INVALID_ARGUMENT, "`options.origin`");
    options.origin.x = 0, options.cell_size = 2e26f;
    CHECK_FAILS(igra_grid_create(1, 1, &terrain, &options, &grid), IGRA_INVALID_ARGUMENT, "`options.cell_size`");
}

int main(void) {
    a_grid_too_far_away_is_refused();
    IgraGrid grid;
    CHECK_FAILS(igra_grid_create(IGRA_MAX_GRID_SIDE + 1, 1, NOTCH, NULL, &grid), IGRA_LIMIT_EXCEEDED, "`width`");
    CHECK_OK(igra_grid_create(3, 3, NOTCH, NULL, &grid));
    paths_come_with_costs_even_when_cells_do_not_fit(grid);
    a_sliced_search_keeps_its_path(grid);
    reach_depends_on_the_unit(grid);
    one_field_follows_a_goal_for_two_sizes();
    a_flow_field_follows_an_edit(grid);
    CHECK_OK(igra_grid_destroy(grid));
    return 0;
}
