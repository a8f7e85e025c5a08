#include "check.h"

enum { ARROW = 1, SWORD = 2 };

int main(void) {
    const IgraItemKind kinds[] = {{ARROW, 0, 0, 2, 20, 1}, {SWORD, 1, 2, 90, 1, 30}};
    IgraItemCatalog catalog, no_swords;
    IgraInventory bag, chest, loaded;
    IgraInventoryChange change;
    IgraInventoryEvent events[4];
    IgraItemMisfit misfit;
    uint8_t bytes[128];
    uint32_t needed;
    uint64_t total;
    CHECK_OK(igra_item_catalog_create(kinds, 2, &catalog));
    CHECK_OK(igra_item_catalog_create(kinds, 1, &no_swords));
    CHECK_OK(igra_inventory_create(catalog, 2, 1, &bag));
    CHECK_OK(igra_inventory_create(catalog, 3, 3, &chest));
    CHECK_OK(igra_item_catalog_destroy(catalog));

    CHECK_OK(igra_inventory_add(bag, ARROW, 17, 0, IGRA_ANY_SLOT, IGRA_CHANGE_MODE_ALL_OR_NOTHING, &change));
    CHECK_OK(igra_inventory_add(bag, SWORD, 1, 80, IGRA_ANY_SLOT, IGRA_CHANGE_MODE_ALL_OR_NOTHING, &change));
    CHECK_OK(igra_inventory_set_value(bag, 1, 77));
    CHECK_OK(igra_inventory_add(bag, ARROW, 8, 0, IGRA_ANY_SLOT, IGRA_CHANGE_MODE_PARTIAL, &change));
    CHECK(change.done == 3 && change.left_over == 5 && change.obstacle == IGRA_ITEM_OBSTACLE_NO_ROOM);
    CHECK_FAILS(igra_inventory_remove(bag, ARROW, 1, IGRA_CHANGE_MODE_PARTIAL, NULL), IGRA_INVALID_ARGUMENT, "change");
    CHECK_OK(igra_inventory_swap(bag, 0, bag, 1, &change));
    CHECK_OK(igra_inventory_transfer(bag, 1, chest, 4, 6, IGRA_CHANGE_MODE_PARTIAL, &change));
    CHECK_OK(igra_inventory_events(chest, events, 4, &needed));
    CHECK(needed == 1 && events[0].kind == IGRA_INVENTORY_EVENT_RECEIVED && events[0].stack.count == 6);
    CHECK(events[0].from == IGRA_NO_ID && events[0].to == 4 && events[0].other_slot == 1);

    CHECK_OK(igra_inventory_save(bag, bytes, sizeof bytes, &needed));
    CHECK_FAILS(igra_inventory_load(no_swords, bytes, needed - 1, &loaded), IGRA_INVALID_ARGUMENT, "cut off");
    CHECK_OK(igra_inventory_load(no_swords, bytes, needed, &loaded));
    CHECK_OK(igra_inventory_count_of(loaded, ARROW, &total));
    CHECK_OK(igra_inventory_misfits(loaded, &misfit, 1, &needed));
    CHECK(total == 14 && misfit.stack.value == 77 && misfit.obstacle == IGRA_ITEM_OBSTACLE_UNKNOWN_ITEM);

    CHECK_OK(igra_inventory_destroy(bag));
    CHECK_OK(igra_inventory_destroy(chest));
    CHECK_OK(igra_inventory_destroy(loaded));
    CHECK_OK(igra_item_catalog_destroy(no_swords));
    return 0;
}
