// Enemies drift across a field, and a tower locks on to the nearest in each frame.
#include <igra.hpp>

#include <cstdio>
#include <vector>

struct Vector { float x, y, z; };

int main() {
    std::vector<Vector> enemies;
    for (int i = 0; i < 1000; i++) enemies.push_back({float(i * 37 % 101), 0, float(i * 11 % 97)});
    const IgraMat4 drift = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5f, 0, 0.25f, 1}};
    const Vector tower[] = {{60, 0, 60}};
    igra::KdTree tree;
    uint32_t sum = 0;
    if (!tree.create()) return 1;
    for (int frame = 0; frame < 60; frame++) {
        IgraNeighbor target[1];
        int32_t found[1];
        if (!igra::transform_points(drift, enemies, enemies) || !tree.rebuild(enemies) || !tree.nearest(tower, 1, target, found)) return 1;
        sum += target[0].id;
    }
    std::printf("the targets' ids add up to %u\n", sum);
}
