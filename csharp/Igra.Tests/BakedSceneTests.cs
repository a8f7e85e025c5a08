using System;
using System.IO;
using System.Numerics;

namespace Igra.Tests
{
    public static class BakedSceneTests
    {
        [Test]
        public static void PartsLoadByNameAndAnyDamageIsRefused()
        {
            using var world = new CollisionWorld();
            using var grid = new PathGrid(2, 1, new byte[] { 1, 7 });
            int id = world.Add(Body.Sphere(1), user: 1);
            var baked = new BakedScene();
            baked.Add("World", world, new[] { "", "Замок/Ball" });
            baked.Add("Ground", grid);
            baked.Add("Air", grid);
            Assert.Throws<IgraException>("Rename one", () => baked.Add("Air", grid));

            byte[] bytes = baked.Save();
            using Stream sample = typeof(BakedSceneTests).Assembly.GetManifestResourceStream("scene.save")!;
            byte[] ofTheFirstRelease = new BinaryReader(sample).ReadBytes((int)sample.Length);
            foreach (BakedScene loaded in new[] { BakedScene.Load(bytes), BakedScene.Load(ofTheFirstRelease) })
            {
                using CollisionWorld sameWorld = loaded.LoadWorld();
                using PathGrid sameGrid = loaded.LoadGrid("Air");
                Assert.Equal(id, sameWorld.Raycast(new Vector3(0, 5, 0), -Vector3.UnitY).Id);
                Assert.Equal(("Замок/Ball", 7), (loaded.ColliderNames()[sameWorld.Get(id).User], (int)sameGrid[1, 0]));
                Assert.Throws<IgraException>("\"Ground\", \"Air\"", () => loaded.LoadGrid());
                Assert.Throws<IgraException>("has no graph", () => loaded.LoadGraph());
            }
            for (int i = 0; i < bytes.Length; i += 3)
            {
                Assert.Throws<IgraException>("baked", () => BakedScene.Load(bytes.AsSpan(0, i).ToArray()));
                bytes[i] ^= 1;
                Assert.Throws<IgraException>("baked", () => BakedScene.Load(bytes));
                bytes[i] ^= 1;
            }
        }
    }
}
