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
