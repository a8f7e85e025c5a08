#nullable enable
using System;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.InputSystem;

namespace Igra.Tests
{
    /// <summary>The panels where only the Input System package is on, and OnGUI gets no input.</summary>
    internal static class InputSystemTests
    {
        [Test]
        public static void XoIsPlayed() => Play(BoardGameTests.AtFullStrengthItPunishesCarelessnessAndDrawsWithPerfectPlay);

        [Test]
        public static void Match3IsWon() => Play(Match3Tests.TheSampleIsWonByDraggingAndThePictureKeepsUpWithTheBoard);

        [Test]
        public static void ItemsAreDraggedAndSplit() => Play(InventoryTests.DragsMoveSplitMergeAndTradeStacks);

        [Test]
        public static void ItemsAreUsed() => Play(InventoryTests.PotionsAreUsedUntilTheyWouldBeWasted);

        [Test]
        public static void ItemsAreHoveredOver() => Play(InventoryTests.ATooltipShowsMarkupAsTextAndADragMakesNoGarbage);

        [Test]
        public static void TheGameIsPlayed() => Play(GameTests.APlayerEarnsTurretsClearsADungeonAndReturnsToThePuzzle);

        [Test]
        public static void ATurretIsDraggedIntoTheDungeon() => Play(GameTests.EnemiesWearOutATurretAndDrainARoverThatStandsStill);

        [Test]
        public static void AClickCountsOnceAndOnlyForThePanelInFront()
        {
            foreach (Action choose
                in new Action[] { () => { }, () => Plugs.UseInputSystem(), () => Plugs.UseInputSystem(alsoGui: true) })
            {
                Engine.Play();
                choose();
                (Pad front, Pad back, GuiInput input) = (Scenes.Add<Pad>(), Scenes.Add<Pad>(), Scenes.Add<GuiInput>());
                Engine.Frame();
                Desk.Click(new Vector2(50, 50));
                Assert.Equal((1, 0, false), (front.Clicks, back.Clicks, input.WasReleased(KeyCode.Mouse0)));
                Desk.Post(EventType.MouseDown);
                Desk.Post(EventType.MouseUp);
                Engine.Frames(3);
                Assert.Equal((2, 0), (front.Clicks, back.Clicks));
                Desk.Click(new Vector2(500, 50));
                Assert.True(front.Clicks == 2 && input.WasReleased(KeyCode.Mouse0));
            }
        }

        [Test]
        public static void ADragMakesNoGarbageAndEndsWhenItsReleaseIsLost()
        {
            Plugs.UseInputSystem();
            var pad = Scenes.Add<Pad>();
            Desk.MoveTo(new Vector2(50, 50));
            Engine.Frame();
            Desk.Post(EventType.MouseDown);
            Engine.Frame();
            int step = 0;
            Assert.NoGarbage(() =>
            {
                Desk.MoveTo(new Vector2(50, 51 + step++ % 2));
                Engine.Frame();
            });
            Assert.True(GUIUtility.hotControl != 0);
            Pointer.current = new Mouse();
            Engine.Frame();
            Assert.Equal((0, 0), (GUIUtility.hotControl, pad.Clicks));
        }

        private static void Play(Action test)
        {
            Plugs.UseInputSystem();
            test();
            Assert.True(Pointer.current != null, "the test fell back to OnGUI's input");
        }

        private sealed class Pad : PanelBehaviour
        {
            public int Clicks;

            protected override void Show() => Clicks += Panels.Button(new Rect(0, 0, 100, 100), "Pad") ? 1 : 0;
        }
    }
}
