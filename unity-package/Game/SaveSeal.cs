#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>Wraps a save in a magic word, a format version and a SHA-256 of the rest, and checks them.</summary>
    internal static class SaveSeal
    {
        private const int Version = 1, HashAt = 5, BodyAt = HashAt + 32;

        private static readonly byte[] Magic = Encoding.ASCII.GetBytes("MINE");

        public static byte[] Close(Action<BinaryWriter> write)
        {
            using var body = new MemoryStream();
            using (var writer = new BinaryWriter(body)) write(writer);
            return Magic.Append((byte)Version).Concat(Hash(body.ToArray())).Concat(body.ToArray()).ToArray();
        }

        /// <summary>Why a file cannot be loaded, or null.</summary>
        public static string? Fault(byte[] save)
        {
            if (save.Length < BodyAt) return "it is cut off";
            if (!save.Take(Magic.Length).SequenceEqual(Magic)) return "it is not a save of this game";
            if (save[Magic.Length] != Version) return "it is from another version of the game";
            return Hash(save[BodyAt..]).SequenceEqual(save[HashAt..BodyAt]) ? null : "it is damaged";
        }

        public static BinaryReader Open(byte[] save) =>
            Fault(save) is string fault ? throw new InvalidDataException(fault) : new BinaryReader(new MemoryStream(save[BodyAt..]));

        public static void WriteBlock(this BinaryWriter writer, byte[] bytes)
        {
            writer.Write(bytes.Length);
            writer.Write(bytes);
        }

        public static byte[] ReadBlock(this BinaryReader reader) => reader.ReadBytes(reader.ReadInt32());

        public static void WriteFlat(this BinaryWriter writer, Vector3 vector)
        {
            writer.Write(vector.x);
            writer.Write(vector.z);
        }

        public static Vector3 ReadFlat(this BinaryReader reader) => new Vector3(reader.ReadSingle(), 0, reader.ReadSingle());

        private static byte[] Hash(byte[] bytes)
        {
            // SHA256.Create finds its class by name, which stripping would remove.
            using var hash = new SHA256Managed();
            return hash.ComputeHash(bytes);
        }
    }
}
