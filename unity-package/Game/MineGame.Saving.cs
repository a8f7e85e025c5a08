#nullable enable
using System;
using System.IO;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    public sealed partial class MineGame
    {
        /// <summary>The file of <see cref="QuickSave"/> and <see cref="QuickLoad"/>.</summary>
        public static string SavePath => Path.Combine(Application.persistentDataPath, "deep-mine.save");

        /// <summary>The whole game. A dungeon is stored as its seed and what has changed in it.</summary>
        public byte[] Save() => SaveSeal.Close(writer =>
        {
            foreach (int number in new[] { runSeed, Depth, TurretsEarned, turretsOwed, (int)Stage }) writer.Write(number);
            writer.Write(banked);
            writer.Write(Energy);
            writer.WriteBlock(bag.Save());
            writer.WriteBlock(puzzle.Save());
            writer.WriteBlock(challenge.Save());
            Dungeon?.Write(writer);
        });

        /// <summary>Carries on from a save. One that cannot be loaded throws, and the game goes on as it was.</summary>
        public void Load(byte[] save)
        {
            using BinaryReader reader = SaveSeal.Open(save);
            byte[] before = Save();
            try
            {
                Read(reader);
            }
            catch
            {
                // A whole file may still not fit, if the game's settings have changed since.
                Read(SaveSeal.Open(before));
                throw;
            }
        }

        /// <summary>Writes the file. One that is there and cannot be loaded is kept beside it, under another name.</summary>
        public void QuickSave()
        {
            if (Stage == MineStage.Over)
            {
                Say("A lost game is not saved");
                return;
            }
            try
            {
                if (File.Exists(SavePath) && SaveSeal.Fault(File.ReadAllBytes(SavePath)) != null)
                    File.Move(SavePath, $"{SavePath}.{DateTime.UtcNow.Ticks}.unreadable");
                SaveFile.Write(SavePath, Save());
                Say("Saved");
            }
            catch (Exception problem) when (problem is IOException || problem is UnauthorizedAccessException)
            {
                Say($"Not saved: {problem.Message}");
            }
        }

        /// <summary>Reads the file, or tells the player why it cannot.</summary>
        public void QuickLoad()
        {
            if (!File.Exists(SavePath))
            {
                Say("There is no saved game yet");
                return;
            }
            try
            {
                Load(File.ReadAllBytes(SavePath));
                ShowsHelp = false;
                Say("Loaded");
            }
            catch (Exception problem) when (problem is IOException or InvalidDataException or UnauthorizedAccessException or IgraException or ArgumentException)
            {
                Say($"The save was not loaded: {problem.Message}");
            }
        }

        protected override byte[] Snapshot() => Save();

        protected override void Restore(byte[] snapshot) => Load(snapshot);

        private void Read(BinaryReader reader)
        {
            LeaveDungeon();
            (runSeed, Depth, TurretsEarned, turretsOwed) = (reader.ReadInt32(), reader.ReadInt32(), reader.ReadInt32(), reader.ReadInt32());
            (Stage, banked, energy) = ((MineStage)reader.ReadInt32(), reader.ReadInt64(), reader.ReadSingle());
            bag.Load(reader.ReadBlock());
            puzzle.Load(reader.ReadBlock());
            challenge.Load(reader.ReadBlock());
            if (Stage == MineStage.Puzzle) return;
            BuildDungeon();
            Dungeon!.Read(reader);
        }
    }
}
