#nullable enable
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class PaletteTests
    {
        [Test]
        public static void TweenedColoursReuseTheirMaterials()
        {
            SimpleShape[] shapes = { Place(Color.red), Place(Color.red), Place(Color.red) };
            var batch = Scenes.Drop<InstanceBatch>("InstanceBatch");
            var launcher = Scenes.Drop<ProjectileLauncher>("ProjectileLauncher");
            Material kept = Art.MaterialOf(Shade(5));
            Engine.Frame();
            int before = Engine.All<Material>().Count();
            for (int step = 0; step < 200; step++)
            {
                shapes[1].Color = shapes[2].Color = batch.color = launcher.color = Shade(step);
                Engine.Frame();
                Assert.True(LookOf(shapes[1]) == LookOf(shapes[2]), "shapes of one colour share a material");
                Assert.Equal(Shade(step), LookOf(shapes[1]).color);
                Assert.Equal(step % 2 == 0 ? 2000 : 3000, LookOf(shapes[1]).renderQueue);
            }
            Assert.True(Engine.All<Material>().Count() <= before + 2, "materials leak");
            Assert.Equal((Color.red, Shade(5)), (LookOf(shapes[0]).color, kept.color));
            Scenes.Reload();
        }

        [Test]
        public static void DestroyedShapesGiveTheirMaterialsBack()
        {
            SimpleShape placeholder = Place(Color.red);
            var remaining = placeholder.GetComponent<MeshRenderer>();
            Object.DestroyImmediate(placeholder);
            for (int step = 0; step < 200; step++) Object.DestroyImmediate(Place(Shade(step)).gameObject);
            Assert.True(Engine.All<Material>().Count() < 10, "materials leak");
            Assert.Equal(Color.red, remaining.sharedMaterial!.color);
        }

        private static Color Shade(int step) => new Color32((byte)step, 9, 9, (byte)(255 - step % 2));

        private static SimpleShape Place(Color color) => Art.Place(Shape.Cube, color, null, default, Vector3.one);

        private static Material LookOf(SimpleShape shape) => shape.GetComponent<MeshRenderer>().sharedMaterial!;
    }
}
