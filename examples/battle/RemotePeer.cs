using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Battle
{
    /// <summary>A peer in another process, perhaps on another runtime, behind its standard input and output.</summary>
    internal sealed class RemotePeer : IPeer
    {
        private readonly Process process;
        private readonly BinaryWriter requests;
        private readonly BinaryReader answers;

        /// <summary>Starts a command line that ends up in <see cref="Serve"/>.</summary>
        public RemotePeer(IReadOnlyList<string> command)
        {
            string arguments = string.Join(" ", command.Skip(1).Select(argument => $"\"{argument}\""));
            process = Process.Start(new ProcessStartInfo(command[0], arguments)
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
            })!;
            (requests, answers) = (new BinaryWriter(process.StandardInput.BaseStream),
                new BinaryReader(process.StandardOutput.BaseStream));
            Runtime = answers.ReadString();
        }

        private enum Request : byte { Join, Frame, Save, SaveReplay, Leave }

        public static string OwnRuntime => Type.GetType("Mono.Runtime") is null ? ".NET" : "Mono";

        public string Runtime { get; }

        public static void Serve(IPeer peer)
        {
            using var requests = new BinaryReader(Console.OpenStandardInput());
            using var answers = new BinaryWriter(Console.OpenStandardOutput());
            answers.Write(OwnRuntime);
            for (Request request; (request = (Request)requests.ReadByte()) != Request.Leave;)
            {
                byte[][] parts = Enumerable.Range(0, requests.ReadInt32()).Select(_ => Read(requests)).ToArray();
                if (request == Request.Join) peer.Join(parts[0]);
                Write(answers, request switch
                {
                    Request.Frame => peer.Frame(parts),
                    Request.Save => peer.Save(BitConverter.ToInt32(parts[0], 0)),
                    Request.SaveReplay => peer.SaveReplay(),
                    _ => Array.Empty<byte>(),
                });
            }
        }

        public void Join(byte[] state) => Ask(Request.Join, state);

        public byte[] Frame(IReadOnlyList<byte[]> packets) => Ask(Request.Frame, packets.ToArray());

        public byte[] Save(int tick) => Ask(Request.Save, BitConverter.GetBytes(tick));

        public byte[] SaveReplay() => Ask(Request.SaveReplay);

        public void Dispose()
        {
            requests.Write((byte)Request.Leave);
            requests.Dispose();
            process.WaitForExit();
            process.Dispose();
        }

        private static byte[] Read(BinaryReader from) => from.ReadBytes(from.ReadInt32());

        private static void Write(BinaryWriter to, byte[] bytes)
        {
            to.Write(bytes.Length);
            to.Write(bytes);
        }

        private byte[] Ask(Request request, params byte[][] parts)
        {
            requests.Write((byte)request);
            requests.Write(parts.Length);
            foreach (byte[] part in parts) Write(requests, part);
            requests.Flush();
            return Read(answers);
        }
    }
}
