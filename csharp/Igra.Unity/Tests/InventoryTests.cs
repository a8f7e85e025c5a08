#nullable enable
using System.Linq;
using Headless;
using Igra.Components;
using Igra.Components.Samples;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class InventoryTests
    {
        private const int Potion = 1, Arrow = 2, Sword = 3, Shield = 4, Coin = 5, Amethyst = 6;

        [Test]
        public static void DragsMoveSplitMergeAndTradeStacks()
        {
            (InventoryHolder bag, InventoryHolder chest) = Sample();
            int changes = 0;
            chest.Changed += () => changes++;
            chest.onChanged.AddListener(() => changes++);
            Desk.Drag(Over(bag, 0), Over(bag, 8));
            Assert.Equal((Potion, 4), Stack(bag, 8));
            Desk.Shift = true;
            Desk.Drag(Over(bag, 4), Over(bag, 10));
            Desk.Shift = false;
            Assert.Equal(((Coin, 21), (Coin, 21)), (Stack(bag, 4), Stack(bag, 10)));
            Desk.Drag(Over(chest, 3), Over(bag, 2));
            Assert.Equal(((Arrow, 20), (Arrow, 2)), (Stack(bag, 2), Stack(chest, 3)));
            Desk.Drag(Over(chest, 0), Over(bag, 3));
            Assert.Equal(((Shield, 1), (Sword, 1)), (Stack(bag, 3), Stack(chest, 0)));
            Desk.Drag(Over(chest, 1), Over(bag, 20));
            Assert.True(bag.Inventory[20].IsEmpty && Stack(chest, 1) == (Shield, 1), "the weight limit let a second shield in");
            Assert.Equal(4, changes);

            (int, int) dropped = default;
            bag.GetComponent<InventoryGrid>().DraggedOut += (slot, count) => dropped = (slot, count);
            Desk.Drag(Over(bag, 8), new Vector2(5, 530));
            Assert.Equal(((8, 4), (Potion, 4)), (dropped, Stack(bag, 8)));
            byte[] save = bag.Save();
            Assert.Throws<IgraException>("cut off", () => bag.Load(save[..^1]));
            Scenes.Reload();
            Assert.Sequence(save, bag.Save());
            bag.Sort();
            Assert.Equal((Shield, 1), Stack(bag, 0));
        }

        [Test]
        public static void PotionsAreUsedUntilTheyWouldBeWasted()
        {
            (InventoryHolder bag, _) = Sample();
            bag.GetComponent<InventoryGrid>().numberKeys = true;
            Desk.Click(Over(bag, 3), button: 1);
            Desk.Click(Over(bag, 0), button: 1);
            Desk.Click(Over(bag, 0), clicks: 2);
            Assert.Equal(90, Engine.Find<Adventurer>().health);
            Desk.Press(KeyCode.Alpha1);
            Desk.Press(KeyCode.Alpha1);
            Assert.Equal((100, (Potion, 1), (Sword, 1)), (Engine.Find<Adventurer>().health, Stack(bag, 0), Stack(bag, 3)));
        }

        [Test]
        public static void ATooltipShowsMarkupAsTextAndADragMakesNoGarbage()
        {
            (InventoryHolder bag, InventoryHolder chest) = Sample();
            Assert.True(!Desk.Sees("Amethyst"));
            Desk.MoveTo(Over(chest, 2));
            Engine.Photograph("inventory");
            Assert.True(chest.Inventory[2].Item == Amethyst && Desk.Sees("<b>A & B</b>"));
            Desk.MoveTo(Over(bag, 0));
            // The stand-in's text layout, which a tooltip asks for, makes garbage of its own.
            Desk.Post(EventType.MouseDown);
            Desk.MoveTo(Over(chest, 15));
            Desk.Post(EventType.MouseDrag);
            Scenes.ExpectNoGarbage();
            bag.Remove(Potion, 3);
            Desk.Post(EventType.MouseUp);
            Engine.Frame();
            Assert.True(chest.Inventory[15].IsEmpty && Stack(bag, 0) == (Potion, 1), "a drag outlived its stack");
        }

        [Test]
        public static void ARepeatedIdIsNamedAndAHolderWithNoDatabaseIsEmpty()
        {
            Scenes.Add<InventoryGrid>();
            var database = ScriptableObject.CreateInstance<ItemDatabase>();
            database.items.AddRange(new[] { new ItemDefinition { name = "Axe", id = 7 }, new ItemDefinition { name = "Bow", id = 7 } });
            Scenes.Add<InventoryHolder>(it => it.database = database);
            Engine.Frames(2);
            Scenes.ExpectLog("\"Axe\" and \"Bow\" both have the id 7");
            Assert.True(Desk.Sees("Bag"));
        }

        private static (InventoryHolder Bag, InventoryHolder Chest) Sample()
        {
            Engine.Play("InventorySample");
            Engine.Frame();
            InventoryHolder[] holders = Engine.All<InventoryHolder>().OrderBy(holder => holder.name).ToArray();
            return (holders[0], holders[1]);
        }

        private static Vector2 Over(InventoryHolder holder, int slot) => holder.GetComponent<InventoryGrid>().AreaOf(slot).center;

        private static (int, int) Stack(InventoryHolder holder, int slot) => (holder.Inventory[slot].Item, holder.Inventory[slot].Count);
    }
}
