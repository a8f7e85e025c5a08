// Enemies drift across a field, and a tower locks on to the nearest in each frame.
using System;
using System.Linq;
using System.Numerics;
using Igra;

Vector3[] enemies = Enumerable.Range(0, 1000).Select(i => new Vector3(i * 37 % 101, 0, i * 11 % 97)).ToArray();
Matrix4x4 drift = Matrix4x4.CreateTranslation(0.5f, 0, 0.25f);
using var tree = new KdTree();
int sum = 0;
for (int frame = 0; frame < 60; frame++)
{
    Transforms.TransformPoints(drift, enemies, enemies);
    tree.Rebuild(enemies);
    sum += tree.Nearest(new Vector3(60, 0, 60)).Id;
}
IgraLibrary.SelfTest();
Console.WriteLine($"the targets' ids add up to {sum}");
