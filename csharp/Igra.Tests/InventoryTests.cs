using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Tests
{
    internal static class InventoryTests
    {
        private const int Arrow = 1, Sword = 2;

        private static readonly ItemKind[] Kinds =
        {
            new ItemKind(Sword, type: 1, rarity: 2, price: 90, weight: 30),
            new ItemKind(Arrow, stackSize: 20, price: 2, weight: 1),
        };

        [Test]
        public static void AChangeSaysWhatWasLeftOverAndWhy()
        {
            using var catalog = new ItemCatalog(Kinds);
            using var bag = new Inventory(catalog, 2) { MaxWeight = 45 };
            Assert.True(catalog[Sword].Price == 90 && catalog.Find(3) == null && catalog.Kinds()[0].Id == Arrow);
            Assert.True(bag.Add(Arrow, 17).IsComplete);
            Assert.Equal(ItemObstacle.TooHeavy, bag.Add(Sword).Obstacle);
            Assert.Equal((23L, 0), (bag.RoomFor(Arrow), bag.Add(Arrow, 30).Done));
            Assert.Equal(7, bag.Add(Arrow, 30, ChangeMode.Partial).LeftOver);
            Assert.Sequence(new[] { (0, 3), (1, 20) }, bag.Events.ToArray().Select(e => (e.To, e.Stack.Count)));
            Assert.Equal((40L, 80L, 2), (bag.Weight, bag.Info.Price, bag.Info.UsedSlots));
            Assert.True(bag.Use(0).IsComplete && bag.Events.ToArray()[0].Kind == InventoryEventKind.Used);
            Assert.True(bag.Exchange(new[] { new ItemStack(Arrow, 30) }, new[] { new ItemStack(Sword) }).IsComplete);
            Assert.Equal((9L, Sword), (bag.CountOf(Arrow), bag[1].Item));
            Assert.Throws<IgraException>("`item` is 5", () => bag.Add(5));
            Assert.Throws<IgraException>("`slot` is -2", () => bag.Use(-2));
            Assert.Throws<IgraException>("`amount`", () => bag.Add(Arrow, -1));
        }

        [Test]
        public static void ItemsKeepTheirValuesBetweenInventoriesAndSaves()
        {
            using var catalog = new ItemCatalog(Kinds);
            using Inventory bag = new Inventory(catalog, 2, 2), hand = new Inventory(catalog, 1);
            hand.SetSlotTypes(0, 1u << 1);
            bag.Add(Arrow, 20);
            bag.Add(Sword, value: 5, slot: 3);
            bag.SetValue(3, ulong.MaxValue);
            Assert.Equal(ItemObstacle.WrongType, bag.Transfer(0, hand).Obstacle);
            Assert.True(bag.Swap(3, hand, 0).IsComplete && hand[0].Value == ulong.MaxValue && bag[3].IsEmpty);
            Assert.True(hand.TransferAll(bag).IsComplete && hand.SlotTypes(0) == 2);

            using var later = new ItemCatalog(new[] { new ItemKind(Arrow, stackSize: 8) });
            using Inventory loaded = Inventory.Load(later, bag.Save());
            var slots = new List<ItemStack>();
            loaded.GetSlots(slots);
            Assert.Sequence(new[] { 8, 8, 4, 0 }, slots.Select(stack => stack.Count));
            ItemMisfit misfit = loaded.Misfits().Single();
            Assert.Equal((Sword, 1, ItemObstacle.UnknownItem), (misfit.Stack.Item, misfit.Slot, misfit.Obstacle));
            Assert.Throws<IgraException>("cut off", () => Inventory.Load(later, bag.Save().AsSpan(0, 25)));
        }

        [Test]
        public static void ChangesMakeNoGarbage()
        {
            using var catalog = new ItemCatalog(Kinds);
            using var bag = new Inventory(catalog, 8, 4);
            Assert.NoGarbage(() =>
            {
                Assert.True(bag.Add(Arrow, 500).IsComplete && bag.Events.Length == 25);
                Assert.True(bag.Split(0, 5).IsComplete && bag.Move(25, 30).IsComplete && bag.Swap(30, 31).IsComplete);
                Assert.True(bag.Merge(31, 0).Done == 5 && bag.RemoveAt(3).Done == 20);
                bag.Sort();
                Assert.True(bag[24].IsEmpty && bag.Remove(Arrow, 480).IsComplete);
            });
        }
    }
}
