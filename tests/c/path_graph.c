#include "check.h"

enum { S, A, B, C, D, T, NODES };
static const IgraGraphEdge EDGES[] = {{S, A, 18}, {S, C, 15}, {A, B, 9}, {C, B, 14}, {C, D, 7}, {B, T, 28}, {D, T, 36}};
static const IgraGraphRequest REQUEST = {S, T};
static const uint32_t CHEAPEST[] = {S, A, B, T};

static void a_search_and_the_table_agree(IgraGraph graph) {
    IgraAllPairs table;
    IgraPath path;
    IgraOutcome outcome;
    uint32_t nodes[NODES], needed;
    float costs[NODES];
    CHECK_OK(igra_graph_find_paths(graph, &REQUEST, 1, NULL, &path, nodes, NODES, &needed));
    CHECK(path.cost == 55 && needed == 4 && memcmp(nodes, CHEAPEST, sizeof CHEAPEST) == 0);
    CHECK_OK(igra_graph_costs_from(graph, &REQUEST.goal, 1, NULL, &outcome, costs, nodes, NODES, &needed));
    CHECK(outcome == IGRA_FOUND && costs[S] == 55 && nodes[S] == A && nodes[T] == IGRA_NO_ID);
    CHECK_OK(igra_all_pairs_create(graph, &table));
    CHECK_OK(igra_all_pairs_paths(table, &REQUEST, 1, &path, nodes, NODES, &needed));
    CHECK(path.cost == 55 && memcmp(nodes, CHEAPEST, sizeof CHEAPEST) == 0);
    CHECK_OK(igra_all_pairs_destroy(table));
}

static void a_walker_replans_until_a_weight_is_negative(IgraGraph graph) {
    const uint32_t edge = 2;
    const float closed = INFINITY, negative = -1;
    IgraGraphWalker walker;
    IgraPath path;
    uint32_t nodes[NODES], needed;
    CHECK_OK(igra_graph_walker_create(&walker));
    CHECK_OK(igra_graph_walker_plan(walker, graph, S, T, 0, &path));
    CHECK_OK(igra_graph_set_weights(graph, &edge, &closed, 1));
    CHECK_OK(igra_graph_walker_plan(walker, graph, S, T, 0, &path));
    CHECK_OK(igra_graph_walker_nodes(walker, nodes, NODES, &needed));
    CHECK(path.cost == 57 && nodes[1] == C);
    CHECK_OK(igra_graph_set_weights(graph, &edge, &negative, 1));
    CHECK_FAILS(igra_graph_walker_plan(walker, graph, S, T, 0, &path), IGRA_INVALID_ARGUMENT, "`edges[2]` from 1 to 2");
    CHECK_OK(igra_graph_find_negative_cycle(graph, &path, nodes, NODES, &needed));
    CHECK(path.outcome == IGRA_NEGATIVE_CYCLE && path.cost == -2 && needed == 3);
    CHECK_OK(igra_graph_walker_destroy(walker));
}

int main(void) {
    IgraGraph graph;
    CHECK_FAILS(igra_graph_create(NODES - 1, EDGES, 7, NULL, &graph), IGRA_INVALID_ARGUMENT, "`edges[5]` goes from 2 to 5");
    CHECK_OK(igra_graph_create(NODES, EDGES, 7, NULL, &graph));
    a_search_and_the_table_agree(graph);
    a_walker_replans_until_a_weight_is_negative(graph);
    CHECK_OK(igra_graph_destroy(graph));
    return 0;
}
