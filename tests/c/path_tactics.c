#include "check.h"

enum { CHASM = 0, GRASS = 1, FOREST = 2 };
static const uint8_t VALLEY[] = {GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, CHASM, GRASS, FOREST, GRASS};
static const IgraCell WEST = {0, 0}, EAST = {4, 0};

static void a_zone_of_control_ends_a_move(IgraGrid grid) {
    IgraCellRule rules[] = {{{1, 0}, IGRA_CELL_PASS_ONLY}, {{2, 0}, IGRA_CELL_ENDS_MOVE}, {{0, 1}, IGRA_CELL_BLOCKED}};
    IgraRangeCell range[10];
    uint32_t needed;
    CHECK_OK(igra_grid_movement_range(grid, &WEST, 9, rules, 3, NULL, range, 10, &needed));
    CHECK(needed == 3 && range[0].previous == IGRA_NO_ID && range[1].effects == IGRA_CELL_PASS_ONLY);
    CHECK(range[2].cell.x == 2 && range[2].cost == 2 && range[2].previous == 1);
    rules[1].effects = 64;
    CHECK_FAILS(igra_grid_movement_range(grid, &WEST, 9, rules, 3, NULL, range, 10, &needed), IGRA_INVALID_ARGUMENT,
                "`rules[1]`");
}

static void cells_are_listed_by_their_distance(IgraGrid grid) {
    const IgraPathRequest pair = {{0, 0}, {-7, 3}};
    IgraCell cells[10];
    uint32_t needed, distance;
    CHECK_OK(igra_grid_distances(grid, &pair, 1, &distance));
    CHECK_OK(igra_grid_neighbors(grid, &WEST, cells, 10, &needed));
    CHECK(distance == 7 && needed == 3 && cells[1].x == 1 && cells[1].y == 1);
    CHECK_OK(igra_grid_ring(grid, &WEST, 2, 3, cells, 10, &needed));
    CHECK(needed == 4 && cells[0].x == 2 && cells[3].x == 3 && cells[3].y == 1);
    CHECK_FAILS(igra_grid_line(grid, &EAST, &WEST, cells, 2, &needed), IGRA_BUFFER_TOO_SMALL, "`cells`");
    CHECK(needed == 5 && cells[1].x == 3);
}

static void a_forest_hides_what_a_chasm_does_not(IgraGrid grid) {
    const IgraCell targets[] = {{3, 1}, {4, 1}};
    IgraViewer viewers[2] = {{{0, 1}, 9, 1, {0, 0}, 0, 0}, {{0, 1}, 9, 1, {0, 0}, 0, 0}};
    IgraSightOptions options;
    IgraOutcome outcomes[2];
    IgraFog fog, kept;
    IgraFogInfo info;
    IgraCell cells[10];
    uint8_t known[2], bits[2], texture[10], saved[200];
    uint32_t needed, looked;
    CHECK_OK(igra_sight_options_init(&options, sizeof options));
    options.opaque[CHASM] = 0, options.opaque[FOREST] = 1;
    CHECK_OK(igra_grid_can_see(grid, viewers, targets, 2, &options, outcomes));
    CHECK_OK(igra_grid_field_of_view(grid, viewers, &options, cells, 10, &needed));
    CHECK(outcomes[0] == IGRA_FOUND && outcomes[1] == IGRA_NONE && needed == 9);

    CHECK_OK(igra_fog_create(grid, 2, &options, &fog));
    CHECK_OK(igra_fog_update(fog, grid, viewers, 1, &looked));
    CHECK_OK(igra_fog_save(fog, saved, sizeof saved, &needed));
    CHECK_OK(igra_fog_load(saved, needed, &kept));
    viewers[0].radius = 0, viewers[1].team = 2;
    CHECK_FAILS(igra_fog_update(fog, grid, viewers, 2, &looked), IGRA_INVALID_ARGUMENT, "`viewers[1]`");
    CHECK_OK(igra_fog_update(fog, grid, viewers, 1, &looked));
    CHECK_OK(igra_fog_texture(fog, 1, 0, 100, 255, texture, 10, &needed));
    CHECK(looked == 1 && texture[5] == 255 && texture[8] == 100 && texture[9] == 0);
    CHECK_OK(igra_fog_forget(fog, 1));
    CHECK_OK(igra_fog_bits(fog, 1, IGRA_VISIBILITY_EXPLORED, bits, 2, &needed));
    CHECK(bits[0] == 1 << 5 && bits[1] == 0);
    CHECK_OK(igra_fog_copy(fog, kept));
    CHECK_OK(igra_fog_visibility(fog, 1, targets, 2, known));
    CHECK_OK(igra_fog_info(fog, &info));
    CHECK(known[0] == IGRA_VISIBILITY_VISIBLE && known[1] == IGRA_VISIBILITY_HIDDEN && info.team_count == 2);
    CHECK_OK(igra_fog_destroy(fog));
    CHECK_OK(igra_fog_destroy(kept));
}

int main(void) {
    IgraGrid grid;
    CHECK_OK(igra_grid_create(5, 2, VALLEY, NULL, &grid));
    a_zone_of_control_ends_a_move(grid);
    cells_are_listed_by_their_distance(grid);
    a_forest_hides_what_a_chasm_does_not(grid);
    CHECK_OK(igra_grid_destroy(grid));
    return 0;
}
