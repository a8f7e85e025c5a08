// Recast, Detour and DetourTileCache behind a few C calls, with the settings of their own demo.
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace {

constexpr float CELL = 0.3f, CELL_HEIGHT = 0.2f, RADIUS = 0.6f, HEIGHT = 2.0f, CLIMB = 0.9f;
constexpr int BORDER = 5, MOST_NODES = 65535;

void need(bool worked, const char *what) {
    if (!worked) {
        std::fprintf(stderr, "the peer failed at %s\n", what);
        std::abort();
    }
}
#define NEED(call) need(call, #call)
#define SUCCEED(call) need(dtStatusSucceed(call), #call)

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// The triangles, sorted into tiles.
struct Level {
    std::vector<float> vertices;
    float low[3], high[3];
    int tile_cells, columns, rows;
    std::vector<std::vector<int>> tiles;

    rcConfig config(int tile) const {
        rcConfig config{};
        rcVcopy(config.bmin, low);
        rcVcopy(config.bmax, high);
        if (tile_cells) {
            config.borderSize = BORDER;
            for (int axis : {0, 2}) {
                config.bmin[axis] += static_cast<float>((axis ? tile / columns : tile % columns) * tile_cells - BORDER) * CELL;
                config.bmax[axis] = config.bmin[axis] + static_cast<float>(tile_cells + 2 * BORDER) * CELL;
            }
        }
        rcCalcGridSize(config.bmin, config.bmax, CELL, &config.width, &config.height);
        config.walkableHeight = static_cast<int>(std::ceil(HEIGHT / CELL_HEIGHT));
        config.walkableClimb = static_cast<int>(CLIMB / CELL_HEIGHT);
        return config;
    }

    Owned<rcCompactHeightfield> floors(rcContext *context, int tile) const {
        const rcConfig c = config(tile);
        const int vertex_count = static_cast<int>(vertices.size() / 3), count = static_cast<int>(tiles[tile].size() / 3);
        Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        std::vector<unsigned char> areas(count);
        NEED(rcCreateHeightfield(context, *solid, c.width, c.height, c.bmin, c.bmax, CELL, CELL_HEIGHT));
        rcMarkWalkableTriangles(context, 45, vertices.data(), vertex_count, tiles[tile].data(), count, areas.data());
        NEED(rcRasterizeTriangles(context, vertices.data(), vertex_count, tiles[tile].data(), areas.data(), count, *solid, c.walkableClimb));
        rcFilterLowHangingWalkableObstacles(context, c.walkableClimb, *solid);
        rcFilterLedgeSpans(context, c.walkableHeight, c.walkableClimb, *solid);
        rcFilterWalkableLowHeightSpans(context, c.walkableHeight, *solid);
        NEED(rcBuildCompactHeightfield(context, c.walkableHeight, c.walkableClimb, *solid, *floors));
        NEED(rcErodeWalkableArea(context, static_cast<int>(std::ceil(RADIUS / CELL)), *floors));
        return floors;
    }

    void lay_out(dtNavMesh &mesh, int layers) const {
        const float side = tile_cells ? static_cast<float>(tile_cells) * CELL : std::max(high[0] - low[0], high[2] - low[2]) + 1;
        const dtNavMeshParams params{{low[0], low[1], low[2]}, side, side, columns * rows * layers, tile_cells ? 256 : 16384};
        SUCCEED(mesh.init(&params));
    }
};

struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override { return size; }
    dtStatus compress(const unsigned char *from, const int size, unsigned char *to, const int, int *written) override {
        std::memcpy(to, from, *written = size);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char *from, const int size, unsigned char *to, const int room, int *written) override {
        return compress(from, size, to, room, written);
    }
};

struct Arena : dtTileCacheAlloc {
    std::vector<unsigned char> bytes = std::vector<unsigned char>(1 << 20);
    size_t used = 0;
    void reset() override { used = 0; }
    void *alloc(const size_t size) override {
        used += (size + 15) / 16 * 16;
        return used > bytes.size() ? nullptr : &bytes[used - (size + 15) / 16 * 16];
    }
    void free(void *) override {}
};

struct Opener : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *params, unsigned char *, unsigned short *flags) override { std::fill_n(flags, params->polyCount, 1); }
};

struct Mesh {
    dtNavMesh mesh;
    dtQueryFilter filter;
    std::unique_ptr<dtNavMeshQuery> lazy_query;
    std::vector<dtPolyRef> corridor;
    size_t bytes = 0;

    dtNavMeshQuery &query() {
        if (!lazy_query) {
            SUCCEED((lazy_query = std::make_unique<dtNavMeshQuery>())->init(&mesh, MOST_NODES));
            corridor.resize(4096);
        }
        return *lazy_query;
    }
};

struct Cache {
    Copier copier;
    Arena arena;
    Opener opener;
    dtTileCache cache;
    Mesh carved;

    void settle() {
        for (bool is_done = false; !is_done;) SUCCEED(cache.update(0, &carved.mesh, &is_done));
    }
};

}  // namespace

extern "C" {

// A `tile_cells` of 0 bakes it whole.
Level *peer_level(const float *vertices, int vertex_count, const int *indices, int count, int tile_cells) {
    auto *level = new Level{{vertices, vertices + 3 * vertex_count}, {}, {}, tile_cells, 1, 1, {}};
    rcCalcBounds(vertices, vertex_count, level->low, level->high);
    auto tile_at = [&](float at, int axis) { return tile_cells ? static_cast<int>((at - level->low[axis]) / (CELL * static_cast<float>(tile_cells))) : 0; };
    level->columns += tile_at(level->high[0], 0);
    level->rows += tile_at(level->high[2], 2);
    level->tiles.resize(level->columns * level->rows);
    for (const int *corners = indices; corners < indices + 3 * count; corners += 3) {
        auto span = [&](int axis, int size) {
            const auto ends = std::minmax({vertices[3 * corners[0] + axis], vertices[3 * corners[1] + axis], vertices[3 * corners[2] + axis]});
            return std::pair(std::max(tile_at(ends.first - BORDER * CELL, axis), 0), std::min(tile_at(ends.second + BORDER * CELL, axis), size - 1));
        };
        const auto across = span(0, level->columns), along = span(2, level->rows);
        for (int row = along.first; row <= along.second; row++) {
            for (int column = across.first; column <= across.second; column++) {
                auto &tile = level->tiles[row * level->columns + column];
                tile.insert(tile.end(), corners, corners + 3);
            }
        }
    }
    return level;
}

void peer_level_free(Level *level) { delete level; }

Mesh *peer_bake(const Level *level) {
    auto *baked = new Mesh;
    rcContext context(false);
    level->lay_out(baked->mesh, 1);
    for (int tile = 0; tile < level->columns * level->rows; tile++) {
        if (level->tiles[tile].empty()) continue;
        const auto floors = level->floors(&context, tile);
        Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        NEED(rcBuildDistanceField(&context, *floors));
        NEED(rcBuildRegions(&context, *floors, level->config(tile).borderSize, 8 * 8, 20 * 20));
        NEED(rcBuildContours(&context, *floors, 1.3f, static_cast<int>(12 / CELL), *contours));
        if (contours->nconts == 0) continue;
        NEED(rcBuildPolyMesh(&context, *contours, 6, *polygons));
        NEED(rcBuildPolyMeshDetail(&context, *polygons, *floors, 6 * CELL, CELL_HEIGHT, *detail));
        std::fill_n(polygons->flags, polygons->npolys, 1);

        dtNavMeshCreateParams params{};
        params.verts = polygons->verts, params.vertCount = polygons->nverts, params.nvp = polygons->nvp;
        params.polys = polygons->polys, params.polyCount = polygons->npolys;
        params.polyAreas = polygons->areas, params.polyFlags = polygons->flags;
        params.detailMeshes = detail->meshes, params.detailVerts = detail->verts, params.detailVertsCount = detail->nverts;
        params.detailTris = detail->tris, params.detailTriCount = detail->ntris;
        params.walkableHeight = HEIGHT, params.walkableRadius = RADIUS, params.walkableClimb = CLIMB;
        params.tileX = tile % level->columns, params.tileY = tile / level->columns;
        params.cs = CELL, params.ch = CELL_HEIGHT, params.buildBvTree = true;
        rcVcopy(params.bmin, polygons->bmin);
        rcVcopy(params.bmax, polygons->bmax);
        unsigned char *data;
        int size;
        if (!dtCreateNavMeshData(&params, &data, &size)) continue;
        SUCCEED(baked->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
        baked->bytes += size;
    }
    return baked;
}

void peer_free(Mesh *mesh) { delete mesh; }

dtNavMesh *peer_navmesh(Mesh *mesh) { return &mesh->mesh; }

size_t peer_bytes(const Mesh *mesh) { return mesh->bytes; }

// Writes as many detail triangles as fit, and returns how many there are.
int peer_triangles(const Mesh *mesh, float *corners, int capacity) {
    int count = 0;
    for (int index = 0; index < mesh->mesh.getMaxTiles(); index++) {
        const dtMeshTile *tile = mesh->mesh.getTile(index);
        for (int polygon = 0; tile->header && polygon < tile->header->polyCount; polygon++) {
            const dtPoly &own = tile->polys[polygon];
            const dtPolyDetail &detail = tile->detailMeshes[polygon];
            for (int corner = 0; corner < 3 * detail.triCount; corner++, count++) {
                const int vertex = tile->detailTris[4 * (detail.triBase + corner / 3) + corner % 3];
                const float *from = vertex < own.vertCount ? &tile->verts[3 * own.verts[vertex]] : &tile->detailVerts[3 * (detail.vertBase + vertex - own.vertCount)];
                if (count < 3 * capacity) rcVcopy(corners + 3 * count, from);
            }
        }
    }
    return count / 3;
}

dtPolyRef peer_locate(Mesh *mesh, const float *position, float *point) {
    const float reach[3] = {2, 2, 2};
    dtPolyRef polygon = 0;
    SUCCEED(mesh->query().findNearestPoly(position, reach, &mesh->filter, &polygon, point));
    return polygon;
}

// The length of the path's corners seen from above, or -1 if it does not reach the goal.
float peer_path(Mesh *mesh, const float *start, const float *goal) {
    float from[3], to[3], corners[3 * 512], length = 0;
    const dtPolyRef first = peer_locate(mesh, start, from), last = peer_locate(mesh, goal, to);
    int count = 0;
    if (first && last) SUCCEED(mesh->query().findPath(first, last, from, to, &mesh->filter, mesh->corridor.data(), &count, 4096));
    if (count == 0 || mesh->corridor[count - 1] != last) return -1;
    SUCCEED(mesh->query().findStraightPath(from, to, mesh->corridor.data(), count, corners, nullptr, nullptr, &count, 512));
    for (const float *at = corners + 3; at < corners + 3 * count; at += 3) {
        length += std::sqrt((at[0] - at[-3]) * (at[0] - at[-3]) + (at[2] - at[-1]) * (at[2] - at[-1]));
    }
    return length;
}

// The share of the way that it gets, and the place where it ends.
float peer_raycast(Mesh *mesh, dtPolyRef polygon, const float *start, const float *goal, float *end) {
    float share, normal[3];
    int count;
    SUCCEED(mesh->query().raycast(polygon, start, goal, &mesh->filter, &share, normal, mesh->corridor.data(), &count, 4096));
    share = std::min(share, 1.0f);
    for (int axis = 0; axis < 3; axis++) end[axis] = start[axis] + (goal[axis] - start[axis]) * share;
    return share;
}

// Its layers are not compressed, which only makes it faster.
Cache *peer_cache(const Level *level) {
    auto *cache = new Cache;
    rcContext context(false);
    const int cells = level->tile_cells, most_layers = 4;
    const dtTileCacheParams params{{level->low[0], level->low[1], level->low[2]}, CELL, CELL_HEIGHT, cells, cells, HEIGHT, RADIUS, CLIMB, 1.3f, level->columns * level->rows * most_layers, 128};
    SUCCEED(cache->cache.init(&params, &cache->arena, &cache->copier, &cache->opener));
    level->lay_out(cache->carved.mesh, most_layers);
    for (int tile = 0; tile < level->columns * level->rows; tile++) {
        Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        NEED(rcBuildHeightfieldLayers(&context, *level->floors(&context, tile), BORDER, level->config(tile).walkableHeight, *layers));
        for (int index = 0; index < layers->nlayers; index++) {
            const rcHeightfieldLayer &layer = layers->layers[index];
            auto byte = [](int value) { return static_cast<unsigned char>(value); };
            dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC, DT_TILECACHE_VERSION, tile % level->columns, tile / level->columns, index, {}, {},
                static_cast<unsigned short>(layer.hmin), static_cast<unsigned short>(layer.hmax),
                byte(layer.width), byte(layer.height), byte(layer.minx), byte(layer.maxx), byte(layer.miny), byte(layer.maxy)};
            rcVcopy(header.bmin, layer.bmin);
            rcVcopy(header.bmax, layer.bmax);
            unsigned char *data;
            int size;
            SUCCEED(dtBuildTileCacheLayer(&cache->copier, &header, layer.heights, layer.areas, layer.cons, &data, &size));
            SUCCEED(cache->cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr));
        }
        SUCCEED(cache->cache.buildNavMeshTilesAt(tile % level->columns, tile / level->columns, &cache->carved.mesh));
    }
    return cache;
}

Mesh *peer_cache_mesh(Cache *cache) { return &cache->carved; }

// Adds an upright cylinder.
dtObstacleRef peer_add(Cache *cache, const float *foot, float radius, float height) {
    dtObstacleRef obstacle;
    SUCCEED(cache->cache.addObstacle(foot, radius, height, &obstacle));
    cache->settle();
    return obstacle;
}

void peer_remove(Cache *cache, dtObstacleRef obstacle) {
    SUCCEED(cache->cache.removeObstacle(obstacle));
    cache->settle();
}
}
