// Igra for C++17: owning handles, and spans that take an engine's own vector types. Nothing here throws or allocates.
// The busiest calls have methods. Every other call of igra.h takes these types too: an owner converts to its handle,
// and a span's data() is the pointer that the call wants.
#ifndef IGRA_HPP
#define IGRA_HPP
#include <igra.h>

#include <array>
#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace igra {

// What a call came to. It is true if the call worked.
struct [[nodiscard]] Status {
    IgraStatus code;
    // Set where the lengths of two spans disagreed, so that the library was never called.
    const char *refusal = nullptr;

    explicit operator bool() const { return code == IGRA_OK; }

    // The cause, as text that ends in NUL. Ask before this thread's next call.
    std::array<char, 513> message() const {
        std::array<char, 513> text{};
        for (std::size_t i = 0; refusal && refusal[i]; i++) text[i] = refusal[i];
        if (!refusal && code != IGRA_OK) igra_last_error(text.data(), static_cast<uint32_t>(text.size()));
        return text;
    }
};

namespace detail {
// Whether T has a float of this name as its n-th four bytes.
#define IGRA_HAS_FLOAT(name, n)                                                                                             \
    template <class T, class = void> constexpr bool has_##name = false;                                                     \
    template <class T>                                                                                                      \
    constexpr bool has_##name<T, std::enable_if_t<std::is_same_v<decltype(T::name), float> && std::is_standard_layout_v<T>>> = \
        offsetof(T, name) == n * sizeof(float);
IGRA_HAS_FLOAT(x, 0) IGRA_HAS_FLOAT(y, 1) IGRA_HAS_FLOAT(z, 2) IGRA_HAS_FLOAT(w, 3)
IGRA_HAS_FLOAT(X, 0) IGRA_HAS_FLOAT(Y, 1) IGRA_HAS_FLOAT(Z, 2) IGRA_HAS_FLOAT(W, 3)
#undef IGRA_HAS_FLOAT

template <class Theirs, class Ours> constexpr bool has_parts = false;
template <class T> constexpr bool has_parts<T, IgraVec2> = (has_x<T> && has_y<T>) || (has_X<T> && has_Y<T>);
template <class T> constexpr bool has_parts<T, IgraVec3> = has_parts<T, IgraVec2> && (has_z<T> || has_Z<T>);
template <class T> constexpr bool has_parts<T, IgraQuat> = has_parts<T, IgraVec3> && (has_w<T> || has_W<T>);

template <class Container> using Element = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

// Saturates, so that the library refuses a length that does not fit instead of taking a part of it.
constexpr uint32_t count(std::size_t length) { return length < UINT32_MAX ? static_cast<uint32_t>(length) : UINT32_MAX; }
constexpr Status refuse(const char *why) { return {IGRA_INVALID_ARGUMENT, why}; }
}  // namespace detail

// Whether an engine's type starts with the bytes of one of Igra's. Vectors and quaternions do by themselves, if they
// start with floats called x, y, z and w, in that order and in either case. Say so for others:
//     template <> constexpr bool igra::starts_like<MyMatrix, IgraMat4> = true;
template <class Theirs, class Ours> constexpr bool starts_like = std::is_same_v<Theirs, Ours> || detail::has_parts<Theirs, Ours>;

// A packed array, from any contiguous container whose elements have T's layout.
template <class T> class Span {
    template <class Theirs>
    static constexpr bool fits = starts_like<std::remove_const_t<Theirs>, std::remove_const_t<T>> && sizeof(Theirs) == sizeof(T) &&
                                 (std::is_const_v<T> || !std::is_const_v<Theirs>);

public:
    Span() = default;
    template <class Theirs, class = std::enable_if_t<fits<Theirs>>>
    Span(Theirs *first, std::size_t length) : first_(reinterpret_cast<T *>(first)), length_(detail::count(length)) {}
    template <class Container, class = std::enable_if_t<fits<detail::Element<Container>>>>
    Span(Container &&items) : Span(std::data(items), std::size(items)) {}

    T *data() const { return first_; }
    uint32_t size() const { return length_; }

private:
    T *first_ = nullptr;
    uint32_t length_ = 0;
};

// Vectors that lie a fixed distance apart: a container of them, padded or not, or one member of a container's structs.
template <class T> class Strided {
    template <class Theirs> static constexpr bool fits = starts_like<std::remove_const_t<Theirs>, std::remove_const_t<T>>;

public:
    template <class Container, class = std::enable_if_t<fits<detail::Element<Container>>>>
    Strided(Container &&items)
        : first_(reinterpret_cast<T *>(std::data(items))), stride_(sizeof *std::data(items)), length_(detail::count(std::size(items))) {}
    template <class Container, class Theirs, class Item, class = std::enable_if_t<fits<Theirs>>>
    Strided(Container &&items, Theirs Item::*member)
        : first_(std::size(items) ? reinterpret_cast<T *>(&(std::data(items)->*member)) : nullptr),
          stride_(sizeof *std::data(items)), length_(detail::count(std::size(items))) {}

    T *data() const { return first_; }
    uint32_t stride() const { return stride_; }
    uint32_t size() const { return length_; }

private:
    T *first_;
    uint32_t stride_, length_;
};

// Destroys its object when it goes out of scope.
template <class Handle, IgraStatus (*Destroy)(Handle)> class Owner {
public:
    Owner() = default;
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Handle taken = other.release();
        *out() = taken;
        return *this;
    }
    ~Owner() { out(); }

    operator Handle() const { return handle_; }
    explicit operator bool() const { return handle_.bits != 0; }

    // Destroys any object held, and gives the place for a create call to write the next.
    Handle *out() {
        if (*this) Destroy(release());
        return &handle_;
    }

    // Gives up the object without destroying it.
    Handle release() { return std::exchange(handle_, Handle{}); }

protected:
    // Calls a create function, and gives up any object held only if it works.
    template <class Create, class... Arguments> Status make(Create create, Arguments... arguments) {
        Handle made{};
        IgraStatus code = create(arguments..., &made);
        if (code == IGRA_OK) *out() = made;
        return {code};
    }

private:
    Handle handle_{};
};

using AllPairs = Owner<IgraAllPairs, igra_all_pairs_destroy>;
using FlowField = Owner<IgraFlowField, igra_flow_field_destroy>;
using Fog = Owner<IgraFog, igra_fog_destroy>;
using Graph = Owner<IgraGraph, igra_graph_destroy>;
using GraphSearch = Owner<IgraGraphSearch, igra_graph_search_destroy>;
using GridSearch = Owner<IgraGridSearch, igra_grid_search_destroy>;
using GridWalker = Owner<IgraGridWalker, igra_grid_walker_destroy>;
using GraphWalker = Owner<IgraGraphWalker, igra_graph_walker_destroy>;
using Opponent = Owner<IgraOpponent, igra_opponent_destroy>;
using BoxTree = Owner<IgraBoxTree, igra_boxtree_destroy>;
using Compound = Owner<IgraCompound, igra_compound_destroy>;
using NavBaker = Owner<IgraNavBaker, igra_nav_baker_destroy>;
using NavSearch = Owner<IgraNavSearch, igra_nav_search_destroy>;
using BitVector = Owner<IgraBitVector, igra_bit_vector_destroy>;
using ItemCatalog = Owner<IgraItemCatalog, igra_item_catalog_destroy>;
using Inventory = Owner<IgraInventory, igra_inventory_destroy>;

inline Status transform_points(const IgraMat4 &matrix, Strided<const IgraVec3> points, Strided<IgraVec3> out) {
    if (out.size() < points.size()) return detail::refuse("transform_points: `out` is shorter than `points`");
    return {igra_transform_points(&matrix, points.data(), points.stride(), points.size(), out.data(), out.stride())};
}

inline Status compose(Span<const IgraVec3> positions, Span<const IgraQuat> rotations, Span<const IgraVec3> scales, Span<IgraMat4> out) {
    if (rotations.size() != positions.size() || scales.size() != positions.size() || out.size() < positions.size())
        return detail::refuse("compose: the spans differ in length");
    return {igra_transform_compose(positions.data(), rotations.data(), scales.data(), positions.size(), out.data())};
}

inline Status aabb_pairs(Span<const IgraAabb> boxes, Span<IgraPair> pairs, uint32_t &needed) {
    return {igra_aabb_pairs(boxes.data(), boxes.size(), pairs.data(), pairs.size(), &needed)};
}

struct Mesh : Owner<IgraMesh, igra_mesh_destroy> {
    Status create(Strided<const IgraVec3> vertices, Span<const uint32_t> indices, const IgraMeshOptions *options = nullptr) {
        if (indices.size() % 3) return detail::refuse("Mesh::create: `indices` is not whole triangles");
        return make(igra_mesh_create, vertices.data(), vertices.stride(), vertices.size(), indices.data(), indices.size() / 3, options);
    }

    Status raycast(Span<const IgraRay> rays, Span<IgraHit> hits, const IgraCastOptions *options = nullptr) const {
        if (hits.size() < rays.size()) return detail::refuse("Mesh::raycast: `hits` is shorter than `rays`");
        return {igra_mesh_raycast(*this, rays.data(), rays.size(), options, hits.data())};
    }

    Status raycast_all(Span<const IgraRay> rays, Span<IgraSlots> slots, Span<IgraHit> hits, uint32_t &needed,
                       const IgraCastOptions *options = nullptr) const {
        if (slots.size() < rays.size()) return detail::refuse("Mesh::raycast_all: `slots` is shorter than `rays`");
        return {igra_mesh_raycast_all(*this, rays.data(), rays.size(), options, slots.data(), hits.data(), hits.size(), &needed)};
    }
};

struct World : Owner<IgraWorld, igra_world_destroy> {
    Status create() { return make(igra_world_create); }
    Status copy_from(IgraWorld source) { return {igra_world_copy(*this, source)}; }

    Status add(const IgraCollider &collider, uint32_t &id) { return {igra_world_add(*this, &collider, 1, &id)}; }
    Status add(Span<const IgraCollider> colliders, Span<uint32_t> ids) {
        if (ids.size() < colliders.size()) return detail::refuse("World::add: `ids` is shorter than `colliders`");
        return {igra_world_add(*this, colliders.data(), colliders.size(), ids.data())};
    }
    Status remove(Span<const uint32_t> ids) { return {igra_world_remove(*this, ids.data(), ids.size())}; }

    // Without rotations, the colliders keep theirs.
    Status move(Span<const uint32_t> ids, Strided<const IgraVec3> positions, Span<const IgraQuat> rotations = {}) {
        if (positions.size() != ids.size() || (rotations.size() && rotations.size() != ids.size()))
            return detail::refuse("World::move: the spans differ in length");
        return {igra_world_move(*this, ids.data(), positions.data(), positions.stride(), rotations.size() ? rotations.data() : nullptr, ids.size())};
    }

    Status raycast(Span<const IgraRay> rays, Span<IgraHit> hits, const IgraCastOptions *options = nullptr) const {
        if (hits.size() < rays.size()) return detail::refuse("World::raycast: `hits` is shorter than `rays`");
        return {igra_world_raycast(*this, rays.data(), nullptr, rays.size(), options, hits.data())};
    }

    Status raycast_all(Span<const IgraRay> rays, Span<IgraSlots> slots, Span<IgraHit> hits, uint32_t &needed,
                       const IgraCastOptions *options = nullptr) const {
        if (slots.size() < rays.size()) return detail::refuse("World::raycast_all: `slots` is shorter than `rays`");
        return {igra_world_raycast_all(*this, rays.data(), nullptr, rays.size(), options, slots.data(), hits.data(), hits.size(), &needed)};
    }

    Status cast(Span<const IgraShapeQuery> queries, Span<IgraHit> hits, const IgraCastOptions *options = nullptr) const {
        return hit_each(igra_world_cast, queries, hits, options);
    }
    Status nearest(Span<const IgraShapeQuery> queries, Span<IgraHit> hits, const IgraCastOptions *options = nullptr) const {
        return hit_each(igra_world_nearest, queries, hits, options);
    }
    Status push_out(Span<const IgraShapeQuery> queries, Span<IgraHit> hits, const IgraCastOptions *options = nullptr) const {
        return hit_each(igra_world_push_out, queries, hits, options);
    }
    Status sweep(Span<const IgraSweepQuery> queries, Span<IgraHit> hits, const IgraCastOptions *options = nullptr) const {
        return hit_each(igra_world_sweep, queries, hits, options);
    }

    Status cast_all(Span<const IgraShapeQuery> queries, Span<IgraSlots> slots, Span<IgraHit> hits, uint32_t &needed,
                    const IgraCastOptions *options = nullptr) const {
        return list_each(igra_world_cast_all, queries, slots, hits, needed, options);
    }
    Status sweep_all(Span<const IgraSweepQuery> queries, Span<IgraSlots> slots, Span<IgraHit> hits, uint32_t &needed,
                     const IgraCastOptions *options = nullptr) const {
        return list_each(igra_world_sweep_all, queries, slots, hits, needed, options);
    }
    Status overlap(Span<const IgraShapeQuery> queries, Span<IgraSlots> slots, Span<uint32_t> ids, uint32_t &needed,
                   const IgraCastOptions *options = nullptr) const {
        return list_each(igra_world_overlap, queries, slots, ids, needed, options);
    }
    Status overlap_parts(Span<const IgraShapeQuery> queries, Span<IgraSlots> slots, Span<IgraHit> hits, uint32_t &needed,
                         const IgraCastOptions *options = nullptr) const {
        return list_each(igra_world_overlap_parts, queries, slots, hits, needed, options);
    }

    Status set_groups(Span<const uint32_t> ids, Span<const uint32_t> groups) {
        if (groups.size() != ids.size()) return detail::refuse("World::set_groups: the spans differ in length");
        return {igra_world_set_groups(*this, ids.data(), groups.data(), ids.size())};
    }

    // Without heights or without solid cells, those stay as they are.
    Status edit_heightfield(uint32_t id, uint32_t x, uint32_t z, uint32_t columns, uint32_t rows, Span<const float> heights,
                            Span<const uint8_t> solid = {}) {
        uint64_t cells = columns && rows ? uint64_t{columns - 1} * (rows - 1) : 0;
        if ((heights.size() && heights.size() != uint64_t{columns} * rows) || (solid.size() && solid.size() != cells))
            return detail::refuse("World::edit_heightfield: `heights` or `solid` does not fit `columns` and `rows`");
        return {igra_world_edit_heightfield(*this, id, x, z, columns, rows, heights.size() ? heights.data() : nullptr,
                                            solid.size() ? solid.data() : nullptr)};
    }

    Status read_heightfield(uint32_t id, uint32_t x, uint32_t z, uint32_t columns, uint32_t rows, Span<float> heights) const {
        if (heights.size() < uint64_t{columns} * rows) return detail::refuse("World::read_heightfield: `heights` is too short");
        return {igra_world_read_heightfield(*this, id, x, z, columns, rows, heights.data())};
    }

    Status move_characters(Span<const uint32_t> ids, Span<const IgraVec3> displacements, Span<IgraCharacterMove> moves,
                           const IgraCharacterOptions *options = nullptr) {
        if (displacements.size() != ids.size() || moves.size() < ids.size())
            return detail::refuse("World::move_characters: the spans differ in length");
        return {igra_world_move_characters(*this, ids.data(), displacements.data(), ids.size(), options, moves.data())};
    }

    Status character_touches(Span<IgraCharacterTouch> touches, uint32_t &needed) const {
        return {igra_world_character_touches(*this, touches.data(), touches.size(), &needed)};
    }

    Status reshape_character(uint32_t id, const IgraBody &body, uint32_t &fits, const IgraCharacterOptions *options = nullptr) {
        return {igra_world_reshape_character(*this, id, &body, options, &fits)};
    }

private:
    template <class Call, class Query>
    Status hit_each(Call call, Span<const Query> queries, Span<IgraHit> hits, const IgraCastOptions *options) const {
        if (hits.size() < queries.size()) return detail::refuse("World: `hits` is shorter than `queries`");
        return {call(*this, queries.data(), queries.size(), options, hits.data())};
    }

    template <class Call, class Query, class Item>
    Status list_each(Call call, Span<const Query> queries, Span<IgraSlots> slots, Span<Item> items, uint32_t &needed,
                     const IgraCastOptions *options) const {
        if (slots.size() < queries.size()) return detail::refuse("World: `slots` is shorter than `queries`");
        return {call(*this, queries.data(), queries.size(), options, slots.data(), items.data(), items.size(), &needed)};
    }
};

// `Point` is IgraVec2 or IgraVec3.
template <class Point> struct BasicKdTree : Owner<IgraKdTree, igra_kdtree_destroy> {
    Status create() { return make(igra_kdtree_create, uint32_t{sizeof(Point) / sizeof(float)}); }

    Status rebuild(Strided<const Point> points, Span<const uint32_t> layers = {}) {
        if (layers.size() && layers.size() != points.size()) return detail::refuse("KdTree::rebuild: `layers` and `points` differ in length");
        return {igra_kdtree_rebuild(*this, floats(points), points.stride(), points.size(), layers.size() ? layers.data() : nullptr)};
    }

    Status nearest(Strided<const Point> queries, uint32_t k, Span<IgraNeighbor> neighbors, Span<int32_t> found,
                   const IgraNearestOptions *options = nullptr) const {
        if (neighbors.size() < uint64_t{k} * queries.size() || found.size() < queries.size())
            return detail::refuse("KdTree::nearest: `neighbors` or `found` is too short");
        return {igra_kdtree_nearest(*this, floats(queries), queries.stride(), queries.size(), k, options, neighbors.data(), found.data())};
    }

private:
    static const float *floats(Strided<const Point> points) { return reinterpret_cast<const float *>(points.data()); }
};
using KdTree = BasicKdTree<IgraVec3>;
using KdTree2 = BasicKdTree<IgraVec2>;

struct Grid : Owner<IgraGrid, igra_grid_destroy> {
    Status create(uint32_t width, uint32_t height, Span<const uint8_t> terrain, const IgraGridOptions *options = nullptr) {
        if (terrain.size() != uint64_t{width} * height) return detail::refuse("Grid::create: `terrain` is not width * height long");
        return make(igra_grid_create, width, height, terrain.data(), options);
    }

    Status find_paths(Span<const IgraPathRequest> requests, Span<IgraPath> paths, Span<IgraCell> cells, uint32_t &needed,
                      const IgraPathOptions *options = nullptr) const {
        if (paths.size() < requests.size()) return detail::refuse("Grid::find_paths: `paths` is shorter than `requests`");
        return {igra_grid_find_paths(*this, requests.data(), requests.size(), options, paths.data(), cells.data(), cells.size(), &needed)};
    }
};

struct NavMesh : Owner<IgraNavMesh, igra_navmesh_destroy> {
    Status bake(IgraWorld world, const IgraAabb &bounds, const IgraWalkOptions *walk = nullptr, const IgraBakeOptions *options = nullptr) {
        return make(igra_navmesh_bake, world, &bounds, walk, options);
    }

    Status create(Strided<const IgraVec3> vertices, Span<const uint32_t> indices, const IgraNavMeshOptions *options = nullptr) {
        if (indices.size() % 3) return detail::refuse("NavMesh::create: `indices` is not whole triangles");
        return make(igra_navmesh_create, vertices.data(), vertices.stride(), vertices.size(), indices.data(), indices.size() / 3, nullptr,
                    nullptr, 0u, options);
    }

    Status rebake(IgraWorld world, Span<const IgraAabb> changed) {
        return {igra_navmesh_rebake(*this, world, changed.data(), changed.size())};
    }

    Status add_obstacles(Span<const IgraBody> bodies, Span<uint32_t> ids) {
        if (ids.size() < bodies.size()) return detail::refuse("NavMesh::add_obstacles: `ids` is shorter than `bodies`");
        return {igra_navmesh_add_obstacles(*this, bodies.data(), bodies.size(), ids.data())};
    }

    Status move_obstacles(Span<const uint32_t> ids, Span<const IgraBody> bodies) {
        if (ids.size() != bodies.size()) return detail::refuse("NavMesh::move_obstacles: the spans differ in length");
        return {igra_navmesh_move_obstacles(*this, ids.data(), bodies.data(), ids.size())};
    }

    Status remove_obstacles(Span<const uint32_t> ids) {
        return {igra_navmesh_remove_obstacles(*this, ids.data(), ids.size())};
    }

    Status find_paths(Span<const IgraRouteRequest> requests, Span<IgraPath> paths, Span<IgraNavStep> steps, uint32_t &needed,
                      const IgraNavPathOptions *options = nullptr) const {
        if (paths.size() < requests.size()) return detail::refuse("NavMesh::find_paths: `paths` is shorter than `requests`");
        return {igra_navmesh_find_paths(*this, requests.data(), requests.size(), options, paths.data(), steps.data(), steps.size(), &needed)};
    }

    Status locate(Strided<const IgraVec3> positions, Span<IgraNavPlace> places, const IgraNavPathOptions *options = nullptr) const {
        if (places.size() < positions.size()) return detail::refuse("NavMesh::locate: `places` is shorter than `positions`");
        return {igra_navmesh_locate(*this, positions.data(), positions.stride(), positions.size(), options, places.data())};
    }

    Status raycast(Span<const IgraNavPlace> starts, Span<const IgraVec3> displacements, Span<IgraNavHit> hits,
                   const IgraNavPathOptions *options = nullptr) const {
        if (displacements.size() != starts.size() || hits.size() < starts.size()) return detail::refuse("NavMesh::raycast: the spans differ in length");
        return {igra_navmesh_raycast(*this, starts.data(), displacements.data(), starts.size(), options, hits.data())};
    }

    Status slide(Span<const IgraNavPlace> starts, Span<const IgraVec3> displacements, Span<IgraNavHit> hits,
                 const IgraNavPathOptions *options = nullptr) const {
        if (displacements.size() != starts.size() || hits.size() < starts.size()) return detail::refuse("NavMesh::slide: the spans differ in length");
        return {igra_navmesh_slide(*this, starts.data(), displacements.data(), starts.size(), options, hits.data())};
    }

    Status triangles(Span<IgraVec3> corners, uint32_t &needed) const {
        return {igra_navmesh_triangles(*this, corners.data(), corners.size(), &needed)};
    }
};

struct Crowd : Owner<IgraCrowd, igra_crowd_destroy> {
    Status create(const IgraCrowdOptions *options = nullptr) { return make(igra_crowd_create, options); }
    Status copy_from(IgraCrowd source) { return {igra_crowd_copy(*this, source)}; }

    Status add(const IgraCrowdAgent &agent, uint32_t &id) { return {igra_crowd_add(*this, &agent, 1, &id)}; }
    Status add(Span<const IgraCrowdAgent> agents, Span<uint32_t> ids) {
        if (ids.size() < agents.size()) return detail::refuse("Crowd::add: `ids` is shorter than `agents`");
        return {igra_crowd_add(*this, agents.data(), agents.size(), ids.data())};
    }

    Status command(Span<const IgraCrowdCommand> commands) { return {igra_crowd_command(*this, commands.data(), commands.size())}; }
    Status move_to(uint32_t id, IgraVec3 goal, float distance = 0) { return order({id, IGRA_CROWD_COMMAND_MOVE_TO, goal, distance, 0}); }
    Status chase(uint32_t id, uint32_t quarry, float gap = 0) { return order({id, IGRA_CROWD_COMMAND_CHASE, {}, gap, quarry}); }
    Status hold(uint32_t id) { return order({id, IGRA_CROWD_COMMAND_HOLD, {}, 0, 0}); }
    Status stop(uint32_t id) { return order({id, IGRA_CROWD_COMMAND_STOP, {}, 0, 0}); }
    Status remove(uint32_t id) { return order({id, IGRA_CROWD_COMMAND_REMOVE, {}, 0, 0}); }

    Status move_group(Span<const uint32_t> ids, IgraVec3 goal, const IgraGroupOptions *options = nullptr) {
        return {igra_crowd_move_group(*this, ids.data(), ids.size(), &goal, options)};
    }
    Status approach(Span<const uint32_t> ids, const IgraAabb &bounds, float gap = 0, const IgraQuat *rotation = nullptr) {
        return {igra_crowd_approach(*this, ids.data(), ids.size(), &bounds, rotation, gap)};
    }
    Status set_path(uint32_t id, Span<const IgraVec3> points, float distance = 0) {
        return {igra_crowd_set_path(*this, id, points.data(), points.size(), distance)};
    }

    // Each writes every agent's position at its id.
    Status step(float seconds, Strided<IgraVec3> positions) {
        return {igra_crowd_step(*this, seconds, positions.data(), positions.stride(), nullptr, 0, positions.size())};
    }
    Status step(IgraNavMesh mesh, float seconds, Strided<IgraVec3> positions) {
        return {igra_crowd_step_on_mesh(*this, mesh, seconds, positions.data(), positions.stride(), nullptr, 0, positions.size())};
    }
    Status step(IgraGrid grid, float seconds, Strided<IgraVec3> positions, Span<const IgraFlowField> fields = {}) {
        return {igra_crowd_step_on_grid(*this, grid, fields.data(), fields.size(), seconds, positions.data(), positions.stride(), nullptr, 0,
                                        positions.size())};
    }

    Status events(Span<IgraCrowdEvent> events, uint32_t &needed) const { return {igra_crowd_events(*this, events.data(), events.size(), &needed)}; }
    Status state(uint32_t id, IgraAgentState &state) const { return {igra_crowd_states(*this, &id, 1, &state)}; }
    Status details(uint32_t id, IgraAgentDetails &details) const { return {igra_crowd_details(*this, &id, 1, &details)}; }
    Status write_states(Span<IgraAgentState> states) const {
        return {igra_crowd_write_states(*this, states.data(), sizeof(IgraAgentState), states.size())};
    }
    Status path(uint32_t id, Span<IgraNavStep> steps, uint32_t &needed) const {
        return {igra_crowd_path(*this, id, steps.data(), steps.size(), &needed)};
    }
    Status neighbors(uint32_t id, float gap, Span<uint32_t> ids, uint32_t &needed) const {
        return {igra_crowd_neighbors(*this, id, gap, ids.data(), ids.size(), &needed)};
    }

private:
    Status order(const IgraCrowdCommand &command) { return {igra_crowd_command(*this, &command, 1)}; }
};

struct Game : Owner<IgraGame, igra_game_destroy> {
    Status create_in_a_row(uint32_t width, uint32_t height, uint32_t k, bool gravity, const IgraGameOptions *options = nullptr) {
        return make(igra_game_create_in_a_row, width, height, k, gravity, options);
    }
    Status play(uint32_t move) { return {igra_game_play(*this, move)}; }
    Status reset() { return {igra_game_reset(*this)}; }
    Status solve(IgraSolution &solution, uint64_t max_nodes = 0) { return {igra_game_solve(*this, max_nodes, &solution)}; }
};

struct Match3 : Owner<IgraMatch3, igra_match3_destroy> {};

struct Maze : Owner<IgraMaze, igra_maze_destroy> {
    Status create(uint64_t seed, uint32_t width, uint32_t height, const IgraMazeOptions *options = nullptr) {
        return make(igra_maze_create, seed, width, height, options);
    }

    Status terrain(Span<uint8_t> cells) const {
        uint32_t needed;
        return {igra_maze_terrain(*this, cells.data(), cells.size(), &needed)};
    }
};

struct History : Owner<IgraHistory, igra_history_destroy> {
    Status create(uint32_t length) { return make(igra_history_create, length); }

    template <class Handle, IgraStatus (*destroy)(Handle)> Status add(const Owner<Handle, destroy> &object) {
        return {igra_history_add(*this, static_cast<Handle>(object).bits)};
    }

    // `game` is the game's own state: plain bytes, with no pointers, and padding that is always zero.
    template <class Plain> Status keep(uint32_t tick, const Plain &game, uint64_t &hash) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        return {igra_history_keep(*this, tick, reinterpret_cast<const uint8_t *>(&game), detail::count(sizeof game), &hash)};
    }
    template <class Plain> Status roll_back(uint32_t tick, Plain &game) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        uint32_t needed;
        auto *bytes = reinterpret_cast<uint8_t *>(&game);
        return {igra_history_roll_back(*this, tick, bytes, detail::count(sizeof game), &needed)};
    }
};

struct Replay : Owner<IgraReplay, igra_replay_destroy> {
    Status create(uint32_t keyframe_interval) { return make(igra_replay_create, keyframe_interval); }
};

}  // namespace igra
#endif
