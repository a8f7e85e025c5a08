#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;
using UnityEngine.UI;

namespace Igra.Tests
{
    /// <summary>The views that take their input from the Event System.</summary>
    internal static class UiTests
    {
        [Test]
        public static void StacksAreDraggedTappedAndUsedWithAMouseOrAFinger()
        {
            foreach (bool isTouch in new[] { false, true })
            {
                var (bag, chest) = OpenInventories();
                Desk.IsTouch = isTouch;
                var (dropped, used) = (new List<(int, int)>(), 0);
                bag.DraggedOut += (slot, count) => dropped.Add((slot, count));
                bag.holder!.Used += _ => used++;
                ItemStack potions = bag.holder.Inventory[0], arrows = bag.holder.Inventory[1];
                Desk.Drag(Over(bag.Slots[1]), Over(chest.Slots[11]));
                Assert.True(bag.holder.Inventory[1].IsEmpty && chest.holder!.Inventory[11].Count == arrows.Count);
                Desk.Click(Over(chest.Slots[11]));
                Desk.Click(Over(chest.halveButton!));
                Desk.Click(Over(bag.Slots[20]));
                Assert.Equal(((arrows.Count + 1) / 2, arrows.Count / 2),
                    (bag.holder.Inventory[20].Count, chest.holder!.Inventory[11].Count));

                Desk.Click(Over(bag.Slots[0]));
                Desk.Click(Over(bag.Slots[0]));
                Assert.Equal((1, potions.Count - 1), (used, bag.holder.Inventory[0].Count));
                Desk.Drag(Over(bag.Slots[0]), Over(bag.Slots[0]) + Vector2.right * 20);
                Desk.Drag(Over(bag.Slots[0]), new Vector2(5, 530));
                Assert.True(used == 1 && dropped.Single() == (0, potions.Count - 1)
                    && !bag.carriedStack!.gameObject.activeSelf);
                Assert.Equal($"{potions.Count - 1}", ((Text)bag.Slots[0].stack!.count!).Shown);
            }
        }

        [Test]
        public static void AGamepadCarriesAStackToAnotherViewAndReadsAboutIt()
        {
            var (bag, chest) = OpenInventories();
            ItemStack arrows = bag.holder!.Inventory[1];
            EventSystem.current!.SetSelectedGameObject(bag.Slots[0].gameObject);
            Desk.Pad(PadButton.Right);
            Assert.True(Reads(bag.holder.ItemAt(1)!.name));
            Desk.Pad(PadButton.Submit, PadButton.Down, PadButton.Cancel, PadButton.Up, PadButton.Submit, PadButton.Down,
                PadButton.Down);
            Desk.Pad(Enumerable.Repeat(PadButton.Right, 6).ToArray());
            Engine.Photograph("ui-inventory-carrying");
            Scenes.ExpectNoGarbage();
            int slot = EventSystem.current.currentSelectedGameObject!.GetComponent<InventorySlotUI>().Index;
            Desk.Pad(PadButton.Submit);
            Assert.True(bag.holder.Inventory[1].IsEmpty && chest.holder!.Inventory[slot].Count == arrows.Count);
            Scenes.Reload();
            Engine.Frames(2);
            Assert.True(Engine.All<InventorySlotUI>().Count() == 36 && chest.Slots[slot].stack!.icon!.sprite != null
                && EventSystem.current!.currentSelectedGameObject != null);
        }

        [Test]
        public static void ASlotShowsAnItemsOwnArtAndTextAndItsTooltipStaysOnTheScreen()
        {
            var (_, chest) = OpenInventories();
            var item = new ItemDefinition
            {
                id = 77,
                name = "<b>Egg</b>",
                description = "It ticks, and nobody knows why.",
                price = 12,
                icon = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), default, 1),
            };
            chest.holder!.database = Object.Instantiate(chest.holder.database!);
            chest.holder.database!.items.Add(item);
            (chest.holder.width, chest.holder.height) = (2, 2);
            chest.holder.Rebuild();
            chest.holder.GiveByName(item.name);
            Assert.Throws<System.ArgumentException>("no item named", () => chest.holder.GiveByName("Hen"));
            Engine.Frames(2);
            Desk.MoveTo(Over(chest.Slots[3]));
            Engine.Frames(2);
            Engine.Photograph("ui-inventory");
            Rect card = chest.tooltip!.GetComponent<Image>().Pixels;
            Assert.True(chest.Slots.Count == 4 && chest.Slots[3].stack!.icon!.sprite == item.icon && Reads("<b>Egg</b>")
                && Reads("Price 12"));
            Assert.True(card.xMax <= Screen.width + 0.01f && card.yMax <= Screen.height && card.height > 60
                && !card.Contains(Over(chest.Slots[3])));
            Scenes.ExpectNoGarbage();
            var sharp = Scenes.Add<SharpText>();
            Ui.Write(sharp, 42);
            Assert.Equal(("42", false), (sharp.text, sharp.richText));
        }

        [Test]
        public static void TheBoardIsPlayedByMouseFingerAndGamepad()
        {
            Engine.Play("BoardGameUISample");
            var (view, board) = (Engine.Find<BoardGameUI>(), Engine.Find<BoardGame>());
            void Wait() => Engine.RunUntil(() => board.IsPersonsTurn, 60);
            Engine.Frames(2);
            Desk.Pad(PadButton.Left, PadButton.Submit);
            Assert.True(board.OwnerOf(2) == 0 && Reads("Thinking..."));
            Wait();
            Desk.Click(Over(view.Cells[41]));
            Wait();
            Desk.IsTouch = true;
            Desk.Click(Over(view.Cells[0]));
            Wait();
            Assert.Sequence(new[] { 2, 6, 0 }, board.Game.History().Where((_, turn) => turn % 2 == 0));
            Desk.Drag(Over(view.difficulty!), Over(view.difficulty!) + Vector2.right * 200);
            Engine.Run(0.3f);
            Engine.Photograph("ui-board");
            Scenes.ExpectNoGarbage();
            Scenes.Reload();
            Engine.Frames(2);
            Desk.Click(Over(view.undoButton!));
            Assert.Equal((1f, 4, 4), (board.Opponent!.difficulty, board.Game.Info.MovesPlayed,
                view.Cells.Count(cell => cell.mark!.enabled)));
            (board.kind, view.firstMark) =
                (RowGame.TicTacToe, Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), default, 1));
            Desk.Click(Over(view.newGameButton!));
            Desk.Click(Over(view.Cells[4]));
            Assert.True(Engine.All<BoardCellUI>().Count() == 9 && view.Cells[4].mark!.sprite == view.firstMark);
        }

        [Test]
        public static void SpritesAreSwappedByDragByTapsAndByGamepadOnATurnedBoard()
        {
            Engine.Play("Match3SpritesSample");
            var (view, game) = (Engine.Find<Match3Sprites>(), Engine.Find<Match3Game>());
            game.seed = 3;
            game.NewGame();
            Vector2 At(Cell cell) => Desk.Over(view.CenterOf(cell));
            void Play(System.Action<Cell, Cell> swap)
            {
                (Match3Move move, int before) = (game.Board.Hint()!.Value, game.Board.MovesLeft);
                swap(move.From, move.To);
                Assert.Equal(before - 1, game.Board.MovesLeft);
                Engine.RunUntil(() => !game.Animation.IsBusy, 20);
                Engine.Frame();
                Assert.Equal(game.Animation.Pieces.Count,
                    view.GetComponentsInChildren<Match3PieceSprites>(false).Length);
                Assert.True(Reads($"{game.Board.Score}"));
            }
            void Step(Cell from, Cell to) =>
                Desk.Pad(Enumerable.Repeat(to.X < from.X ? PadButton.Left : PadButton.Right, Mathf.Abs(to.X - from.X))
                .Concat(Enumerable.Repeat(to.Y < from.Y ? PadButton.Up : PadButton.Down, Mathf.Abs(to.Y - from.Y)))
                    .ToArray());
            Engine.Frames(2);
            Play((from, to) =>
            {
                Step(new Cell(game.Board.Width / 2, game.Board.Height / 2), from);
                Desk.Pad(PadButton.Submit);
                Step(from, to);
                Engine.Run(0.25f);
                Engine.Photograph("ui-match3");
            });
            (view.transform.localRotation, view.transform.localScale) =
                (Quaternion.Euler(20, 0, 30), Vector3.one * 0.7f);
            Play((from, to) => Desk.Drag(At(from), At(to)));
            Scenes.Reload();
            Engine.Frames(2);
            Desk.IsTouch = true;
            Play((from, to) =>
            {
                Desk.Click(At(from));
                Desk.Click(At(to));
            });
            Scenes.ExpectNoGarbage();
        }

        [Test]
        public static void AClickOnTheGamesOwnUiDoesNotReachTheScene()
        {
            foreach (bool usesDevices in new[] { false, true })
            {
                var (bag, _) = OpenInventories();
                if (usesDevices) Plugs.UseInputSystem();
                Camera.main.gameObject.AddComponent<PhysicsRaycaster>();
                var input = Scenes.Add<GuiInput>();
                Desk.Click(Over(bag.sortButton!));
                Desk.Click(Over(bag.Slots[23]), button: 1);
                Assert.Equal(0, input.TimesPressed(KeyCode.Mouse0) + input.TimesPressed(KeyCode.Mouse1));
                Desk.Click(new Vector2(5, 530));
                Assert.Equal(1, input.TimesPressed(KeyCode.Mouse0));
            }
        }

        [Test]
        public static void ACharacterWalksAndJumpsByInputActions()
        {
            var (stick, south) = (new Vector2Control { Value = Vector2.right / 2 }, new ButtonControl());
            (InputAction.Controls["<Gamepad>/leftStick"], InputAction.Controls["<Gamepad>/buttonSouth"]) =
                (stick, south);
            Scenes.Floor(90);
            var hero = Scenes.Drop<CharacterMover>("Character", Vector3.up * 1.02f);
            var actions = hero.gameObject.AddComponent<ActionInput>();
            Engine.Run(1);
            Assert.Near(hero.speed / 2, hero.transform.position.x, 0.05f);
            Scenes.Reload();
            Engine.Frames(3);
            south.Set(true);
            Engine.Run(0.3f);
            Assert.True(hero.transform.position.y > 2);
            Scenes.ExpectNoGarbage();
            (stick.Value, actions.replaceDevices) = (Vector2.zero, true);
            Desk.Hold(KeyCode.W);
            Engine.Frames(3);
            Assert.Equal(Vector3.zero, hero.Walk);
            actions.enabled = false;
            Engine.Frames(2);
            Assert.True(!hero.GetComponent<GuiInput>().IsHeld(KeyCode.Space) && !actions.move.action!.enabled);
        }

        private static (InventoryUI Bag, InventoryUI Chest) OpenInventories()
        {
            Engine.Play("InventoryUISample");
            Engine.Frames(2);
            return (Engine.All<InventoryUI>().Single(view => view.name == "Bag"), Engine.All<InventoryUI>()
                .Single(view => view.name == "Chest"));
        }

        private static Vector2 Over(Component part)
        {
            Vector3 middle = part.transform.TransformPoint(((RectTransform)part.transform).rect.center);
            return new Vector2(middle.x, Screen.height - middle.y);
        }

        private static bool Reads(string text) =>
            Engine.All<Text>().Any(label => label.isActiveAndEnabled && label.Shown.Contains(text));

        private sealed class SharpText : TMPro.TMP_Text { }
    }
}
