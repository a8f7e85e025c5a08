#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>How to make a game. Start from <see cref="Default"/>.</summary>
    public unsafe struct GameOptions
    {
        private IgraGameOptions native;

        /// <summary>A table of 16 MiB.</summary>
        public static GameOptions Default
        {
            get
            {
                GameOptions options;
                igra_game_options_init(&options.native, (uint)sizeof(IgraGameOptions));
                return options;
            }
        }

        /// <summary>
        /// The most memory for the table of <see cref="Game.Solve"/>, which the first solve allocates.
        /// </summary>
        public int TableBytes { readonly get => (int)native.table_bytes; set => native.table_bytes = (uint)value; }
    }
}
