#nullable enable
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class TransformsTests
    {
        [Test]
        public static void TheSampleDrawsEveryInstanceWithoutGarbage()
        {
            Engine.Play("TransformsSample");
            Scenes.ExpectNoGarbage(10);
            Assert.Equal(20000, Graphics.InstancesDrawn);
            Assert.True(Engine.Photograph("transforms").Share(color => color.b > 0.4f && color.r < 0.4f) > 0.05f);
        }

        [Test]
        public static void ABatchMovesOnlyWhenSteppedAndStaysInItsBox()
        {
            var batch = Scenes.Add<InstanceBatch>(it => (it.count, it.manualStep, it.area) =
                (50, true, Vector3.one * 4));
            int steps = 0;
            batch.Stepped += () => steps++;
            batch.onStepped.AddListener(() => steps++);
            Instances instances = batch.Instances;
            (instances.Positions[0], instances.Velocities[0]) = (Vector3.zero, Vector3.right);
            instances.Spins[0] = Vector3.up * Mathf.PI;
            Engine.Frames(3);
            batch.Step(0.5f);
            Assert.Equal(2, steps);
            Assert.Near(Vector3.right / 2, instances.Positions[0]);
            Assert.Near(Vector3.right, instances.Rotations[0] * Vector3.forward);
            for (int i = 0; i < 500; i++) batch.Step(0.05f);
            Assert.True(instances.Positions.All(at => Mathf.Max(Mathf.Abs(at.x), Mathf.Abs(at.y)) < 2.11f));
            Assert.True(Unity.Profiling.ProfilerMarker.Entered.Contains("Igra.InstanceBatch.Step"));
        }

        [Test]
        public static void AMirroredMeshStillFacesOutward()
        {
            var deformer = Scenes.Drop<MeshDeformer>("MeshDeformer");
            (deformer.sway, deformer.mirrorNormal, deformer.shear) = (0, Vector3.right, Vector3.right);
            Engine.Frame();
            deformer.gameObject.SetActive(false);
            deformer.gameObject.SetActive(true);
            Mesh mesh = deformer.GetComponent<MeshFilter>().sharedMesh!;
            Vector3[] rest = Art.MeshOf(Shape.Cube).vertices, normals = mesh.normals;
            mesh.RecalculateNormals();
            for (int i = 0; i < rest.Length; i++)
            {
                Assert.Near(new Vector3(-rest[i].x - rest[i].y, rest[i].y, rest[i].z), mesh.vertices[i]);
                if (!mesh.triangles.Contains(i)) continue;
                Assert.Near(mesh.normals[i], normals[i]);
                Assert.True(Vector3.Dot(normals[i], mesh.vertices[i]) > 0);
            }
        }

        [Test]
        public static void ADeformedMeshKeepsTangentsThatFollowItsTexture()
        {
            Mesh quad = Object.Instantiate(Art.MeshOf(Shape.Quad));
            quad.hideFlags = HideFlags.None;
            quad.SetTangents(Enumerable.Repeat(new Vector4(1, 0, 0, -1), 4).ToArray());
            var deformer =
                Scenes.Add<MeshDeformer>(it => (it.GetComponent<MeshFilter>().sharedMesh, it.shear, it.shearNormal) =
                (quad, new Vector3(0, 0.5f, 1), Vector3.right));
            foreach (Vector3 mirror in new[] { Vector3.zero, new Vector3(1, 2, 3), Vector3.zero })
            {
                deformer.mirrorNormal = mirror;
                Engine.Frame();
                Mesh mesh = deformer.GetComponent<MeshFilter>().sharedMesh!;
                (Vector3[] corners, Vector4 tangent) = (mesh.vertices, mesh.tangents[0]);
                Assert.Near((corners[3] - corners[0]).normalized, tangent);
                Assert.True(Vector3.Dot(Vector3.Cross(mesh.normals[0], tangent) * tangent.w,
                    corners[1] - corners[0]) > 0);
            }
        }

        [Test]
        public static void InstancesCastShadowsAndTakeAColourEach()
        {
            Scenes.Add<Camera>(it => it.gameObject.tag = "MainCamera", Vector3.back * 5);
            var batch = Scenes.Add<InstanceBatch>(it => (it.count, it.size, it.speed, it.spin, it.mesh, it.material) =
                (1200, 0, 0, 0, Art.MeshOf(Shape.Quad), Art.NewMaterial(Color.white, shaded: false)));
            // One in each of three calls.
            (int Index, Color Color)[] shown = { (3, Color.red), (600, Color.green), (1199, Color.gray) };
            for (int i = 0; i < shown.Length; i++)
                (batch.Instances.Positions[shown[i].Index], batch.Instances.Scales[shown[i].Index],
                    batch.Instances.Colors[shown[i].Index]) =
                    (Vector3.right * (2 * i - 2), Vector3.one, shown[i].Color);
            Bitmap picture = Engine.Photograph("instance-colours");
            foreach ((int index, Color color) in shown)
                Assert.Equal<Color32>(color, picture[Desk.Over(batch.Instances.Positions[index] + Vector3.up / 4)]);
            Assert.Equal(1200, Graphics.ShadowsCast);
            (QualitySettings.activeColorSpace, batch.castShadows) =
                (ColorSpace.Linear, UnityEngine.Rendering.ShadowCastingMode.Off);
            Assert.Near(0.214f, Engine.Photograph("instance-colours")[Desk.Over(new Vector3(2, 0.25f, 0))].r, 0.001f);
            Assert.Equal(0, Graphics.ShadowsCast);
            Scenes.ExpectNoGarbage(5);
        }

        [Test]
        public static void AMeshThatCannotBeReadIsNamedOnce()
        {
            Mesh locked = Scenes.LockedCube();
            var deformer = Scenes.Add<MeshDeformer>(it => it.GetComponent<MeshFilter>().sharedMesh = locked);
            Engine.Frames(2);
            Scenes.ExpectLog("needs a mesh with Read/Write on");
            Assert.True(!deformer.enabled && deformer.GetComponent<MeshFilter>().sharedMesh == locked);
        }
    }
}
