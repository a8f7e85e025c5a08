#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>How to draw a minimap. Colours are 0xRRGGBBAA. Start from <see cref="Default"/>.</summary>
    public unsafe struct MinimapOptions
    {
        private IgraMinimapOptions native;

        /// <summary>The defaults.</summary>
        public static MinimapOptions Default
        {
            get
            {
                MinimapOptions options;
                igra_minimap_options_init(&options.native, (uint)sizeof(IgraMinimapOptions));
                return options;
            }
        }

        /// <summary>Pixels along the side of a cell, from 1 to 64. Default 1.</summary>
        public int Scale { readonly get => (int)native.scale; set => native.scale = (uint)value; }

        /// <summary>The colour of void. Default 0x00000000.</summary>
        public uint VoidColor { readonly get => native.void_color; set => native.void_color = value; }

        /// <summary>The colour of walls. Default 0x2B3042FF.</summary>
        public uint WallColor { readonly get => native.wall_color; set => native.wall_color = value; }

        /// <summary>The colour of rooms. Default 0xE8DFC8FF.</summary>
        public uint RoomColor { readonly get => native.room_color; set => native.room_color = value; }

        /// <summary>The colour of corridors. Default 0xB5AB94FF.</summary>
        public uint CorridorColor { readonly get => native.corridor_color; set => native.corridor_color = value; }

        /// <summary>The colour of doors. Default 0xC8702EFF.</summary>
        public uint DoorColor { readonly get => native.door_color; set => native.door_color = value; }

        /// <summary>The colour of the entrance. Default 0x2EB85CFF.</summary>
        public uint EntranceColor { readonly get => native.entrance_color; set => native.entrance_color = value; }

        /// <summary>The colour of the exit. Default 0xE03C3CFF.</summary>
        public uint ExitColor { readonly get => native.exit_color; set => native.exit_color = value; }
    }
}
