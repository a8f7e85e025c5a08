#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>The rules and the scoring of a board. Start from <see cref="Default"/>.</summary>
    public unsafe struct Match3Options
    {
        private IgraMatch3Options native;

        /// <summary>The defaults.</summary>
        public static Match3Options Default
        {
            get
            {
                Match3Options options;
                igra_match3_options_init(&options.native, (uint)sizeof(IgraMatch3Options));
                return options;
            }
        }

        /// <summary>How many colours there are, from 3 to 64. Default 6.</summary>
        public int Colors { readonly get => (int)native.colors; set => native.colors = (uint)value; }

        /// <summary>The moves that the player has, or 0 for no limit. Default 0.</summary>
        public int MoveLimit { readonly get => (int)native.move_limit; set => native.move_limit = (uint)value; }

        /// <summary>Whether four in a line leave a piece that clears a row or a column. Default true.</summary>
        public bool LineBonuses
        {
            readonly get => native.line_bonuses != 0;
            set => native.line_bonuses = value ? 1u : 0u;
        }

        /// <summary>Whether an L or a T leaves a bomb. Default true.</summary>
        public bool Bombs { readonly get => native.bombs != 0; set => native.bombs = value ? 1u : 0u; }

        /// <summary>Whether five in a line leave a colour bomb. Default true.</summary>
        public bool ColorBombs { readonly get => native.color_bombs != 0; set => native.color_bombs = value ? 1u : 0u; }

        /// <summary>Whether two neighbouring bonuses can be swapped to combine. Default true.</summary>
        public bool Combos { readonly get => native.combos != 0; set => native.combos = value ? 1u : 0u; }

        /// <summary>How many cells a bomb reaches each way, at most 256. Default 1.</summary>
        public int BombRadius { readonly get => (int)native.bomb_radius; set => native.bomb_radius = (uint)value; }

        /// <summary>Points for each cleared piece. Default 10.</summary>
        public int PieceScore { readonly get => (int)native.piece_score; set => native.piece_score = (uint)value; }

        /// <summary>Points for making a bonus. Default 50.</summary>
        public int BonusScore { readonly get => (int)native.bonus_score; set => native.bonus_score = (uint)value; }

        /// <summary>Points for each layer of blocker or ice. Default 20.</summary>
        public int LayerScore { readonly get => (int)native.layer_score; set => native.layer_score = (uint)value; }

        /// <summary>How much each further wave of a cascade adds to its points, in per cent. Default 100.</summary>
        public int CascadePercent
        {
            readonly get => (int)native.cascade_percent;
            set => native.cascade_percent = (uint)value;
        }

        /// <summary>Whether a board with no move shuffles itself. Default true.</summary>
        public bool AutoShuffle
        {
            readonly get => native.auto_shuffle != 0;
            set => native.auto_shuffle = value ? 1u : 0u;
        }

        /// <summary>After this many waves, from 1 to 1000, a shuffle ends a cascade. Default 100.</summary>
        public int MaxWaves { readonly get => (int)native.max_waves; set => native.max_waves = (uint)value; }

        /// <summary>How many changes can be undone, at most 1000. Default 16.</summary>
        public int UndoDepth { readonly get => (int)native.undo_depth; set => native.undo_depth = (uint)value; }
    }
}
