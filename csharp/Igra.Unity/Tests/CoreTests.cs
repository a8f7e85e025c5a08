#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;
using Object = UnityEngine.Object;

namespace Igra.Tests
{
    internal static class CoreTests
    {
        [Test]
        public static void NativeStateOutlastsDisablingAndAReload()
        {
            var holder = Scenes.Add<Holder>();
            holder.Tree.Rebuild(new[] { Vector3.one, Vector3.up });
            holder.enabled = false;
            Assert.Equal(2, holder.Tree.Count);
            Scenes.Reload();
            Assert.Equal(2, holder.Tree.Count);
            holder.Rebuild();
            Assert.Equal((0, 1), (holder.Tree.Count, IgraLibrary.LiveObjects));
            Object.DestroyImmediate(holder);
            Assert.Equal(0, IgraLibrary.LiveObjects);
            Assert.Throws<ObjectDisposedException>("Holder", () => _ = holder.Tree);
        }

        [Test]
        public static void AnObjectThatWasNeverActiveIsFreedWhenPlayEnds()
        {
            var owner = new GameObject("Asleep");
            owner.SetActive(false);
            KdTree tree = owner.AddComponent<Holder>().Tree;
            Engine.Stop();
            Assert.True(tree.IsDisposed);
        }

        [Test]
        public static void APoolReusesCopiesAndSurvivesTheirLoss()
        {
            using var pool = new PrefabPool<Transform>(new GameObject("Shot").transform);
            Transform first = pool.Get(Vector3.up, Quaternion.identity);
            Assert.True(pool.Release(first) && !pool.Release(first) && !first.gameObject.activeSelf);
            Assert.True(pool.Get(Vector3.right, Quaternion.identity) == first && first.position == Vector3.right);
            pool.Release(first);
            Object.DestroyImmediate(first.gameObject);
            Assert.NoGarbage(() => pool.Release(pool.Get(Vector3.up, Quaternion.identity)));
            Assert.Equal((0, 1), (pool.CountActive, pool.CountInactive));
        }

        [Test]
        public static void ObserversDropOffWhenDestroyed()
        {
            var (channel, heard) = (new EventChannel<int>(), new List<string>());
            GameObject a = new("a"), b = new("b"), c = new("c");
            channel.Subscribe(a, _ => throw new InvalidOperationException("a broke"));
            channel.Subscribe(b, level => Object.DestroyImmediate(level == 2 ? c : a));
            channel.Subscribe(c, level => heard.Add($"c{level}"));
            channel.Raise(1);
            channel.Raise(2);
            Scenes.ExpectLog("a broke");
            Assert.Sequence(new[] { "c1" }, heard);
            Assert.Equal(1, channel.Count);
            channel.Unsubscribe(b);
            Assert.Equal(0, channel.Count);
            channel.Subscribe(b, _ => { });
            Assert.NoGarbage(() => channel.Raise(3));
        }

        [Test]
        public static void InputSeesEachPressOnceAndLeavesButtonsTheirs()
        {
            var holder = Scenes.Add<Holder>();
            GuiInput input = GuiInput.On(holder.gameObject);
            Desk.Hold(KeyCode.W);
            Engine.Frames(2);
            Assert.True(input.WasPressed(KeyCode.W) && input.Direction == Vector2.up);
            Desk.Hold(KeyCode.W);
            Engine.Frames(2);
            Assert.True(!input.WasPressed(KeyCode.W) && input.IsHeld(KeyCode.W));
            Desk.Click("Press me");
            Assert.True(holder.Presses == 1 && !input.WasReleased(KeyCode.Mouse0));
            Desk.Click(new Vector2(500, 40));
            Assert.True(input.WasReleased(KeyCode.Mouse0) && input.MousePosition == new Vector2(500, 500));
        }

        [Test]
        public static void InputComesFromTheInputSystemWhereThatAloneIsOn()
        {
            KeyControl[] keys = { new() { keyCode = Key.W }, new() { keyCode = Key.Digit1 } };
            (Mouse mouse, GuiInput input) = (new Mouse(), Scenes.Add<GuiInput>());
            (Keyboard.current, Pointer.current) = (new Keyboard { allKeys = keys.Append(null).ToArray() }, mouse);
            try
            {
                mouse.position.Value = new Vector2(3, 4);
                foreach (ButtonControl button in keys.Append(mouse.rightButton)) button.Set(true);
                keys[1].Set(false);
                // The editor sends IMGUI events too, which must not count twice.
                Desk.Hold(KeyCode.S);
                Engine.Frames(2);
                Assert.True(input.Direction == Vector2.up && input.MousePosition == new Vector2(3, 4));
                Assert.True(input.WasPressed(KeyCode.Mouse1) && input.WasPressed(KeyCode.Alpha1));
                Assert.True(!input.IsHeld(KeyCode.Alpha1));
                Scenes.ExpectNoGarbage();
            }
            finally
            {
                (Keyboard.current, Pointer.current) = (null, null);
            }
        }

        [Test]
        public static void AQuickSaveRemembersWhatIsGone()
        {
            GoneObjects Level()
            {
                Engine.Play();
                var level = Scenes.Add<GoneObjects>();
                for (int i = 0; i < 3; i++) new GameObject($"Coin {i}").transform.SetParent(level.transform, false);
                Engine.Send(level, "Reset");
                return level;
            }
            GoneObjects first = Level();
            byte[] whole = first.Save();
            first.QuickSave();
            Object.DestroyImmediate(first.objects[0]);
            first.objects[2]!.SetActive(false);
            first.QuickSave();
            Assert.True(!first.Load(whole) && first.objects[2]!.activeSelf);

            GoneObjects second = Level();
            second.QuickLoad();
            Assert.Throws<IgraException>("", () => second.Load(whole.AsSpan(1).ToArray()));
            Assert.Sequence(new[] { false, true, false }, second.objects.ConvertAll(coin => coin!.activeSelf));
        }

        private sealed class Holder : IgraBehaviour
        {
            public int Presses;
            private KdTree? tree;

            public KdTree Tree => Prepared(ref tree);

            protected override void Create() => tree = Own(new KdTree());
            protected override byte[] Snapshot() => new[] { (byte)Tree.Count };
            protected override void Restore(byte[] snapshot) => Tree.Rebuild(new Vector3[snapshot[0]]);
            private void OnGUI() => Presses += GUI.Button(new Rect(0, 0, 100, 30), "Press me") ? 1 : 0;
        }
    }
}
